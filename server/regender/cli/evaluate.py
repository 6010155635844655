"""`regender evaluate`."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from regender.cli import options
from regender.cli.options import option
from regender.cli.run import progress
from regender_client import Item, Result


@click.command()
@click.argument("files", type=options.FILE, nargs=-1, required=True)
@option("--lang", help="The language.  [default: the name of each file's folder]")
@options.engine
@option(
    "--outputs", type=options.FILE, help="Score this file of another system's four targets instead."
)
@option("--attach", is_flag=True, help="Join a tokenised set's punctuation to its words first.")
@option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@options.backend
def evaluate(
    files: tuple[Path, ...], outputs: Path | None, attach: bool, as_json: bool, **flags: Any
) -> None:
    """Measures accuracy on JSONL sets. A set's keys decide which measures apply."""
    from regender.evaluation.report import Subject, measure

    with options.open_backend(flags) as backend:
        for path in files:
            lang, engine = flags["lang"] or path.resolve().parent.name, flags["engine"]
            stream = partial(backend.stream, lang=lang, engine=engine)
            variants = partial(backend.variants, lang=lang, engine=engine)
            figures = measure(
                path, Subject(lang, partial(_texts, stream), variants), outputs, attach
            )
            if as_json:
                click.echo(
                    json.dumps({"file": str(path)} | {k: round(v, 2) for k, v in figures.items()})
                )
                continue
            click.echo(path)
            for name, value in figures.items():
                click.echo(f"  {name:<56}{value:>9.{0 if isinstance(value, int) else 2}f}")


def _texts(stream: Callable[[list[Item]], Iterator[Result]], items: list[Item]) -> list[str]:
    texts = []
    with progress(stream(items), total=len(items)) as results:
        for result in results:
            if result.error:
                raise result.error
            texts.append(result.text)
    return texts
