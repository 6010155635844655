"""The text as an engine reads it, with protected spans replaced, and the way back."""

from bisect import bisect_left, bisect_right
from os.path import commonprefix
from typing import NamedTuple

from regender.analysis import Analysis, Slot
from regender.text.words import OPAQUE


class Cover(NamedTuple):
    """A span of the original that is never edited, and what is read in its place."""

    start: int
    end: int
    text: str
    letter: bool = False  # It spells part of a word, as an entity does.


class View:
    def __init__(self, original: str, covers: list[Cover]) -> None:
        self.text = original
        self._covers = covers
        self._starts: list[int] = []  # Where each cover stands in `text`.
        self._ends: list[int] = []
        if covers:
            parts, done, length = [], 0, 0
            for cover in covers:
                parts += [original[done : cover.start], cover.text]
                self._starts.append(length + cover.start - done)
                length = self._starts[-1] + len(cover.text)
                self._ends.append(length)
                done = cover.end
            self.text = "".join(parts) + original[done:]

    def restore(self, analysis: Analysis) -> None:
        """Moves the slots to the original. A referent that needs a covered span is withheld."""
        if self._covers:
            analysis.slots = [slot for slot in analysis.slots if self._move(slot)]

    def _inside(self, slot: Slot) -> range:
        return range(bisect_right(self._ends, slot.start), bisect_left(self._starts, slot.end))

    def _move(self, slot: Slot) -> bool:
        inside = self._inside(slot)
        if any(self._covers[i].text.strip() and not self._covers[i].letter for i in inside):
            return False
        # Before a placeholder, a word that only gains letters may be a stem: "Bienvenid{ending}".
        present = slot.form(slot.genders)
        stem = any(form != present and form.startswith(present) for form in slot.forms)
        blocked = stem and self.text.startswith(OPAQUE, slot.end)
        if inside:
            _shrink(slot)
            inside = self._inside(slot)
        if inside or blocked:
            for referent in slot.referents:
                referent.withheld = "protected"
            return False
        # An insertion goes before the tags at its place, so that it stays with its word.
        before = bisect_left(self._starts, slot.start) if slot.start == slot.end else inside.start
        shift = self._covers[before - 1].end - self._ends[before - 1] if before else 0
        slot.start += shift
        slot.end += shift
        return True


def _shrink(slot: Slot) -> None:
    """Leaves out the letters that all the forms share."""
    head = len(commonprefix(slot.forms))
    tail = len(commonprefix([form[head:][::-1] for form in slot.forms]))
    slot.forms = [form[head : len(form) - tail] for form in slot.forms]
    slot.start += head
    slot.end -= tail
