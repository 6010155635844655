"""Finds the placeholders in braces, and the text inside the branches of ICU messages."""

import re
from collections.abc import Iterator
from itertools import pairwise

from regender.text.view import Cover
from regender.text.words import OPAQUE

_BRACE = re.compile("[{}]")
_CHOICE = re.compile(r"\{\s*(?P<name>[\w.]+)\s*,\s*(?P<kind>plural|selectordinal|select)\s*,")
_GENDER_NAME = re.compile("gender|sex|g[eé]nero|^(?:rod|pol)$", re.IGNORECASE)
_GENDER_KEY = re.compile(r"(?i:(?:fe)?male|masc\w*|fem\w*|(?:wo)?man|s?he|[mf])")


def _closers(text: str) -> dict[int, int]:
    """Maps each opening brace to the one that closes it."""
    closers, stack = {}, []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            stack.append(brace.start())
        elif stack:
            closers[stack.pop()] = brace.start()
    return closers


def _branches(text: str, start: int, closers: dict[int, int]) -> list[int]:
    """Returns where the branches of a choice open. A gender select has none to rewrite."""
    choice = _CHOICE.match(text, start)
    if not choice:
        return []
    branches, keys, done = [], [], choice.end()
    while (opening := text.find("{", done, closers[start])) >= 0:
        branches.append(opening)
        keys.append(text[done:opening].strip())
        done = closers[opening] + 1
    gendered = _GENDER_NAME.search(choice["name"]) or any(map(_GENDER_KEY.fullmatch, keys))
    return [] if gendered and choice["kind"] == "select" else branches


def brace_covers(text: str) -> Iterator[Cover]:
    """Yields covers in no particular order."""
    closers = _closers(text)
    branch_starts: set[int] = set()
    hidden_until = 0
    for start in sorted(closers):
        if start < hidden_until or start in branch_starts:
            continue
        end = closers[start] + 1
        branches = _branches(text, start, closers)
        if not branches:
            hidden_until = end
            yield Cover(start, end, OPAQUE)
            continue
        branch_starts.update(branches)
        yield Cover(start, branches[0] + 1, "")
        for previous, branch in pairwise(branches):
            ended = text[closers[previous] - 1] in ".!?؟"
            gap = " " if ended else " . " if text[branch + 1].isupper() else " , "
            yield Cover(closers[previous], branch + 1, gap)
        yield Cover(closers[branches[-1]], end, "")
