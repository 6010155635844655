"""Plain text: each line is one text."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TextIO

from regender.formats.part import Part, undecodable
from regender_client import Item, Result


def _rewritten(result: Result, ending: str) -> str:
    return result.text + ending


def parts(file: TextIO, render: Callable[[Any, str], str] = _rewritten) -> Iterator[Part]:
    """`render` takes a line's answer and its line end."""
    for number, line in enumerate(file, 1):
        text = line.rstrip("\r\n")
        if error := undecodable(text, file.encoding):
            yield Part(number, line, error=error)
        else:
            yield Part(number, line, Item(text), partial(render, ending=line[len(text) :]))  # type: ignore[call-arg]
