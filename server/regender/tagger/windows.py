"""Splits a long text into windows of whole sentences, each after some of what came before."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from regender.tagger.encoding import ROW_BYTES
from regender.text.sentences import QUOTES, sentence_starts

SHORT = 64  # Sentences share a window up to this many pieces.
_LONGEST = 160  # A longer sentence or quotation is cut.
_BEFORE = 40
_AFTER = 8  # Words read past a cut that falls inside a sentence.
_ATTRIBUTION = 5  # Words read before the quotation mark, when a window opens inside a quotation.


class Window(NamedTuple):
    words: Sequence[int]  # The words that the model reads.
    own: range  # The words that this window answers for.


def _quoted(words: list[str]) -> list[int | None]:
    """Says for each word where the quotation that is still open before it began."""
    marks = [i for i, word in enumerate(words) if word in QUOTES]
    opened: list[int | None] = [None] * (len(words) + 1)
    for start, end in zip(marks[::2], marks[1::2], strict=False):
        opened[start + 1 : end + 1] = [start] * (end - start)
    return opened


def split(words: list[str], encoded: list[bytes], first: int) -> Iterator[Window]:
    """The words before `first` are the caller's context, which the first window answers for too."""
    pieces = [0, *accumulate(len(word) // ROW_BYTES for word in encoded)]
    quoted = _quoted(words)
    sentences = {first, len(words), *sentence_starts(words)}
    start = first
    while start < len(words):
        end = _end(start, pieces, sentences, quoted)
        low = start
        while low and pieces[start] - pieces[low - 1] <= _BEFORE:
            low -= 1
            if low in sentences and quoted[low] is None and first < start:
                break
        high = end if end in sentences else min(len(words), end + _AFTER)
        while pieces[high] - pieces[end] > 2 * _AFTER:
            high -= 1
        opening = quoted[low]
        lead = [] if opening is None else list(range(max(0, opening - _ATTRIBUTION), opening + 1))
        while lead and pieces[lead[-1] + 1] - pieces[lead[0]] > 4 * _ATTRIBUTION:
            del lead[0]
        yield Window([*lead, *range(low, high)], range(low if start == first else start, end))
        start = end


def _end(start: int, pieces: list[int], sentences: set[int], quoted: list[int | None]) -> int:
    best = inside_quotation = None
    end = start + 1
    for i in range(start + 1, len(pieces)):
        size = pieces[i] - pieces[start]
        if size > (SHORT if best else _LONGEST):
            break
        end = i
        if i in sentences:
            best, inside_quotation = (i, None) if quoted[i] is None else (best, i)
    return best or inside_quotation or end
