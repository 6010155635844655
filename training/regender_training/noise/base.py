"""Variation that suits every language."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from regender.text.words import OPAQUE
from regender_training.marked import Mark, Marked

_HIDEABLE = re.compile(r"\b\d+\b|(?<=[\w,] )[A-ZÁÉŠČŽ]\w+")


def respell(sentence: Marked, change: Callable[[str], str]) -> Marked:
    """Applies `change` to the text between the marks and to every form."""
    text, marks, done = "", [], 0
    for mark in sentence.marks:
        text += change(sentence.text[done : mark.start])
        word = change(sentence.text[mark.start : mark.end])
        forms = tuple(map(change, mark.forms))
        marks.append(replace(mark, start=len(text), end=len(text) + len(word), forms=forms))
        text += word
        done = mark.end
    return replace(sentence, text=text + change(sentence.text[done:]), marks=tuple(marks))


def join(first: Marked, second: Marked, gap: str = " ") -> Marked:
    """Makes one text of two. They share the speaker and the addressee, and nobody else."""
    shift = len(first.text) + len(gap)

    def moved(mark: Mark) -> Mark:
        referents = tuple(who if who in "IUWY?" else f"{who}{shift}" for who in mark.referents)
        return replace(mark, start=mark.start + shift, end=mark.end + shift, referents=referents)

    return Marked(first.text + gap + second.text, first.marks + tuple(map(moved, second.marks)))


def _with_placeholder(sentence: Marked, rng: Random) -> Marked:
    """Hides a name or a number, or else adds an emoji or a link at either end."""
    marked = {mark.start for mark in sentence.marks}
    hideable = [each[0] for each in _HIDEABLE.finditer(sentence.text) if each.start() not in marked]
    if hideable:
        hidden = re.compile(rf"\b{rng.choice(hideable)}\b")
        if not any(hidden.search(form) for mark in sentence.marks for form in mark.forms):
            return respell(sentence, lambda text: hidden.sub(OPAQUE, text))
    if rng.random() < 0.6:
        return replace(sentence, text=f"{sentence.text} {OPAQUE}")
    marks = tuple(replace(mark, start=mark.start + 2, end=mark.end + 2) for mark in sentence.marks)
    return replace(sentence, text=f"{OPAQUE} {sentence.text}", marks=marks)


class Noise:
    def vary(self, sentence: Marked, rng: Random) -> Marked:
        """Returns the sentence as the model will see it this time: as people send text."""
        if rng.random() < 0.06:
            sentence = _with_placeholder(sentence, rng)
        if rng.random() < 0.1:
            sentence = replace(sentence, text=sentence.text.rstrip(".!?؟ "))
        case = rng.random()
        if case < 0.06:
            sentence = respell(sentence, str.lower if case < 0.04 else str.upper)
        return sentence

    def counterpart(self, word: str, form: str, gender: str) -> str:
        """Returns the spelling to learn for `form`, which is `word` put in `gender`."""
        return form

    def last_word(self, form: str) -> str:
        """Returns what the last word of a mark of several words becomes."""
        return form.split()[-1]
