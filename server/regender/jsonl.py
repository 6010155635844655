"""Reads corpora: JSON objects, one a line, gzipped or not."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from regender_client.errors import InputError


def parse_row(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg} at column {error.colno}") from error
    except (ValueError, RecursionError) as error:
        raise InputError("the JSON is nested too deeply or holds too long a number") from error
    if not isinstance(row, dict):
        raise InputError("a row must be a JSON object")
    return row


def read_rows(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yields each row with its line number."""
    opener = gzip.open if path.suffix == ".gz" else open
    number = 0
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, parse_row(line)
    except InputError as error:
        raise InputError(f"{path}, line {number}: {error}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8") from error
    except EOFError as error:
        raise InputError(f"{path} is cut short") from error
