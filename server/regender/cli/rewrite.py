"""`regender rewrite`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from regender.cli import options
from regender.cli.files import open_input, open_output
from regender.cli.options import option
from regender.cli.run import Run
from regender.formats import jsonl, text
from regender_client import Item, Result
from regender_client.types import Options

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client

_FORMATS = {"text": text.parts, "jsonl": jsonl.parts}
_EXTENSIONS = {".jsonl": "jsonl", ".ndjson": "jsonl"}


class _Rewrites:
    """Streams items, and counts the withheld ones."""

    def __init__(self, backend: "Client | Rewriter", defaults: Options) -> None:
        self._backend = backend
        self._defaults = defaults
        self.withheld = 0

    def __call__(self, items: Iterable[Item]) -> Iterator[Result]:
        for result in self._backend.stream(items, **self._defaults):
            self.withheld += result.status == "withheld"
            yield result


@click.command()
@click.argument("file", type=options.INPUT, default="-")
@options.reading
@options.genders
@option(
    "--format",
    "kind",
    type=click.Choice(list(_FORMATS)),
    help="[default: by FILE's extension, or text]",
)
@option("--encoding", default="utf-8", help="The encoding of the input and the output.")
@option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    help="Write here, atomically.  [default: standard output]",
)
@options.backend
def rewrite(file: Path, kind: str | None, encoding: str, output: Path | None, **flags: Any) -> None:
    """Fits the texts of FILE, or of standard input, to the given genders."""
    kind = kind or _EXTENSIONS.get(file.suffix.lower(), "text")
    defaults = options.item_options(flags)
    run = Run(file)
    with options.open_backend(flags) as backend, open_output(output, encoding) as out:
        if kind != "jsonl":
            # Flags that no text could satisfy are refused once, before anything is written.
            named: Options = {"referents": {"speaker": "f"}} if flags["referents"] else {}
            backend.rewrite("", **defaults | named)
        rewrites = _Rewrites(backend, defaults)
        run.write(_FORMATS[kind](open_input(file, encoding)), rewrites, out)
    if rewrites.withheld and kind != "jsonl":
        print(f"regender: texts withheld as uncertain: {rewrites.withheld:,}", file=sys.stderr)
    run.finish()
