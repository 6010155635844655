"""Cuts a corpus into parts that are written with their copies. An answer is the copies' texts."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TextIO

from regender.formats.part import Part, broken, undecodable
from regender.formats.table import Table
from regender.jsonl import parse_row
from regender_client import InputError, Item, RegenderError
from regender_client.types import Options

Answer = list[str] | RegenderError

_MARK = "\ufeff"
_JSON_GAP = re.compile(r"[\s,:]*")
_decode = json.JSONDecoder().raw_decode


class _Repeater:
    """Follows a line with its copies. The last line of a file may have no end of its own."""

    def __init__(self, before: str = "") -> None:
        self._ending = "\r\n" if before.endswith("\r\n") else "\n"

    def __call__(self, raw: str, copy: Callable[[str], str], answer: Answer) -> str:
        body = raw.rstrip("\r\n")
        ending = raw[len(body) :]
        self._ending = ending or self._ending
        copies = map(copy, answer) if isinstance(answer, list) else ()
        lines = [body, *(each.removeprefix(_MARK).rstrip("\r\n") for each in copies)]
        return self._ending.join(lines) + ending


@dataclass
class Aligned:
    """A file whose lines go with the corpus's, one for one."""

    name: str
    file: TextIO
    out: TextIO
    is_source: bool

    def __post_init__(self) -> None:
        self._repeat = _Repeater()

    def read(self, number: int) -> str:
        if not (line := self.file.readline()):
            raise broken(number, f"{self.name} has no such line")
        if self.is_source and (error := undecodable(line, self.file.encoding)):
            raise broken(number, f"in {self.name}, {error}")
        return line

    def write(self, line: str, answer: Answer) -> None:
        self.out.write(self._repeat(line, lambda _: line, answer))


def text_parts(file: TextIO, aligned: Sequence[Aligned]) -> Iterator[Part]:
    repeat = _Repeater()

    def render(line: str, others: list[str], answer: Answer) -> str:
        for each, other in zip(aligned, others, strict=True):
            each.write(other, answer)
        return repeat(line, str, answer)

    number = 0
    for number, line in enumerate(file, 1):
        others = [each.read(number) for each in aligned]
        if not (error := undecodable(line, file.encoding)):
            sources = (text for each, text in zip(aligned, others, strict=True) if each.is_source)
            item = Item(line.rstrip("\r\n"), source=next(sources, "").strip() or None)
            yield Part(number, line, item, partial(render, line, others))
        elif aligned:
            raise broken(number, error)
        else:
            yield Part(number, line, error=error)
    for each in aligned:
        if each.file.readline():
            raise broken(number + 1, f"the file has ended, but {each.name} has more lines")


def jsonl_parts(file: TextIO) -> Iterator[Part]:
    repeat = _Repeater()
    for number, line in enumerate(file, 1):
        try:
            item = _row_item(line, file.encoding)
        except InputError as error:
            yield Part(number, line, error=error)
        else:
            yield Part(number, line, item, partial(repeat, line, partial(_with_text, line)))


def _row_item(line: str, encoding: str) -> Item | None:
    if not (written := line.removeprefix(_MARK).strip()):
        return None
    if error := undecodable(written, encoding):
        raise error
    row = parse_row(written)
    if "text" not in row:
        raise InputError('the row has no "text"')
    return Item(row["text"], **{key: row[key] for key in row.keys() & Options.__annotations__})


def _with_text(line: str, text: str) -> str:
    """Replaces the one value, since parsing and writing a row could round its numbers."""

    def skip(at: int) -> int:
        gap = _JSON_GAP.match(line, at)
        return gap.end() if gap else at

    at = skip(line.index("{") + 1)
    start = end = 0
    while line[at] != "}":
        key, at = _decode(line, at)
        value_start = skip(at)
        _, at = _decode(line, value_start)
        if key == "text":
            start, end = value_start, at
        at = skip(at)
    return line[:start] + json.dumps(text, ensure_ascii="\\u" in line[start:end]) + line[end:]


def table_parts(file: TextIO, columns: Mapping[str, str], delimiter: str | None) -> Iterator[Part]:
    table = Table(file, columns, delimiter)
    repeat = _Repeater(table.head)
    yield Part(1, table.head)
    for row in table:
        copy = partial(row.replaced, table.columns["text"])
        yield Part(row.line, row.raw, table.item(row), partial(repeat, row.raw, copy))
