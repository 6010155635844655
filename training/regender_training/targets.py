"""Reads rows that give a sentence for all four pairs of speaker and addressee, as APGC does."""

from collections.abc import Mapping

from regender_training.marked import Mark, Marked

TARGETS = ("MM", "FM", "MF", "FF")


def from_targets(row: Mapping[str, str]) -> Marked:
    versions = [row[target].split() for target in TARGETS]
    if len({len(words) for words in versions}) > 1:
        raise ValueError("the four targets differ in their number of words")
    marks = []
    start = 0
    for mm, fm, mf, ff in zip(*versions, strict=True):
        end = start + len(mm)
        if mm != fm and mm != mf:
            marks.append(Mark(start, end, (mm, fm, mf, ff), ("I", "U")))
        elif mm != fm:
            marks.append(Mark(start, end, (mm, fm), ("I",)))
        elif mm != mf:
            marks.append(Mark(start, end, (mm, mf), ("U",)))
        start = end + 1
    return Marked(" ".join(versions[0]), tuple(marks))
