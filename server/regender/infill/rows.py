"""What the front and the masked LM say to each other.

A row is int32: the masked position, the number of wanted pieces, those pieces, and the sentence.
Its answer is each wanted piece's float32 log-probability or, with none, the ids of the top 100.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

TOP = 100
IDS = np.dtype("<i4")
SCORES = np.dtype("<f4")


class Row(NamedTuple):
    ids: Sequence[int]
    position: int
    wanted: Sequence[int] = ()

    def pack(self) -> bytes:
        return np.array([self.position, len(self.wanted), *self.wanted, *self.ids], IDS).tobytes()

    @classmethod
    def unpack(cls, row: bytes) -> "Row":
        position, count, *rest = np.frombuffer(row, IDS).tolist()
        return cls(rest[count:], position, rest[:count])
