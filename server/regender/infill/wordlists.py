"""Reads the closed word lists of the default preset."""

from collections.abc import Iterable
from pathlib import Path

Pair = tuple[str, str]  # Masculine, and feminine.


def slashed(entries: str) -> list[Pair]:
    """Reads "padre/madre". After a rule such as "o>a", the masculine alone will do."""
    found = []
    for entry in entries.split():
        if ">" in entry:
            old, new = entry.split(">")
        else:
            masculine, _, feminine = entry.partition("/")
            found.append((masculine, feminine or masculine.removesuffix(old) + new))
    return found


def pairs(path: Path) -> list[Pair]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return slashed(" ".join(line for line in lines if not line.startswith("#")))


def both_ways(entries: Iterable[Pair]) -> dict[str, tuple[str, str]]:
    """Gives each word its gender, which is empty if it has both, and its counterpart."""
    table: dict[str, tuple[str, str]] = {}
    for masculine, feminine in entries:
        table.setdefault(masculine, ("m" if masculine != feminine else "", feminine))
        table.setdefault(feminine, ("f", masculine))
    return table


def among(words: str) -> frozenset[str]:
    return frozenset(words.split())


def roles(**words: str) -> dict[str, str]:
    return {word: role for role, listed in words.items() for word in listed.split()}
