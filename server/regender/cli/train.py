"""`regender train`. Only these commands reach from the serving package to the training one."""

from pathlib import Path

import click

from regender.cli.options import FILE, FOLDER, option
from regender.extras import needing

_OUT = click.Path(file_okay=False, path_type=Path)
_DEVICE = option(
    "--device", type=click.Choice(["cpu", "cuda"]), help="[default: cuda if there is one]"
)


@click.group()
def train() -> None:
    """Builds training data, and trains models."""


@train.command()
@option("--data", type=FOLDER, required=True, help="The folder of the files that the config names.")
@option("--out", type=_OUT, required=True, help="The model folder to write. Run again to resume.")
@option("--lang", help="Use the shipped config of this language.  [default: the name of --data]")
@option("--config", type=FILE, help="A TOML config of your own.")
@option("--distil", is_flag=True, help="Train larger teachers first. This wants a GPU.")
@_DEVICE
def tagger(
    data: Path, out: Path, lang: str | None, config: Path | None, device: str | None, distil: bool
) -> None:
    """Fine-tunes a tagger, and exports it as a model folder."""
    with needing("train", "training"):
        from regender_training.tagger.command import train_tagger
    train_tagger(data, out, lang, config, device, distil)


@train.command()
@option("--data", type=FOLDER, required=True, help="The folder of the files that the config names.")
@option("--out", type=_OUT, required=True, help="The model folder to write. Run again to resume.")
@option("--base", help="A published T5 or a folder, to fine-tune.  [default: pre-train a new one]")
@option("--config", type=FILE, help="A TOML config of your own.")
@_DEVICE
def t5(data: Path, out: Path, base: str | None, config: Path | None, device: str | None) -> None:
    """Pre-trains an Arabic T5, and fine-tunes it to rewrite."""
    with needing("train", "training"):
        from regender_training.t5.command import train_t5
    train_t5(data, out, base, config, device)


@train.command("data")
@option("--lang", type=click.Choice(["es", "sr"]), required=True, help="The language.")
@option("--data", type=FOLDER, required=True, help="The language's public corpora.")
@option("--out", type=_OUT, required=True, help="Where to write the training files.")
@option("--checkout", type=FOLDER, default=".", help="Regender's checkout, which holds the labels.")
def build_data(lang: str, data: Path, out: Path, checkout: Path) -> None:
    """Builds the Spanish or Serbian training files."""
    from regender_training.data.build import build

    for name, count in build(lang, data, checkout, out).items():
        click.echo(f"{name}.jsonl: {count:,} sentences")
