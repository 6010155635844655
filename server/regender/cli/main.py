"""The entry point, where errors become messages and exit codes."""

import os
import sys

import click

from regender import __version__
from regender.cli import augment, evaluate, rewrite, serve, train, train_morphology, variants
from regender_client import InputError, RegenderError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="regender")
def regender() -> None:
    """Rewrites the grammatical gender of Spanish, Serbian and Arabic text.

    Every option is also a REGENDER_* variable: --lang is REGENDER_LANG.
    """


for command in (
    rewrite.rewrite,
    variants.variants,
    augment.augment,
    serve.serve,
    evaluate.evaluate,
    train.train,
):
    regender.add_command(command)
train.train.add_command(train_morphology.stanza)
train.train.add_command(train_morphology.classla)


def main() -> None:
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")
    code = 0
    try:
        regender(prog_name="regender")
    except SystemExit as stop:
        code = int(stop.code or 0)
    except (RegenderError, OSError) as error:
        named = isinstance(error, OSError) and error.filename
        cause = (
            f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and named else error
        )
        print(f"regender: {cause}", file=sys.stderr)
        code = 2 if isinstance(error, InputError) or named else 1
    sys.exit(code)
