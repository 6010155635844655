"""Deals a model's rows into batches by a budget of tokens."""

from regender.engines import OPTIONAL_MODELS
from regender.tagger.encoding import ROW_BYTES

MOST_WINDOWS = 128  # Within `max_batch_size` in the Triton configurations.
OPTIONAL_BATCH_TOKENS = 1024  # The optional engines want throughput more than latency.
_ID_BYTES = 4


def token_bytes(model: str) -> int:
    return _ID_BYTES if model in OPTIONAL_MODELS else ROW_BYTES


def pack(model: str, rows: list[bytes], budget: int) -> list[list[int]]:
    """Returns batches of indexes. Rows of like length go together, to spare padding."""
    batches: list[list[int]] = []
    room = budget * token_bytes(model)
    for i in sorted(range(len(rows)), key=lambda i: len(rows[i])):
        size = len(batches[-1]) + 1 if batches else 0
        if not batches or size * len(rows[i]) > room or size > MOST_WINDOWS:
            batches.append([])
        batches[-1].append(i)
    return batches
