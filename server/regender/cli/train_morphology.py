"""`regender train stanza` and `regender train classla`: the taggers of the infill engine."""

from pathlib import Path

import click

from regender.cli.options import FOLDER, option, together
from regender.extras import needing

_STEPS = 6000
_options = together(
    option("--data", type=FOLDER, required=True, help="A folder with CoNLL-U files, at any depth."),
    option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        required=True,
        help="The model folder to write. It holds the best checkpoint so far.",
    ),
    option("--steps", type=click.IntRange(1), default=_STEPS, help="How many batches to train on."),
)


@click.command()
@_options
def stanza(data: Path, out: Path, steps: int) -> None:
    """Trains a small Spanish tagger for the infill engine."""
    with needing("engines", "training"):
        from regender_training.morphology.train import train_stanza

        train_stanza(data, out, steps)


@click.command()
@_options
def classla(data: Path, out: Path, steps: int) -> None:
    """Trains a small Serbian tagger for the infill engine."""
    with needing("engines", "training"):
        from regender_training.morphology.train import train_classla

        train_classla(data, out, steps)
