"""gettext PO: each `msgstr` is a text, and its `msgid` is the source."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from regender.formats.part import Part, broken
from regender.formats.passage import (
    Passage,
    Piece,
    cut,
    line_at,
    passage_parts,
    read_document,
    text_of,
)
from regender_client import Item

_SKIPPED = re.compile(r"(?:[\s\ufeff]++|#[^\r\n]*+)*+")  # Obsolete entries are comments too.
_FIELD = re.compile(
    r"(?P<key>msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*(?P<form>\d+)\s*\])?)"
    r'(?P<strings>(?:\s*+"(?:[^"\\\r\n]++|\\[^\r\n])*+")++)'
)
_SPECIAL = re.compile(r'(^\s*"|"\s*"|"\Z|(?:\\[0-7]{1,3}|\\x[\da-fA-F]{1,2})+|\\.)')
_ESCAPES = dict(zip('abfnrtv"\\', '\a\b\f\n\r\t\v"\\', strict=True))
_FOLLOWS = {
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr[N]",),
    "msgstr": ("msgid", "msgctxt"),
    "msgstr[N]": ("msgid", "msgctxt", "msgstr[N]"),
}
_CHARSET = re.compile(rb"^(?!#).*?Content-Type:.{0,100}?charset=([\w.:-]+)", re.I | re.M)
_LANGUAGE = re.compile(r"^Language:[ \t]*(\S+)", re.IGNORECASE | re.MULTILINE)


def declared_encoding(head: bytes) -> str | None:
    found = _CHARSET.search(head)
    return found[1].decode() if found and found[1] != b"CHARSET" else None  # A template's blank.


def parts(file: TextIO) -> Iterator[Part]:
    document = read_document(file)
    yield from passage_parts(document, _passages(document, file.encoding))


def _passages(document: str, encoding: str) -> Iterator[Passage]:
    read = partial(_read, encoding)
    lang = None
    entry: dict[str, str] = {}
    previous = ""
    for key, field in _fields(document):
        pieces = cut(field["strings"], _SPECIAL, read)
        text = text_of(pieces)
        if not key.startswith("msgstr"):
            entry = ({} if previous.startswith("msgstr") else entry) | {key: text}
        elif entry == {"msgid": ""}:
            lang = named[1] if (named := _LANGUAGE.search(text)) else None
        else:
            source = entry["msgid_plural" if (field["form"] or "").strip("0") else "msgid"]
            yield Passage(field.start("strings"), pieces, Item(text, lang, source=source))
        previous = key


def _fields(document: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Yields each keyword with its strings, and checks their order."""
    expected = _FOLLOWS["msgstr"]
    done = 0
    while (skipped := _SKIPPED.match(document, done)) and skipped.end() < len(document):
        field = _FIELD.match(document, skipped.end())
        if not field:
            cause = "not valid PO: expected a keyword and a string in quotes"
            raise broken(line_at(document, skipped.end()), cause)
        key = "msgstr[N]" if field["form"] else field["key"]
        if key not in expected:
            cause = f"not valid PO: expected {expected[0]}, not {key}"
            raise broken(line_at(document, field.start()), cause)
        yield key, field
        expected, done = _FOLLOWS[key], field.end()
    if "msgctxt" not in expected:
        raise broken(line_at(document, done), f"not valid PO: the file ends before {expected[0]}")


def _read(encoding: str, raw: str) -> Piece:
    if not raw.startswith("\\"):
        return Piece(raw, "", kept=True)
    if raw[1] in "01234567x" and raw != "\\x":
        codes = [int(c[1:], 16) if c[0] == "x" else int(c, 8) for c in raw.split("\\")[1:]]
        return Piece(raw, bytes(code % 256 for code in codes).decode(encoding, "replace"))
    return Piece(raw, _ESCAPES.get(raw[1], raw), kept=True)
