"""Turns words into the ids that the model reads.

A window is a string of bytes with one row of `COLUMNS` 16-bit numbers for each word piece:
the piece's id, its place in the word, and the word's spelling features.
"""

import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
import numpy.typing as npt
from sentencepiece import SentencePieceProcessor

from regender.languages import Language

FEATURES = 11
COLUMNS = 2 + FEATURES
ROW_BYTES = 2 * COLUMNS
BUCKETS = 1 << 15
POSITIONS = 256
UNKNOWN_PIECE, START_PIECE, SOURCE_PIECE = 0, 1, 2

_FIRST, _LAST = 1, 2
_LONGEST_WORD = 48
_MOST_PIECES = 10
_ROW = struct.Struct(f"<{COLUMNS}H")
_START = _ROW.pack(START_PIECE, _FIRST | _LAST, *[0] * FEATURES)
_SOURCE = _ROW.pack(SOURCE_PIECE, 0, *[0] * FEATURES)

Ints = npt.NDArray[np.int64]


def model_spelling(language: Language, word: str) -> str:
    """Returns the word as it is cut into pieces. Shouted words are read in lower case."""
    plain = language.plain(word)
    return plain.lower() if len(plain) > 1 and plain.isupper() else plain


class Encoder:
    def __init__(self, language: Language, pieces: bytes) -> None:
        self._language = language
        self._pieces = SentencePieceProcessor(model_proto=pieces)
        self._word = lru_cache(1 << 16)(self._encode)
        self._source_word = lru_cache(1 << 13)(self._encode_source)

    def words(self, words: Iterable[str]) -> list[bytes]:
        return [self._word(word[-_LONGEST_WORD:]) for word in words]

    def source(self, words: Iterable[str]) -> list[bytes]:
        return [self._source_word(word[-_LONGEST_WORD:]) for word in words]

    def _ids(self, word: str) -> list[int]:
        ids: list[int] = self._pieces.encode(model_spelling(self._language, word))
        return ids[-_MOST_PIECES:] or [UNKNOWN_PIECE]

    def _encode(self, word: str) -> bytes:
        lower = self._language.plain(word).lower()
        shape = "upper" if word.isupper() else "title" if word[0].isupper() else "lower"
        features = [
            lower,
            shape,
            self._language.pattern(lower),
            *(lower[:size] for size in range(1, 5)),
            *(lower[-size:] for size in range(1, 5)),
        ]
        hashes = [
            1 + crc32(feature.encode(), seed) % (BUCKETS - 1)
            for seed, feature in enumerate(features)
        ]
        ids = self._ids(word)
        return b"".join(
            _ROW.pack(piece, _FIRST * (i == 0) | _LAST * (i == len(ids) - 1), *hashes)
            for i, piece in enumerate(ids)
        )

    def _encode_source(self, word: str) -> bytes:
        return b"".join(_ROW.pack(piece, 0, *[0] * FEATURES) for piece in self._ids(word))


def window(words: Iterable[bytes], source: Iterable[bytes] = ()) -> bytes:
    """Joins encoded words, followed by as much of the English source as there is room for."""
    text = _START + b"".join(words)
    english = b"".join(source)
    return (text + _SOURCE + english)[: POSITIONS * ROW_BYTES] if english else text


class Batch(NamedTuple):
    """Windows laid end to end, with no padding."""

    pieces: Ints  # [pieces]
    features: Ints  # [pieces, FEATURES]
    positions: Ints  # [pieces]
    segments: Ints  # [pieces]; 1 in the source
    first: Ints  # [words]; each word's first piece. Every window starts with a dummy word.
    last: Ints  # [words]
    lengths: Ints  # [windows]; in pieces


def unpack(windows: list[bytes]) -> Batch:
    rows = np.frombuffer(b"".join(windows), "<u2").reshape(-1, COLUMNS).astype(np.int64)
    lengths = np.array([len(each) // ROW_BYTES for each in windows])
    pieces, places, features = rows[:, 0], rows[:, 1], rows[:, 2:]
    return Batch(
        pieces=pieces,
        features=features,
        positions=np.arange(len(rows)) - np.repeat(lengths.cumsum() - lengths, lengths),
        segments=((features[:, 0] == 0) & (pieces != START_PIECE)).astype(np.int64),
        first=np.flatnonzero(places & _FIRST),
        last=np.flatnonzero(places & _LAST),
        lengths=lengths,
    )
