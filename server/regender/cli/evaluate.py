"""`regender evaluate`."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from regender.admission import language_of
from regender.cli import options
from regender.cli.options import option
from regender.cli.run import progress
from regender.languages import LANGUAGES
from regender_client import InputError, Item

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client


@click.command()
@click.argument("files", type=options.FILE, nargs=-1, required=True)
@option("--lang", help="The language.  [default: the name of each file's folder]")
@options.engine
@option(
    "--outputs", type=options.FILE, help="Score this file of another system's four targets instead."
)
@option("--attach", is_flag=True, help="Join a tokenised set's punctuation to its words first.")
@option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@option("--compare", is_flag=True, help="Print a Markdown page of every engine and preset.")
@options.backend
def evaluate(
    files: tuple[Path, ...],
    outputs: Path | None,
    attach: bool,
    as_json: bool,
    compare: bool,
    **flags: Any,
) -> None:
    """Measures accuracy on JSONL sets. A set's keys decide which measures apply."""
    from regender.evaluation import comparison
    from regender.evaluation.report import Subject, measure

    engine = flags["engine"]
    if compare and (engine or outputs or attach or as_json):
        raise InputError(
            "--compare cannot be combined with --engine, --outputs, --attach or --json"
        )
    with options.open_backend(flags) as backend:
        if compare:
            click.echo(comparison.TITLE)
        for path in files:
            lang = flags["lang"] or path.resolve().parent.name
            rewriters = partial(_rewriter, backend, lang)
            if compare:
                for line in comparison.section(path, language_of(lang, LANGUAGES), rewriters):
                    click.echo(line)
                continue
            variants = partial(backend.variants, lang=lang, engine=engine)
            subject = Subject(lang, rewriters(engine), variants, str(engine).startswith("infill"))
            _print(path, measure(path, subject, outputs, attach), as_json)


def _print(path: Path, figures: dict[str, float], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"file": str(path)} | {k: round(v, 2) for k, v in figures.items()}))
        return
    click.echo(path)
    for name, value in figures.items():
        click.echo(f"  {name:<56}{value:>9.{0 if isinstance(value, int) else 2}f}")


def _rewriter(
    backend: "Client | Rewriter", lang: str, engine: str | None
) -> Callable[[list[Item]], list[str]]:
    """A generation that ran away is scored as its user gets it: unchanged."""

    def rewrite(items: list[Item]) -> list[str]:
        texts = []
        with progress(backend.stream(items, lang=lang, engine=engine), total=len(items)) as results:
            for result in results:
                if result.error and result.error.reason != "RUNAWAY_GENERATION":
                    raise result.error
                texts.append(result.text)
        return texts

    return rewrite
