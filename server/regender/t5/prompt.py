"""The paper's input, "Sentence: … Target Gender: FM", as word pieces; and the tier's rows."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor

TAGS = ("Sentence:", "Target", "Gender:")
TARGETS = ("MM", "FM", "MF", "FF")  # The speaker's gender, then the addressee's.
END = 1
_MOST_PIECES = 24  # Of a word.

Word = tuple[int, ...]


class Pieces:
    def __init__(self, model: bytes) -> None:
        self._pieces = pieces = SentencePieceProcessor(model_proto=model)
        self.size = len(pieces)
        self.word = lru_cache(1 << 16)(self._word)
        self._opens_word = [piece[0] == "▁" for piece in pieces.id_to_piece([*range(self.size)])]
        self.before = self.word(TAGS[0])
        self.after = {t: (*self.sentence([*TAGS[1:], t]), END) for t in TARGETS}

    def _word(self, word: str) -> Word:
        return tuple(self._pieces.encode(word)[:_MOST_PIECES])

    def sentence(self, words: Iterable[str]) -> list[int]:
        return [piece for word in words for piece in self.word(word)]

    def prompt(self, sentence: Sequence[int], target: str) -> list[int]:
        return [*self.before, *sentence, *self.after[target]]

    def opens_word(self, piece: int) -> bool:
        return piece >= self.size or self._opens_word[piece]

    def word_starts(self, ids: Sequence[int]) -> list[int]:
        return [i for i, n in enumerate(ids) if not i or self.opens_word(n)]

    def spell(self, word: Word) -> str | None:
        """Returns None if a piece stands for no text."""
        if any(n >= self.size or self._pieces.is_unknown(n) for n in word):
            return None
        return str(self._pieces.decode(list(word)))


class Request(NamedTuple):
    prompt: list[int]
    draft: list[int]  # The sentence in it, which the output will mostly copy.
    guided: bool = False  # The output may only inflect its words.

    def pack(self, before: int) -> bytes:
        return array("i", [self.guided, before, len(self.draft), *self.prompt]).tobytes()

    @classmethod
    def unpack(cls, row: bytes) -> "Request":
        guided, before, length, *prompt = array("i", row)
        return cls(prompt, prompt[before : before + length], bool(guided))


class Generated(NamedTuple):
    ids: list[int]  # They stop at `END`, unless the generation ran away.
    chances: list[float]  # Of each piece that is not the draft's. The others have 1.

    def pack(self) -> bytes:
        return array("i", self.ids).tobytes() + array("f", self.chances).tobytes()

    @classmethod
    def unpack(cls, row: bytes) -> "Generated":
        half = len(row) // 2
        return cls(array("i", row[:half]).tolist(), array("f", row[half:]).tolist())
