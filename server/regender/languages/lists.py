"""Word lists: first names, and English words that fix a gender."""

from functools import cache
from pathlib import Path


@cache
def _read(name: str) -> dict[str, str]:
    lines = (Path(__file__).parent / "data" / name).read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if line and not line.startswith("#"))
    return {word: gender for gender, *words in rows for word in words}


def first_names() -> dict[str, str]:
    return _read("names.txt")


def english_genders(words: list[str]) -> set[str]:
    """Returns the genders that the words of an English text state."""
    known = _read("english.txt")
    return {known[word] for word in map(str.lower, words) if word in known}
