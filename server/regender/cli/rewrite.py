"""`regender rewrite`."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click
from click.core import ParameterSource

from regender.cli import options
from regender.cli.columns import chosen_columns, column_options
from regender.cli.diff import diff_parts
from regender.cli.files import open_output
from regender.cli.kinds import KINDS, LINE_BY_LINE, kind_of, open_parts
from regender.cli.named import Named
from regender.cli.options import option
from regender.cli.run import Run
from regender.formats.part import Part, broken
from regender_client import InputError, Item, Result
from regender_client.types import GENDERS, Options

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client

_PEOPLE = ("speaker", "addressee", "others")
_DECLARE_LANGUAGE = ("xliff", "po", "vtt")


class _Rewrites:
    """Streams a file's items with the flags as their defaults."""

    def __init__(self, backend: "Client | Rewriter", kind: str, flags: dict[str, Any]) -> None:
        self._backend = backend
        self._kind = kind
        self._defaults = options.item_options(flags)
        referents = self._defaults.pop("referents", None)
        self._named = Named(backend, referents) if referents else None
        self._columns = chosen_columns(flags) if kind in ("csv", "tsv") else {}
        # Whether only some texts may have a target. The others then stay as they are.
        self._selective = bool(referents or flags["voices"] or self._columns.keys() & _PEOPLE)
        self._withheld = 0

    def __call__(self, items: Iterable[Item]) -> Iterator[Result]:
        if self._named:
            results = self._named.stream(items, self._defaults)
        else:
            results = self._backend.stream(items, **self._defaults)
        for result in results:
            if result.error and self._selective and result.error.reason == "NO_TARGET":
                result = Result(result.text, "unchanged")
            self._withheld += result.status == "withheld"
            yield result

    def check_flags(self) -> None:
        """Refuses once, before anything is read, the flags that no text could satisfy."""
        lang = self._defaults.get("lang")
        if self._kind == "jsonl" or "lang" in self._columns:
            if lang:
                engine = self._defaults.get("engine")
                try:
                    self._backend.rewrite("", lang=lang, engine=engine, flip=True)
                except InputError as error:
                    if error.reason != "UNSUPPORTED_TARGET":  # The rows set their own.
                        raise
        elif lang or self._kind not in _DECLARE_LANGUAGE:
            self._check(lang)

    def with_languages(self, parts: Iterable[Part]) -> Iterator[Part]:
        """Lets --lang override the languages that the file declares, or checks each once."""
        checked = set()
        for part in parts:
            if part.item and self._defaults.get("lang"):
                part.item.lang = None
            elif part.item and part.item.lang not in checked:
                checked.add(part.item.lang)
                try:
                    self._check(part.item.lang)
                except InputError as error:
                    raise broken(part.line, error) from None
            yield part

    def report(self) -> None:
        if self._withheld and self._kind != "jsonl":
            print(f"regender: texts withheld as uncertain: {self._withheld:,}", file=sys.stderr)
        for word in self._named.unused if self._named else ():
            print(f'regender: --referent: no text has "{word}"', file=sys.stderr)

    def _check(self, lang: str | None) -> None:
        probe = self._defaults | {"lang": lang}
        if self._selective:
            probe["referents"] = {"speaker": "f"}
        self._backend.rewrite("", **probe)


def _voices(_: object, __: object, values: tuple[str, ...]) -> dict[str, Options]:
    voices = {}
    for value in values:
        name, _, written = value.rpartition("=")
        genders = written.lower().split(":", 1)
        if not (name.strip() and all(gender in GENDERS for gender in genders)):
            raise click.BadParameter("write a name, then =f or =m, and perhaps :f or :m")
        voices[name] = cast(Options, dict(zip(_PEOPLE, genders, strict=False)))
    return voices


def _refuse_foreign_options(kind: str, flags: dict[str, Any]) -> None:
    """An option that the format cannot use is a mistake, unless it is only in the environment."""
    context = click.get_current_context()
    for parameter in context.command.params:
        name = parameter.name or ""
        tabular = name.endswith("column") or name == "delimiter"
        kinds = ("csv", "tsv") if tabular else ("srt", "vtt") if name == "voices" else KINDS
        if kind not in kinds:
            if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                raise InputError(
                    f"{parameter.opts[0]} is for {' and '.join(kinds)}, "
                    f"but the input is read as {kind}: set --format"
                )
            flags[name] = None


@click.command()
@click.argument("file", type=options.INPUT, default="-")
@options.reading
@options.genders
@option(
    "--format",
    "kind",
    type=click.Choice(KINDS, case_sensitive=False),
    help="[default: by FILE's extension, or text]",
)
@option(
    "--encoding",
    help="The encoding of the input and the output.  [default: what the file declares, or UTF-8]",
)
@column_options
@option(
    "--voice",
    "voices",
    multiple=True,
    callback=_voices,
    metavar="NAME=f|m[:f|m]",
    help="SRT, WebVTT: the gender of a named voice, then of whom it addresses. Repeatable.",
)
@options.output
@option("--diff", is_flag=True, help="Show the changes, and write no file.")
@options.backend
def rewrite(file: Path, kind: str | None, output: Path | None, diff: bool, **flags: Any) -> None:
    """Fits the texts of FILE, or of standard input, to the given genders."""
    kind = kind or kind_of(file)
    _refuse_foreign_options(kind, flags)
    run = Run(file)
    with options.open_backend(flags) as backend:
        rewrites = _Rewrites(backend, kind, flags)
        rewrites.check_flags()
        parts, encoding = open_parts(file, kind, flags)
        if kind in _DECLARE_LANGUAGE:
            parts = rewrites.with_languages(parts)
        if diff:
            colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
            parts, output, encoding = diff_parts(parts, run.name, colour), None, "utf-8"
        with open_output(output, encoding, whole=kind not in LINE_BY_LINE) as out:
            run.write(parts, rewrites, out)
    rewrites.report()
    run.finish()
