"""Shows what a rewrite would change."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

import click

from regender.formats.part import Part
from regender_client import Result

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")  # A file must not drive the terminal.


def diff_parts(parts: Iterable[Part], name: str, colour: bool) -> Iterator[Part]:
    """Turns each part into one that is written as its changes, or not at all."""
    for part in parts:
        yield Part(part.line, "", part.item, partial(_changes, part, name, colour), part.error)


def _changes(part: Part, name: str, colour: bool, result: Result) -> str:
    if not (result.edits and part.item and part.render):
        return ""
    part.render(result)  # The format may yet withhold it.
    text = part.item.text

    def marked(words: str, shade: str) -> str:
        words = _CONTROL.sub(" ", words)
        return click.style(words, fg=shade, bold=True) if colour else words

    old, new, done = [marked("-", "red"), " "], [marked("+", "green"), " "], 0
    for edit in result.edits:
        same = _CONTROL.sub(" ", text[done : edit.start])
        old += [same, marked(text[edit.start : edit.end], "red")]
        new += [same, marked(edit.text, "green")]
        done = edit.end
    rest = _CONTROL.sub(" ", text[done:])
    return f"{name}:{part.line}\n{''.join(old)}{rest}\n{''.join(new)}{rest}\n"
