"""Finds where sentences start, among the words of `words.split`."""

QUOTES = frozenset('"«»“”„')
_ENDS = frozenset(".!?؟…")


def sentence_starts(words: list[str]) -> list[int]:
    """Leaves out the first sentence's."""
    return [i for i in range(1, len(words)) if _starts_sentence(words, i)]


def _starts_sentence(words: list[str], i: int) -> bool:
    last = i - 2 if words[i - 1] in QUOTES else i - 1
    if last < 1 or words[last] not in _ENDS or words[i] in _ENDS or words[i].islower():
        return False
    before = words[last - 1]
    return words[last] != "." or not (before.isdigit() or (before.istitle() and len(before) < 4))
