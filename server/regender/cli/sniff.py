"""Tells JSONL from plain text, where no option says which it is."""

import re
from io import BufferedReader
from pathlib import Path
from typing import TextIO, cast

_ROW = re.compile(r'[\s\ufeff]*\{\s*"')


def holds_rows(path: Path, file: TextIO) -> bool:
    """Call it before reading. It consumes nothing."""
    if path.suffix.lower() in (".jsonl", ".ndjson"):
        return True
    start = cast(BufferedReader, file.buffer).peek()
    return bool(_ROW.match(start.decode(file.encoding, "replace")))
