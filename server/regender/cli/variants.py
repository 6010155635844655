"""`regender variants`."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from regender.cli import options
from regender.cli.files import open_input, open_output
from regender.cli.options import option
from regender.cli.run import Run
from regender.cli.sniff import holds_rows
from regender.formats import jsonl, text
from regender.formats.part import Part
from regender_client import InputError, Item, RegenderError, Variants
from regender_client.types import Options

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client

Answer = Variants | str | RegenderError  # A string is an ICU message.

_QUOTING = {"auto": None, "icu": True, "plain": False}


class _Answers:
    """Streams items, and counts those whose variants are incomplete."""

    def __init__(
        self, backend: "Client | Rewriter", defaults: Options, icu: bool, quoting: bool | None
    ) -> None:
        self._backend = backend
        self._defaults = defaults
        self._icu = icu
        self._quoting = quoting
        self.withheld = self.truncated = 0

    def __call__(self, items: Iterable[Item]) -> Iterator[Answer]:
        from regender.variation.message import select_message
        from regender.variation.stream import stream_variants

        for item, found in stream_variants(self._backend, items, self._defaults):
            answer: Answer = found
            if isinstance(found, Variants):
                self.withheld += any(each.withheld for each in found.referents)
                self.truncated += found.truncated
                try:
                    answer = select_message(item, found, self._quoting) if self._icu else found
                except InputError as error:
                    answer = error
            yield answer


def _keys(answer: Answer) -> jsonl.Row:
    if isinstance(answer, RegenderError):
        return jsonl.failure(answer)
    return {"icu": answer} if isinstance(answer, str) else asdict(answer)


def _row(item: Item, answer: Answer) -> str:
    return json.dumps({"text": item.text} | _keys(answer), ensure_ascii=False) + "\n"


def _message(written: str, ending: str, answer: Answer) -> str:
    return (answer if isinstance(answer, str) else written) + ending


def _block(written: str, ending: str, gap: bool, answer: Answer) -> str:
    texts = [each.text for each in answer.variants] if isinstance(answer, Variants) else [written]
    return ending * gap + "".join(each + ending for each in dict.fromkeys(texts))


def _parts(file: TextIO, rows: bool, kind: str) -> Iterator[Part]:
    if rows and kind != "text":
        yield from jsonl.parts(file, _keys)
        return
    started = False
    for part in jsonl.parts(file) if rows else text.parts(file):
        if not rows and part.line == 1 and part.item and part.raw.startswith("\ufeff"):
            # The byte-order mark belongs to the file, not to its first text.
            part.item.text = part.item.text.removeprefix("\ufeff")
            yield Part(1, "" if kind == "jsonl" else "\ufeff")
        written = str(part.item.text) if part.item else part.raw.rstrip("\r\n")
        ending = part.raw[len(part.raw.rstrip("\r\n")) :]
        if kind == "icu":
            yield replace(part, render=partial(_message, written, ending))
        elif kind == "jsonl" and part.item:
            yield replace(part, render=partial(_row, part.item))
        elif kind == "jsonl" and part.error:
            yield replace(part, raw=jsonl.unread(part.line, written, part.error))
        elif written or part.error:
            render = partial(_block, written, ending or "\n", started)
            yield replace(part, raw=render(""), render=render)
            started = True


@click.command()
@click.argument("file", type=options.INPUT, default="-")
@options.reading
@options.genders
@option(
    "--format",
    "kind",
    type=click.Choice(["text", "jsonl", "icu"]),
    help="What to write.  [default: as the input]",
)
@option(
    "--input-format",
    type=click.Choice(["text", "jsonl"]),
    help="[default: jsonl by FILE's extension, or if it starts with {\"]",
)
@option(
    "--apostrophes",
    type=click.Choice(list(_QUOTING)),
    default="auto",
    help="With --format icu: whether the input's apostrophes are ICU's quoting or plain text.",
)
@option("--encoding", help="The encoding of the input and the output.  [default: utf-8]")
@options.output
@options.backend
def variants(
    file: Path, kind: str | None, encoding: str | None, output: Path | None, **flags: Any
) -> None:
    """Spells the texts of FILE, or of standard input, out for every combination of genders."""
    defaults = options.item_options(flags)
    lines = open_input(file, encoding)
    given = flags["input_format"]
    rows = given == "jsonl" if given else holds_rows(file, lines)
    kind = kind or ("jsonl" if rows else "text")
    run = Run(file)
    with options.open_backend(flags) as backend, open_output(output, lines.encoding) as out:
        if not rows:
            # Flags that no text could satisfy are refused once, before anything is written.
            named: Options = {"referents": {"speaker": "f"}} if flags["referents"] else {}
            backend.variants("", **defaults | named)
        answers = _Answers(backend, defaults, kind == "icu", _QUOTING[flags["apostrophes"]])
        run.write(_parts(lines, rows, kind), answers, out)
    if answers.withheld and kind != "jsonl":
        print(f"regender: texts withheld as uncertain: {answers.withheld:,}", file=sys.stderr)
    if answers.truncated and kind == "text":
        print(f"regender: texts cut at --max-variants: {answers.truncated:,}", file=sys.stderr)
    run.finish()
