"""Splits a text into words and punctuation, for training and serving alike."""

import re
from collections.abc import Sequence

Span = tuple[int, int]

OPAQUE = "\ufffc"  # Stands for a placeholder, an address or other text that is never edited.

# Combining marks, the soft hyphen and the joiners: parts of a word that `\w` leaves out.
INSIDE = r"\u00ad\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u200c\u200d"
_INVISIBLE = r"\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_WORD = re.compile(rf"[^\W_](?:[^\W_]+|[{INSIDE}]+)*|[^\s{INSIDE}{_INVISIBLE}]")


def split(text: str) -> list[str]:
    return _WORD.findall(text)


def locate(text: str, words: Sequence[str]) -> list[Span]:
    """Returns where each word of `split(text)` stands."""
    spans = []
    end = 0
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        spans.append((start, end))
    return spans
