"""The front's side of the masked LM: turns blanks into rows, and answers into words."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from regender.engine import Ask
from regender.infill.checkpoint import Checkpoint
from regender.infill.rows import IDS, SCORES, Row

_CONTEXT = 240  # Pieces on each side of a blank, which keeps a row within 512.
_MOST_PIECES = 16


class Blank(NamedTuple):
    words: Sequence[str]
    at: int


class Vocabulary:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self._tokenizer = checkpoint.tokenizer
        self._backend = checkpoint.tokenizer.backend_tokenizer
        self._pieces = lru_cache(1 << 16)(self._encode)
        self.word = cache(self._word)
        self._mask: int = self._tokenizer.mask_token_id

    def _encode(self, word: str) -> tuple[int, ...]:
        return tuple(self._backend.encode(" " + word, add_special_tokens=False).ids[:_MOST_PIECES])

    def _word(self, piece: int) -> str:
        """Is empty for an entry that is punctuation, or only a part of a word."""
        word: str = self._backend.decode([piece]).strip()
        return word if word.isalpha() and self._encode(word) == (piece,) else ""

    def row(self, blank: Blank, known: Sequence[int] = (), masks: int = 1) -> Row:
        """Puts the `known` pieces in the blank, and masks after them."""
        left = [*chain.from_iterable(map(self._pieces, blank.words[: blank.at]))]
        right = [*chain.from_iterable(map(self._pieces, blank.words[blank.at + 1 :]))]
        head = (self._tokenizer.cls_token_id, *left[-_CONTEXT:], *known)
        tail = (*right[:_CONTEXT], self._tokenizer.sep_token_id)
        return Row(head + (self._mask,) * masks + tail, len(head))

    def top(self, blanks: Sequence[Blank], ask: Ask) -> list[list[str]]:
        """Returns the whole words among each blank's top 100, the likeliest first."""
        answers = _ask([self.row(blank) for blank in blanks], ask)
        ids = (np.frombuffer(answer, IDS).tolist() for answer in answers)
        return [[*filter(None, map(self.word, each))] for each in ids]

    def scores(self, choices: Sequence[tuple[Blank, list[str]]], ask: Ask) -> list[list[float]]:
        """Scores each blank's candidates piece by piece, from where they first differ."""
        steps: list[list[list[tuple[Row, int]]]] = []
        for blank, candidates in choices:
            spellings = [*map(self._pieces, candidates)]
            shared = len(commonprefix([each[:-1] for each in spellings]))
            steps.append(
                [
                    [(self.row(blank, p[:i], len(p) - i), p[i]) for i in range(shared, len(p))]
                    for p in spellings
                ]
            )
        wanted: dict[Row, list[int]] = {}
        for row, piece in (step for choice in steps for each in choice for step in each):
            wanted.setdefault(row, []).append(piece)
        answers = _ask([row._replace(wanted=pieces) for row, pieces in wanted.items()], ask)
        found = {
            (row, piece): score
            for (row, pieces), answer in zip(wanted.items(), answers, strict=True)
            for piece, score in zip(pieces, np.frombuffer(answer, SCORES).tolist(), strict=True)
        }
        return [[sum(found[step] for step in each) for each in choice] for choice in steps]


def _ask(rows: list[Row], ask: Ask) -> list[bytes]:
    """Asks for each row once, and by length, because rows of one length attend together."""
    packed = [row.pack() for row in rows]
    distinct = sorted(dict.fromkeys(packed), key=len)
    answers = dict(zip(distinct, ask(distinct), strict=True)) if distinct else {}
    return [answers[row] for row in packed]
