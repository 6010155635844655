"""JSON lines: each row comes back as it was written, with the answer's keys added."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TextIO

from regender.formats.part import Part, undecodable
from regender.jsonl import parse_row
from regender_client import InputError, Item, RegenderError, Result
from regender_client.types import Options

Row = dict[str, Any]

_dump = json.JSONEncoder(ensure_ascii=False).encode


def failure(error: RegenderError) -> Row:
    return {"status": "error", "error": str(error)}


def unread(number: int, line: str, error: InputError) -> str:
    """Returns the row that stands for a line which could not be read."""
    return json.dumps(failure(error) | {"line": number, "input": line}) + "\n"


def _rewritten(result: Result) -> Row:
    if result.error:
        return failure(result.error)
    edits = [
        {"start": e.start, "end": e.end, "text": e.text, "referents": e.referents}
        for e in result.edits
    ]
    added: Row = {"status": result.status, "output": result.text, "edits": edits}
    if withheld := {each.id: each.withheld for each in result.referents if each.withheld}:
        added["withheld"] = withheld
    return added


def _extended(line: str, row: Row, describe: Callable[[Any], Row], answer: Any) -> str:
    added = describe(answer)
    if row and row.keys().isdisjoint(added):
        return f"{line[:-1].rstrip()}, {_dump(added)[1:]}\n"
    # The row's own value for one of our keys moves aside.
    kept = {}
    for key, value in row.items():
        name = key
        while name in added or (name != key and name in row):
            name = f"input_{name}"
        kept[name] = value
    return json.dumps(kept | added) + "\n" if "\\ud" in line.lower() else _dump(kept | added) + "\n"


def parts(file: TextIO, describe: Callable[[Any], Row] = _rewritten) -> Iterator[Part]:
    """`describe` gives the keys that an answer adds to its row."""
    for number, raw in enumerate(file, 1):
        if number == 1 and raw.startswith("\ufeff") and file.encoding != "utf-8":
            yield Part(number, "\ufeff")  # UTF-16 needs its mark. JSON in UTF-8 must have none.
        line = raw.lstrip("\ufeff").strip()
        if not line:
            continue
        try:
            if error := undecodable(line, file.encoding):
                raise error
            row = parse_row(line)
        except InputError as error:
            yield Part(number, unread(number, line, error), error=error)
            continue
        if "text" in row:
            item = Item(
                row["text"], **{key: row[key] for key in row.keys() & Options.__annotations__}
            )
            yield Part(number, raw, item, partial(_extended, line, row, describe))
        else:
            missing = InputError('the row has no "text"')
            yield Part(number, _extended(line, row, failure, missing), error=missing)
