"""XLIFF 1.2 and 2: each `<target>` is a text, and its `<source>` is the source."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TextIO
from xml.parsers import expat

from regender.formats.part import Part, broken
from regender.formats.passage import Passage, Piece, passage_parts, read_document, text_of
from regender.text.words import OPAQUE
from regender_client import Item

_DECLARATION = re.compile(rb"""<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)""")
_UNITS = ("trans-unit", "segment")  # Targets elsewhere are suggestions, or the space between.
_CODE = ("bpt", "ept", "it", "ph")  # They hold the original format's code, not text.
_LINE_BREAK = {("ctype", "lb"), ("subType", "xlf:lb"), ("equiv", "LINE_BREAK")}
_PAIRED = ("START_", "CLOSE_")  # How Angular names the placeholders that stand for tags.
_XML_LANG = "http://www.w3.org/XML/1998/namespace lang"


def declared_encoding(head: bytes) -> str | None:
    """A declaration that reads as ASCII cannot be right about UTF-16."""
    found = _DECLARATION.match(head)
    return found[1].decode() if found and found[1].lower() != b"utf-16" else None


def parts(file: TextIO) -> Iterator[Part]:
    document = read_document(file)
    if document.strip("\ufeff \t\r\n"):
        yield from passage_parts(document, _Reader(document, file.encoding).read())
    else:
        yield Part(1, document)


class _Element(NamedTuple):
    name: str  # Empty if it is not XLIFF's own.
    lang: str | None
    translate: bool
    code: bool


class _Mark(NamedTuple):
    """A piece that ends where the next begins."""

    byte: int
    text: str
    kept: bool


class _Reader:
    def __init__(self, document: str, encoding: str) -> None:
        self._data = document.encode()
        self._escape = partial(_with_references, encoding)
        self._passages: list[Passage] = []
        self._namespace = ""
        self._open = [_Element("", None, True, False)]
        self._spans: dict[str, bool] = {}  # Each open <sm>, and whether it allows translation.
        self._marks: list[_Mark] = []
        self._depth = 0  # That of the <source> or <target> being read.
        self._source = ""
        self._byte = self._offset = 0  # One place, in bytes and in code points.
        parser = self._parser = expat.ParserCreate("utf-8", " ")
        parser.specified_attributes = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.DefaultHandler = self._other
        # Expat fetches nothing by itself, and with no declarations there is nothing to expand.
        parser.EntityDeclHandler = self._refuse_entity

    def read(self) -> list[Passage]:
        try:
            self._parser.Parse(self._data, True)
        except expat.ExpatError as error:
            raise broken(error.lineno, f"not valid XML: {expat.ErrorString(error.code)}") from None
        return self._passages

    def _refuse_entity(self, *_: object) -> None:
        cause = "the file declares an XML entity, which is not read: write its text in place"
        raise broken(self._parser.CurrentLineNumber, cause)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        namespace, _, name = tag.rpartition(" ")
        if len(self._open) == 1:
            if name != "xliff":
                raise broken(self._parser.CurrentLineNumber, "not XLIFF: the root is not <xliff>")
            self._namespace = namespace
        name = name if namespace == self._namespace else ""
        parent = self._open[-1]
        lang = attributes.get("target-language") or attributes.get("trgLang")
        if name == "target":
            lang = attributes.get(_XML_LANG)
        said = "no" if attributes.get("mtype") == "protected" else attributes.get("translate")
        translate = said != "no" if said else parent.translate
        self._open.append(
            _Element(name, lang or parent.lang, translate, parent.code or name in _CODE)
        )
        if name == "sm" and said:
            self._spans[attributes.get("id", "")] = translate
        elif name == "em":
            self._spans.pop(attributes.get("startRef", ""), None)
        if self._depth:
            self._mark("" if parent.code else _reading(name, attributes))
        elif name in ("source", "target") and parent.name in _UNITS:
            self._depth = len(self._open)
        elif name in _UNITS:
            self._source = ""
        elif name == "unit":
            self._spans.clear()

    def _end(self, _: str) -> None:
        if self._depth:
            self._mark("")
        if self._depth == len(self._open):
            self._finish(self._open[-1])
        self._open.pop()

    def _characters(self, text: str) -> None:
        if not self._depth:
            return
        element = self._open[-1]
        translate = next(reversed(self._spans.values()), element.translate)
        if element.code:
            self._mark("")
        elif translate or self._open[self._depth - 1].name == "source":
            self._mark(text, kept=text.isspace() and text != " ")
        else:
            self._mark(OPAQUE)

    def _other(self, raw: str) -> None:
        """Takes comments, the ends of CDATA, and the entities of a DTD that was not fetched."""
        if self._depth:
            self._mark(OPAQUE if raw.startswith("&") else "")

    def _mark(self, text: str, kept: bool = True) -> None:
        if not (text == OPAQUE and self._marks and self._marks[-1].text == OPAQUE):
            self._marks.append(_Mark(self._parser.CurrentByteIndex, text, kept))

    def _finish(self, element: _Element) -> None:
        marks, self._marks, self._depth = self._marks, [], 0
        pieces = [
            Piece(self._data[mark.byte : following.byte].decode(), mark.text, mark.kept)
            for mark, following in pairwise(marks)
        ]
        if element.name == "source":
            self._source = text_of(pieces)
        elif not all(piece.kept for piece in pieces):
            self._offset += len(self._data[self._byte : marks[0].byte].decode())
            self._byte = marks[0].byte
            item = Item(text_of(pieces), element.lang, source=self._source or None)
            literal = any(piece.raw == "<![CDATA[" for piece in pieces)
            escape = str if literal else self._escape
            self._passages.append(Passage(self._offset, pieces, item, escape=escape))


def _reading(name: str, attributes: dict[str, str]) -> str:
    """What an inline tag reads as: a placeholder is a word, and formatting is nothing."""
    if name == "cp" or not _LINE_BREAK.isdisjoint(attributes.items()):
        return " "
    if name in ("x", "ph") and not attributes.get("id", "").startswith(_PAIRED):
        return OPAQUE
    return ""


def _with_references(encoding: str, text: str) -> str:
    return text.encode(encoding, "xmlcharrefreplace").decode(encoding)
