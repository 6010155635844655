"""Makes new sentences by swapping words for others that inflect alike."""

import re
from dataclasses import replace
from random import Random

from regender.languages.lists import first_names
from regender_training.data.grammar import Forms, Grammar
from regender_training.marked import Marked

_WORD = re.compile(r"\w+")


def _index(classes: list[list[Forms]]) -> dict[Forms, list[Forms]]:
    """Leaves out the words that are in two classes."""
    found: dict[Forms, list[list[Forms]]] = {}
    for members in classes:
        for forms in dict.fromkeys(members):
            found.setdefault(forms, []).append(members)
    return {forms: each[0] for forms, each in found.items() if len(each) == 1}


def _like(old: str, new: str) -> str:
    return new.capitalize() if old[0].isupper() else new


class Swapper:
    def __init__(self, grammar: Grammar, rng: Random) -> None:
        self._rng = rng
        self._marked = {"mention": _index(grammar.nouns), "": _index(grammar.modifiers)}
        self._unmarked = _index(grammar.unmarked)
        self._names = {g: [n for n, each in first_names().items() if each == g] for g in "mf"}

    def with_names(self, sentence: Marked) -> Marked:
        """Gives each first name a counterpart, so that it agrees with either gender."""
        marks = []
        for mark in sentence.marks:
            gender = first_names().get(mark.forms[0]) if mark.kind == "name" else None
            if gender and len(mark.forms) == 1:
                names = {g: self._rng.choice(each) for g, each in self._names.items()}
                names[gender] = mark.forms[0]
                mark = replace(mark, forms=(names["m"], names["f"]))
            marks.append(mark)
        return replace(sentence, marks=tuple(marks))

    def swap(self, sentence: Marked) -> Marked:
        """Unmarked words are swapped too, or the model would take any rare word for a person."""
        rng = self._rng
        text, marks, done = "", [], 0
        for mark in sentence.marks:
            text += _WORD.sub(self._swap_unmarked, sentence.text[done : mark.start])
            forms = mark.forms
            if mark.kind == "name":
                if len(forms) == 2:
                    forms = (rng.choice(self._names["m"]), rng.choice(self._names["f"]))
            elif options := self._marked[mark.kind].get(tuple(map(str.lower, forms))):
                if rng.random() < (0.7 if mark.kind else 0.5):
                    forms = tuple(_like(forms[0], form) for form in rng.choice(options))
            marks.append(replace(mark, start=len(text), end=len(text) + len(forms[0]), forms=forms))
            text += forms[0]
            done = mark.end
        text += _WORD.sub(self._swap_unmarked, sentence.text[done:])
        return Marked(text, tuple(marks), family=sentence.family)

    def _swap_unmarked(self, word: re.Match[str]) -> str:
        options = self._unmarked.get((word[0],))
        return self._rng.choice(options)[0] if options and self._rng.random() < 0.3 else word[0]
