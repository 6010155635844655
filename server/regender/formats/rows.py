"""Reads the rows of CSV and TSV, each with the text that it was written as."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from regender.formats.part import Withheld, broken, count_line_ends

_LONGEST_CELL = 1 << 24  # Bounds what an unclosed quote makes us hold.
_QUOTED = re.compile(r' *"((?:[^"]++|"")*+)"')
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")


@dataclass(slots=True)
class Row:
    line: int
    raw: str  # With its line end. A quoted cell may make it several lines.
    cells: list[str]
    delimiter: str
    quoting: bool = True  # False if its quotation marks are plain text.

    @property
    def height(self) -> int:
        """How many lines it takes."""
        return 1 + count_line_ends(self.raw.rstrip("\r\n"))

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def replaced(self, index: int, text: str) -> str:
        """Returns `raw` with another text in one cell. Refuses to make the cell a formula."""
        if _FORMULA.match(text) and not _FORMULA.match(self.cells[index]):
            raise Withheld("a spreadsheet would read the new text as a formula")
        start, end, quoted = self._span(index)
        special = (self.delimiter, "\r", "\n")
        if quoted:
            text = text.replace('"', '""')
        elif any(each in text for each in special) or (self.quoting and text.startswith('"')):
            text = '"' + text.replace('"', '""') + '"'
        return self.raw[:start] + text + self.raw[end:]

    def _span(self, index: int) -> tuple[int, int, bool]:
        start = 0
        for cell in self.cells[: index + 1]:
            if self.quoting and (quoted := _QUOTED.match(self.raw, start)):
                span, end = (quoted.start(1), quoted.end(1), True), quoted.end()
            else:
                end = self.raw.find(self.delimiter, start)
                end = end if end >= 0 else len(self.raw.rstrip("\r\n"))
                span = (end - len(cell), end, False)
            start = end + 1
        return span


def read_rows(lines: Iterable[str], delimiter: str, number: int = 1) -> Iterator[Row]:
    """`number` is that of the first line."""
    csv.field_size_limit(_LONGEST_CELL)
    rest = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def take() -> str:
        taken.append(again.popleft() if again else next(rest, ""))
        return taken[-1]

    while line := take():
        cells = _quoted_cells(line, iter(take, ""), delimiter) if '"' in line else None
        if cells is None:
            if '"' in line and delimiter != "\t":
                raise broken(number, 'a quoted cell must end with ", and a " in it be doubled')
            # Spreadsheets quote their TSV, but most other programs do not.
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            yield Row(number, line, line.rstrip("\r\n").split(delimiter), delimiter, False)
        else:
            yield Row(number, "".join(taken), cells, delimiter)
        number += len(taken)
        taken.clear()


def _quoted_cells(line: str, more: Iterator[str], delimiter: str) -> list[str] | None:
    lines = chain([line], more)
    try:
        cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    swallowed_rows = delimiter == "\t" and any("\t" in cell and "\n" in cell for cell in cells)
    return None if swallowed_rows else cells
