"""Makes quoted speech, whose "I" and "you" are usually other people."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from regender_training.data import notation
from regender_training.marked import Mark, Marked

_GAP = "…"
_LONGEST = 45
_QUOTED = {"I": "A", "U": "B"}


def quotations(frames: Path, sentences: Iterable[Marked], rng: Random) -> Iterator[Marked]:
    lines = frames.read_text(encoding="utf-8").splitlines()[1:]
    parsed = [notation.parse_written(line) for line in lines]
    for sentence in sentences:
        plain = len(sentence.text) <= _LONGEST and not set('"«“„').intersection(sentence.text)
        if plain and sentence.marks and set(sentence.referents) <= _QUOTED.keys():
            yield quote(sentence, rng.choice(parsed))


def quote(sentence: Marked, frame: Marked) -> Marked:
    speech, at = sentence.text.rstrip("."), frame.text.index(_GAP)
    owners = _QUOTED if "A" in frame.referents else {}

    def moved(mark: Mark, shift: int) -> Mark:
        return replace(mark, start=mark.start + shift, end=mark.end + shift)

    inner = (
        replace(moved(mark, at), referents=tuple(owners.get(who, who) for who in mark.referents))
        for mark in sentence.marks
    )
    outer = (moved(mark, len(speech) - 1 if mark.start > at else 0) for mark in frame.marks)
    marks = tuple(sorted([*inner, *outer], key=lambda mark: mark.start))
    return Marked(frame.text.replace(_GAP, speech), marks, family=sentence.family)
