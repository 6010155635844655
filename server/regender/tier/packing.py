"""Deals windows into batches by a budget of tokens."""

from regender.tagger.encoding import ROW_BYTES

MOST_WINDOWS = 128  # Within `max_batch_size` in the Triton configurations.


def tokens(window: bytes) -> int:
    return len(window) // ROW_BYTES


def pack(windows: list[bytes], budget: int) -> list[list[int]]:
    """Returns batches of indexes. Windows of like length go together, to spare padding."""
    batches: list[list[int]] = []
    for i in sorted(range(len(windows)), key=lambda i: len(windows[i])):
        size = len(batches[-1]) + 1 if batches else 0
        if not batches or size * tokens(windows[i]) > budget or size > MOST_WINDOWS:
            batches.append([])
        batches[-1].append(i)
    return batches
