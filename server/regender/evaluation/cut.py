"""Cuts a corpus that has no training split."""

from hashlib import sha256


def is_reported(source: str) -> bool:
    """Is the row with this English source in the third that is never trained on?"""
    return int(sha256(source.encode()).hexdigest(), 16) % 3 == 0
