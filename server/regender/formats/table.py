"""CSV and TSV: one column holds the texts, and others may hold each row's settings."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, TextIO

from regender.formats.part import Part, broken, undecodable
from regender.formats.rows import Row, read_rows
from regender_client import InputError, Item, Result

_DELIMITERS = ",;\t|"
_HEAD_LINES = 100  # The header is looked for in these.
_SEP = re.compile(r'"?sep=(.)"?[,;\t ]*[\r\n]+', re.IGNORECASE)
_PEOPLE = ("speaker", "addressee", "others")
_GENDERS = {"female": "f", "feminine": "f", "male": "m", "masculine": "m"}


class Table:
    """The file is `head`, then the `raw` of each row.

    `columns` maps "text", and any other fields of `Item`, to a name in the header or a number from
    1. If all are numbers, the file has no header. A `sep=` line wins over `delimiter`.
    """

    def __init__(
        self, file: TextIO, columns: Mapping[str, str], delimiter: str | None = None
    ) -> None:
        self.head = ""  # The byte-order mark, and all lines down to the header.
        self.header: Row | None = None
        self._encoding = file.encoding
        lines = list(islice(file, _HEAD_LINES))
        for number, line in enumerate(lines, 1):
            self._check_bytes(number, line)
        if lines and lines[0].startswith("\ufeff"):
            self.head, lines[0] = "\ufeff", lines[0][1:]
        first = 1
        if lines and (declared := _SEP.fullmatch(lines[0])):
            self.head += lines.pop(0)
            delimiter, first = declared[1], 2

        keys = {field: _fold(column) for field, column in columns.items()}
        names = {key for key in keys.values() if not _is_number(key)}
        samples = {each: _sample(lines, each, first) for each in delimiter or _DELIMITERS}
        if names and any(map(str.strip, lines)):
            self.header = _find_header(samples, names, first)
            delimiter = self.header.delimiter
            above = self.header.line - first
            self.head += "".join(lines[:above]) + self.header.raw
            first = self.header.line + self.header.height
            del lines[: above + self.header.height]
        self.delimiter = delimiter or _find_delimiter(samples, first)
        self.columns = {field: self._index(key) for field, key in keys.items()}
        widths = [len(row.cells) for row in samples[self.delimiter] if row.raw.strip()]
        if widths and max(self.columns.values()) >= max(widths):
            raise broken(first, f"the rows have only {max(widths)} columns")
        self._rows = read_rows(chain(filter(None, lines), file), self.delimiter, first)

    def __iter__(self) -> Iterator[Row]:
        width = len(self.header.cells) if self.header else None
        for row in self._rows:
            self._check_bytes(row.line, row.raw)
            if width and any(map(str.strip, row.cells[width:])):
                cause = f"the row has {len(row.cells)} cells and the header {width}"
                raise broken(row.line, f"{cause}: quote the text, or set --delimiter")
            yield row

    def item(self, row: Row) -> Item | None:
        """Returns None for a row with no text. An empty cell leaves its field unset."""
        text = row.cell(self.columns["text"])
        if not text.strip():
            return None
        fields: dict[str, Any] = {}
        for field, index in self.columns.items():
            if field != "text" and (value := row.cell(index).strip()):
                if field in _PEOPLE:
                    value = _GENDERS.get(value.lower(), value.lower())
                fields[field] = value
        return Item(text, **fields)

    def _index(self, key: str) -> int:
        if _is_number(key):
            return int(key) - 1
        if not self.header:
            return 0
        found = [i for i, cell in enumerate(self.header.cells) if _fold(cell) == key]
        if len(found) > 1:
            raise broken(self.header.line, f'several columns are named "{key}": give a number')
        return found[0]

    def _check_bytes(self, line: int, text: str) -> None:
        if error := undecodable(text, self._encoding):
            raise broken(line, error)


def _fold(name: str) -> str:
    return " ".join(name.split()).casefold()


def _is_number(key: str) -> bool:
    return key.isdecimal() and int(key) > 0


def _sample(lines: list[str], delimiter: str, first: int) -> list[Row]:
    """Reads what it can. A line that breaks the rules may be a title, or show a wrong delimiter."""
    rows: list[Row] = []
    done = 0
    while done < len(lines):
        with suppress(InputError):
            for row in read_rows(lines[done:], delimiter, first + done):
                rows.append(row)
                done += row.height
        done += 1
    return rows


def _find_header(samples: dict[str, list[Row]], names: set[str], first: int) -> Row:
    rows = sorted(chain(*samples.values()), key=lambda row: row.line)
    missing = [names.difference(map(_fold, row.cells)) for row in rows]
    if headers := [row for row, lacks in zip(rows, missing, strict=True) if not lacks]:
        # A title may be the name of a column, but it stands alone in its row.
        return next((row for row in headers if sum(map(bool, row.cells)) > 1), headers[0])
    nearest = min(missing, key=len, default=names)
    name = min(nearest)
    raise broken(first, f'no header has a column "{name}": give its name, or its number from 1')


def _find_delimiter(samples: dict[str, list[Row]], first: int) -> str:
    """Without a header, takes the one that splits the most rows into equally many cells."""
    scores = {}
    for delimiter, rows in samples.items():
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        scores[delimiter] = max(widths.values(), default=0)
    best = [each for each, score in scores.items() if score == max(scores.values())]
    if len(best) > 1 and scores[best[0]]:
        raise broken(first, f"the delimiter may be {best[0]!r} or {best[1]!r}: set --delimiter")
    return best[0]


def _rewritten(row: Row, index: int, result: Result) -> str:
    return row.replaced(index, result.text) if result.edits else row.raw


def parts(file: TextIO, columns: Mapping[str, str], delimiter: str | None = None) -> Iterator[Part]:
    table = Table(file, columns, delimiter)
    yield Part(1, table.head)
    for row in table:
        render = partial(_rewritten, row, table.columns["text"])
        yield Part(row.line, row.raw, table.item(row), render)
