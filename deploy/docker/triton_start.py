"""The Triton image's entry point: lays out a model repository, then becomes `tritonserver`."""

import os
import re
import shutil
import tempfile
from pathlib import Path

import click

from regender.cli.options import FOLDER, POSITIVE, option
from regender.cpus import usable_cpus
from regender.tagger.folder import REPOSITORY, ModelFolder, find_models
from regender_client import InputError

_MOST_INSTANCES = 4  # Each is a process for each language, which a large host would multiply.
_DEFAULTS = (
    "--model-control-mode=explicit",  # Lets the front reload a model whose process has died.
    "--load-model=*",
    "--grpc-address=127.0.0.1",
    "--http-address=127.0.0.1",
    "--metrics-address=127.0.0.1",
)


def _add_model(repository: Path, folder: ModelFolder, instances: int) -> None:
    name = f"tagger_{folder.lang}"
    own = repository / name
    shutil.copytree(REPOSITORY / name, own, ignore=shutil.ignore_patterns("tagger"))
    (own / "1" / "tagger").symlink_to(folder.path.resolve())
    config = own / "config.pbtxt"
    config.write_text(re.sub(r"\bcount: \d+", f"count: {instances}", config.read_text()))


@click.command(context_settings={"ignore_unknown_options": True})
@option("--model", "models", type=FOLDER, multiple=True, help="As for `regender serve`.")
@option(
    "--threads",
    type=POSITIVE,
    help=f"CPU instances of each model.  [default: the CPU limit, at most {_MOST_INSTANCES}]",
)
@click.argument("flags", nargs=-1, type=click.UNPROCESSED)
def start(models: tuple[Path, ...], threads: int | None, flags: tuple[str, ...]) -> None:
    """Runs Triton on Regender's models. Other FLAGS go to tritonserver."""
    try:
        folders = find_models(models)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    repository = Path(tempfile.mkdtemp(prefix="regender-"))
    for folder in folders.values():
        _add_model(repository, folder, threads or min(usable_cpus(), _MOST_INSTANCES))
    # Of two values for a flag, Triton takes the later.
    command = ["tritonserver", f"--model-repository={repository}", *_DEFAULTS, *flags]
    os.execvp(command[0], command)


if __name__ == "__main__":
    start()
