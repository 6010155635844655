"""A text as it lies in a file, among markup and escapes, and the way to put edits back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from os.path import commonprefix
from typing import NamedTuple, TextIO

from regender.formats.part import Part, Withheld, broken, count_line_ends, undecodable
from regender_client import Edit, Item, Result

_SYNTAX = re.compile(r'[<>&"\\{\]\r\n]')  # What would need an escape in some format.


class Piece(NamedTuple):
    raw: str
    text: str  # What it reads as.
    kept: bool = False  # No edit may touch it.


@dataclass(slots=True)
class Passage:
    start: int  # Where its pieces begin in the document. They follow one another with no gap.
    pieces: list[Piece]
    item: Item  # Its text is that of the pieces.
    withheld: str = ""  # Why it must stay, whatever the answer.
    escape: Callable[[str], str] = str  # Spells new letters.


def read_document(file: TextIO) -> str:
    lines = list(file)
    for number, line in enumerate(lines, 1):
        if error := undecodable(line, file.encoding):
            raise broken(number, error)
    return "".join(lines)


def line_at(document: str, offset: int) -> int:
    return 1 + count_line_ends(document[:offset])


def text_of(pieces: Iterable[Piece]) -> str:
    return "".join([piece.text for piece in pieces])


def cut(raw: str, special: re.Pattern[str], read: Callable[[str], Piece]) -> list[Piece]:
    """`special` is one group, and `read` explains what it matches. The rest is plain text."""
    split = special.split(raw)
    return [read(each) if i % 2 else Piece(each, each) for i, each in enumerate(split) if each]


def passage_parts(document: str, passages: Iterable[Passage]) -> Iterator[Part]:
    """Each part is a passage with all that precedes it."""
    done = counted = 0
    line = 1
    for passage in passages:
        if not passage.item.text.strip():
            continue
        line += count_line_ends(document[counted : passage.start])
        counted = passage.start
        end = passage.start + sum([len(piece.raw) for piece in passage.pieces])
        raw = document[done:end]
        yield Part(line, raw, passage.item, partial(_render, raw, passage.start - done, passage))
        done = end
    yield Part(line, document[done:])


def _render(raw: str, lead: int, passage: Passage, result: Result) -> str:
    if not result.edits:
        return raw
    if passage.withheld:
        raise Withheld(passage.withheld)
    spelling = _Spelling(passage)
    for edit in result.edits:
        spelling.apply(edit)
    return raw[:lead] + "".join(spelling.cells)


class _Spelling:
    """The raw text, in a cell for each character that can be edited and for each other piece."""

    def __init__(self, passage: Passage) -> None:
        self.cells: list[str] = []
        self._places: list[int | None] = []  # The cell of each character of the text.
        self._text = passage.item.text
        self._escape = passage.escape
        for raw, text, kept in passage.pieces:
            if kept or (raw != text and len(text) != 1):
                self._places += [None] * len(text)
                self.cells.append(raw)
            else:
                self._places += range(len(self.cells), len(self.cells) + len(text))
                self.cells += raw if raw == text else [raw]

    def apply(self, edit: Edit) -> None:
        changes = _changes(self._text[edit.start : edit.end], edit.text, edit.start)
        if any(None in self._places[start:end] for start, end, _ in changes):
            self._join(edit)
            return
        for start, end, new in changes:
            if start < end:
                self._replace(self._places[start:end], new)
            elif start and (self._text[start - 1] != " " or start == len(self._text)):
                self._insert(start, new, after=self._places[start - 1] is not None)
            else:
                self._insert(start, new, after=False)

    def _join(self, edit: Edit) -> None:
        """Two words become one across a break: "de\\nla jefa" gives "del\\njefe"."""
        span = range(edit.start, edit.end)
        only_breaks = all(self._text[i].isspace() for i in span if self._places[i] is None)
        if not (only_breaks and self._text.startswith(" ", edit.end)):
            raise Withheld("an edit would cross markup")
        inside = [self._places[i] for i in span if self._places[i] is not None]
        self._replace([*inside, self._places[edit.end]], edit.text)

    def _replace(self, places: Sequence[int | None], new: str) -> None:
        for i, place in enumerate(places):
            self.cells[self._editable(place)] = "" if i else self._spelled(new)

    def _insert(self, at: int, new: str, after: bool) -> None:
        """New letters stay on their word's side of any markup."""
        if after:
            self.cells[self._editable(self._places[at - 1])] += self._spelled(new)
        else:
            place = self._editable(self._places[at] if at < len(self._places) else None)
            self.cells[place] = self._spelled(new) + self.cells[place]

    def _editable(self, place: int | None) -> int:
        if place is None:
            raise Withheld("an edit would cross markup")
        return place

    def _spelled(self, new: str) -> str:
        if _SYNTAX.search(new):
            raise Withheld("an edit would add markup")
        return self._escape(new)


def _changes(old: str, new: str, offset: int) -> list[tuple[int, int, str]]:
    """Narrows an edit to the letters that differ."""
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    old, new, offset = old[head : len(old) - tail], new[head : len(new) - tail], offset + head
    if len(old) < 2:
        return [(offset, offset + len(old), new)]
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(offset + a, offset + b, new[c:d]) for step, a, b, c, d in steps if step != "equal"]
