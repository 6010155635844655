"""The Triton image's entry point: lays out a model repository, then becomes `tritonserver`."""

import os
import tempfile
from pathlib import Path

import click

from regender.cli.options import FOLDER, POSITIVE, option
from regender.cpus import usable_cpus
from regender.tagger.folder import find_models
from regender.tier.repository import lay_out
from regender_client import InputError

_MOST_INSTANCES = 4  # Each is a process for each language, which a large host would multiply.
_DEFAULTS = (
    "--grpc-address=127.0.0.1",
    "--http-address=127.0.0.1",
    "--metrics-address=127.0.0.1",
)


@click.command(context_settings={"ignore_unknown_options": True})
@option("--model", "models", type=FOLDER, multiple=True, help="As for `regender serve`.")
@option(
    "--threads",
    type=POSITIVE,
    help=f"CPU instances of each model.  [default: the CPU limit, at most {_MOST_INSTANCES}]",
)
@option("--t5-dir", type=FOLDER, help="As for `regender serve`.")
@click.argument("flags", nargs=-1, type=click.UNPROCESSED)
def start(
    models: tuple[Path, ...], threads: int | None, t5_dir: Path | None, flags: tuple[str, ...]
) -> None:
    """Runs Triton on Regender's models. Other FLAGS go to tritonserver."""
    try:
        folders = find_models(models)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    repository = Path(tempfile.mkdtemp(prefix="regender-"))
    instances = threads or min(usable_cpus(), _MOST_INSTANCES)
    os.environ.setdefault("OMP_NUM_THREADS", str(threads or usable_cpus()))  # For torch.
    own = lay_out(repository, folders.values(), instances, t5_dir)
    # Of two values for a flag, Triton takes the later.
    command = ["tritonserver", *own, *_DEFAULTS, *flags]
    os.execvp(command[0], command)


if __name__ == "__main__":
    start()
