"""Follows one output against its draft, which is the input, and guesses how it goes on."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import chain, islice, pairwise

from regender.t5.prompt import END, Pieces, Word

SLACK = 16  # An output past twice its draft and this many pieces has run away.
_AHEAD = 8  # The pieces guessed at a time, once the output has left the draft.
_REJOIN = 6  # How far into the draft it is looked for again.
_LONGER = 4  # The most pieces that an inflection adds to a word.


class Output(ABC):
    def __init__(self, draft: list[int]) -> None:
        self.draft = draft
        self.ids: list[int] = []
        self.chances: list[float] = []
        self.read = 0  # The decoder's places that are filled, and still right.

    @abstractmethod
    def coming(self, most: int) -> list[int]:
        """Returns the pieces that the draft suggests next."""

    @abstractmethod
    def write(self, piece: int) -> bool:
        """Takes the model's choice. Returns False if something else was written."""

    def guess(self) -> list[int]:
        return self.coming(_AHEAD if self.ids else len(self.draft))

    def accept(self, guess: list[int], best: list[int]) -> int | None:
        """Takes the model's choices up to the first wrong guess.

        Returns the index of the last one, if it leaves the draft.
        """
        for i, piece in enumerate(best):
            expected = guess[i : i + 1] or self.coming(1) or [END]
            self.read = len(self.ids) + 1
            if not self.write(piece):
                return None
            if [piece] != expected:
                return i
            if i == len(guess) or self.ended:
                break
        return None

    @property
    def ended(self) -> bool:
        return self.ids[-1] == END or len(self.ids) > 2 * len(self.draft) + SLACK

    def _add(self, *pieces: int) -> None:
        self.ids += pieces
        self.chances += [1.0] * len(pieces)


class Free(Output):
    """Is what greedy generation gives."""

    _used = 0  # How much of the draft it has passed.

    def coming(self, most: int) -> list[int]:
        return self.draft[self._used : self._used + most]

    def write(self, piece: int) -> bool:
        self._add(piece)
        if piece in (coming := self.coming(_REJOIN)):
            self._used += coming.index(piece) + 1
        return True


class Guided(Output):
    """Keeps to the draft word for word. One that is no inflection is taken back."""

    def __init__(
        self, draft: list[int], pieces: Pieces, inflects: Callable[[Word, Word], object]
    ) -> None:
        super().__init__(draft)
        spans = pairwise([*pieces.word_starts(draft), len(draft)])
        self._words = [tuple(draft[start:end]) for start, end in spans]
        self._opens, self._inflects = pieces.opens_word, inflects
        self._word = self._start = 0  # The word being written, and where it starts in the output.

    def coming(self, most: int) -> list[int]:
        begun, words = tuple(self.ids[self._start :]), self._words[self._word :][: most + 1]
        rest = words[0][len(begun) :] if words and words[0][: len(begun)] == begun else ()
        return [*islice(chain(rest, *words[1:]), most)]

    def write(self, piece: int) -> bool:
        opens = piece == END or self._opens(piece)
        if begun := tuple(self.ids[self._start :]):
            word = self._words[self._word]
            if not opens and len(begun) < len(word) + _LONGER:
                self._add(piece)
                return True
            kept = opens and (begun == word or self._inflects(word, begun))
            if not kept:
                del self.ids[self._start :], self.chances[self._start :]
                self.read = self._start + 1
                self._add(*word)
            self._word, self._start = self._word + 1, len(self.ids)
            if not kept:
                return False
        if self._word == len(self._words):
            self._add(END)
        else:
            self._add(piece if opens and piece != END else self._words[self._word][0])
        return self.ids[-1] == piece
