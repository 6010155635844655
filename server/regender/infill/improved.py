"""The default preset: rules propose inflected candidates, and the masked LM chooses among them."""

from collections.abc import Callable, Sequence
from itertools import groupby

from regender.analysis import Analysis
from regender.infill.lm import Blank
from regender.infill.rules import Change
from regender.infill.sentences import Word
from regender.infill.slots import Speller
from regender.tagger.inflect import combine

Score = Callable[[list[tuple[Blank, list[str]]]], list[list[float]]]

_RANK_COST = 4.0  # In log-probability. An LM favours a common look-alike, so it must be sure.


def choose(changes: Sequence[Change], score: Score) -> None:
    """Leaves each change one form. It is scored with the rest of its sentence already flipped."""
    flipped = {c.word: c.forms[0] for c in changes if c.forms and not c.referent.fixed_by}
    undecided = [each for each in changes if len(each.forms) > 1]
    choices = []
    for change in undecided:
        words = [_cased(word, flipped.get(word, word.text)) for word in change.word.sentence]
        forms = [_cased(change.word, form) for form in change.forms]
        choices.append((Blank(words, change.word.index), forms))
    for change, scores in zip(undecided, score(choices), strict=True):
        weighed = [score - _RANK_COST * rank for rank, score in enumerate(scores)]
        change.forms = [change.forms[weighed.index(max(weighed))]]


def _cased(word: Word, form: str) -> str:
    return form.capitalize() if word.text.istitle() else form


def analysis(changes: Sequence[Change], speller: Speller) -> Analysis:
    changes = sorted(changes, key=lambda each: (each.word.span, each.word.index))
    slots = []
    for word, group in groupby((c for c in changes if c.forms), lambda each: each.word):
        own = list(group)
        forms = [each.forms[0] for each in own]
        if len(own) == 2:  # A possessive: it shows its owner, and agrees with its noun.
            forms.append(combine(word.low, *forms) or word.low)
        flips = [{word: form} for form in forms]
        slots.append(speller.slot(flips, [each.referent for each in own]))
    found = Analysis(list(dict.fromkeys(each.referent for each in changes)), slots)
    speller.language.finish(speller.text, found)
    return found
