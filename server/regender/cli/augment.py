"""`regender augment`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from regender.cli import options
from regender.cli.columns import chosen_columns, column_options
from regender.cli.files import STANDARD, open_input, open_output
from regender.cli.options import FILE, option
from regender.cli.run import Run
from regender.cli.sniff import holds_rows
from regender_client import InputError, Item, RegenderError

if TYPE_CHECKING:
    from regender.variation.corpus import Answer

_OUTPUT = click.Path(dir_okay=False, path_type=Path)
_TABLES = {".csv": "csv", ".tsv": "tsv", ".tab": "tsv"}


def _aligned_paths(
    file: Path, output: Path | None, flags: dict[str, Any]
) -> list[tuple[Path, Path]]:
    """Returns each aligned file with its output. The source comes first."""
    if bool(flags["source_file"]) != bool(flags["source_output"]):
        raise InputError("--source-file and --source-output go together")
    if len(flags["aligned_file"]) != len(flags["aligned_output"]):
        raise InputError("each --aligned-file needs one --aligned-output")
    pairs = [(flags["source_file"], flags["source_output"])] if flags["source_file"] else []
    pairs += zip(flags["aligned_file"], flags["aligned_output"], strict=True)
    every = [(file, output or STANDARD), *pairs]
    for i, (_, out) in enumerate(every):
        others = {path.resolve() for pair in every[:i] + every[i + 1 :] for path in pair}
        if out != STANDARD and out.resolve() in others:
            raise InputError(f"writing {out} would replace another of the corpus's files")
    if any(out == STANDARD for _, out in pairs):
        raise InputError("the output of an aligned file must be a file")
    return pairs


def _kind(path: Path, file: TextIO, flags: dict[str, Any]) -> str:
    kind = flags["kind"] or _TABLES.get(path.suffix.lower())
    kind = kind or ("jsonl" if holds_rows(path, file) else "text")
    if kind not in ("csv", "tsv") and (flags["column"] or len(chosen_columns(flags)) > 1):
        raise InputError("only CSV and TSV have columns: set --format")
    if kind != "text" and (flags["source_file"] or flags["aligned_file"]):
        raise InputError("aligned files go only with plain text: put their lines in the rows")
    return str(kind)


def _by_line_feed(file: TextIO) -> TextIO:
    """A stray carriage return must not make two lines of one, and shift the alignment."""
    file.reconfigure(newline="\n")  # type: ignore[attr-defined]
    return file


@click.command()
@click.argument("file", type=options.INPUT, default="-")
@option("--lang", help="The language: es, sr or ar, or a tag such as es-419.")
@option("--markup", type=click.Choice(["html"]), help="Read the text as HTML.")
@options.engine
@option(
    "--add",
    type=click.Choice(["all", "opposite"]),
    default="all",
    help="Add every combination of genders, or one copy with everyone's gender flipped.",
)
@option(
    "--format",
    "kind",
    type=click.Choice(["text", "jsonl", "csv", "tsv"]),
    help="[default: by FILE's extension, or jsonl if it starts with {\", or text]",
)
@column_options
@option("--source-file", type=FILE, help="Text: the English original of each line.")
@option("--source-output", type=_OUTPUT, help="Where to write it, aligned with the output.")
@option("--aligned-file", type=FILE, multiple=True, help="Text: another aligned file. Repeatable.")
@option("--aligned-output", type=_OUTPUT, multiple=True, help="Where to write it. Repeatable.")
@option("--encoding", help="The encoding of the input and the output.  [default: utf-8]")
@options.output
@options.backend
def augment(file: Path, encoding: str | None, output: Path | None, **flags: Any) -> None:
    """Balances a corpus: follows each line of FILE, or of standard input, with its variants."""
    from regender.variation import corpus
    from regender.variation.balance import Balancer
    from regender.variation.stream import stream_variants

    pairs = _aligned_paths(file, output, flags)
    lines = open_input(file, encoding)
    kind = _kind(file, lines, flags)
    defaults = options.item_options(flags)
    balancer = Balancer(flags["max_variants"] if flags["add"] == "all" else 1)

    def answers(items: Iterable[Item]) -> Iterator["Answer"]:
        for item, found in stream_variants(backend, items, defaults):
            try:
                answer = (
                    found if isinstance(found, RegenderError) else balancer.additions(item, found)
                )
            except InputError as error:
                answer = error
            yield answer

    run = Run(file)
    with options.open_backend(flags) as backend, ExitStack() as files:
        if kind != "jsonl" and not flags["lang_column"]:
            backend.variants("", **defaults)  # Refuses bad flags once, before anything is written.
        out = files.enter_context(open_output(output, lines.encoding, whole=bool(pairs)))
        aligned = []
        for i, (path, target) in enumerate(pairs):
            other = _by_line_feed(open_input(path, encoding))
            copy = files.enter_context(open_output(target, other.encoding))
            is_source = i == 0 and bool(flags["source_file"])
            aligned.append(corpus.Aligned(str(path), other, copy, is_source))
        if kind == "text":
            parts = corpus.text_parts(_by_line_feed(lines), aligned)
        elif kind == "jsonl":
            parts = corpus.jsonl_parts(lines)
        else:
            delimiter = flags["delimiter"] or ("\t" if kind == "tsv" else None)
            parts = corpus.table_parts(lines, chosen_columns(flags), delimiter)
        run.write(parts, answers, out)
        out.flush()  # A full disk must show before any file is replaced.
        for each in aligned:
            each.out.flush()
    print(balancer.report(), file=sys.stderr)
    run.finish()
