"""Chooses a file's format, and opens the file as that. A format is imported only when used."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from regender.cli.columns import chosen_columns
from regender.cli.files import open_input
from regender.formats.part import Part
from regender_client import InputError

KINDS = ("text", "jsonl", "csv", "tsv", "srt", "vtt", "xliff", "po")
LINE_BY_LINE = ("text", "jsonl")  # A broken line does not break the file.

_EXTENSIONS = {kind: kind for kind in KINDS} | {
    "ndjson": "jsonl",
    "tab": "tsv",
    "webvtt": "vtt",
    "pot": "po",
    **dict.fromkeys(("xlf", "sdlxliff", "mqxliff", "mxliff"), "xliff"),
}
# Read as plain text, these would have their keys, code or bytes edited.
_UNREAD = frozenset(
    "7z arb ass bz2 db dfxp doc docx epub ftl gif gz htm html idml ini jpeg jpg js json json5 "
    "jsonc mkv mo mp3 mp4 numbers odp ods odt pages parquet pdf plist png ppt pptx properties qm "
    "rar resw resx rtf sami sbv scc smi sqlite ssa stl strings stringsdict sub tar tbx tgz tmx "
    "toml ts ttml xcstrings xhtml xls xlsb xlsm xlsx xml xz yaml yml zip zst".split()
)


def kind_of(path: Path) -> str:
    extension = path.suffix.lower().removeprefix(".")
    if extension in _UNREAD:
        raise InputError(
            f"{path}: .{extension} files are not read: convert it, or give --format "
            f"({', '.join(KINDS)})"
        )
    return _EXTENSIONS.get(extension, "text")


def open_parts(path: Path, kind: str, flags: dict[str, Any]) -> tuple[Iterator[Part], str]:
    """Returns the file's parts and its encoding."""
    if kind in ("xliff", "po"):
        module = import_module(f"regender.formats.{kind}")
        file = open_input(path, flags["encoding"], module.declared_encoding)
        return module.parts(file), file.encoding
    file = open_input(path, flags["encoding"])
    if kind in ("srt", "vtt"):
        from regender.formats import subtitles

        return subtitles.parts(file, kind == "vtt", flags["voices"]), file.encoding
    if kind in ("csv", "tsv"):
        from regender.formats import table

        delimiter = flags["delimiter"] or ("\t" if kind == "tsv" else None)
        return table.parts(file, chosen_columns(flags), delimiter), file.encoding
    from regender.formats import jsonl, text

    return (jsonl.parts(file) if kind == "jsonl" else text.parts(file)), file.encoding
