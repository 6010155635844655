"""Finds the words in which a generated sentence differs from its input."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from math import prod
from typing import NamedTuple

from regender.t5.prompt import Generated, Pieces, Word


class Change(NamedTuple):
    start: int  # In words of the text.
    end: int
    words: list[str | None]  # None for one that cannot be spelled.
    chance: float


def changes(words: list[Word], first: int, output: Generated, pieces: Pieces) -> Iterator[Change]:
    """Yields a change for each word where it can, and else one for a run of them.

    `words` are a sentence that starts at word `first` of its text.
    """
    ids = output.ids[:-1]
    if ids == [piece for word in words for piece in word]:
        return
    spans = list(pairwise([*pieces.word_starts(ids), len(ids)]))
    new = [tuple(ids[start:end]) for start, end in spans]
    if len(new) == len(words):
        runs = [(0, len(new), 0, len(new))]
    else:
        opcodes = SequenceMatcher(None, words, new, autojunk=False).get_opcodes()
        runs = [opcode[1:] for opcode in opcodes if opcode[0] != "equal"]
    for i, j, k, m in runs:
        if j - i != m - k:
            yield Change(first + i, first + j, [*map(pieces.spell, new[k:m])], 0.0)
            continue
        for place, old, word, (start, end) in zip(
            range(first + i, first + j), words[i:j], new[k:m], spans[k:m], strict=True
        ):
            if old != word:
                # A word that only loses pieces shows it in the piece after it.
                shorter = old[: len(word)] == word
                chance = prod(output.chances[start : end + shorter])
                yield Change(place, place + 1, [pieces.spell(word)], chance)
