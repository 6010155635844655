"""What a format makes of a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from regender_client import InputError, Item

_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(slots=True)
class Part:
    """A stretch of the file. The output is all its parts, written one after another."""

    line: int
    raw: str  # Written as it is if there is no item.
    item: Item | None = None
    render: Callable[[Any], str] | None = None  # Takes the item's answer, failed or not.
    error: InputError | None = None  # Why the part has no item, if that is a failure.


class Withheld(Exception):
    """Raised by `render` to leave its part as it was. The message says why."""


def broken(line: int, cause: object) -> InputError:
    """The error that stops a whole file."""
    return InputError(f"line {line}: {cause}")


def count_line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def undecodable(text: str, encoding: str) -> InputError | None:
    """Files are read with `surrogateescape`, so that bad bytes can be written back."""
    if text.isascii() or not _UNDECODED.search(text):
        return None
    return InputError(
        f"the bytes are not {encoding.upper()}: name the file's encoding with --encoding"
    )
