"""Gathers the marked words into referents and slots."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from regender.analysis import Analysis, Referent, Slot
from regender.languages import Language
from regender.languages.lists import english_genders
from regender.tagger.inflect import combine
from regender.text.words import Span

VOUCH = 0.5  # A less likely form is not written.
_CLEAR_ROLE = 0.6  # Only below this does doubt about the role count against a referent.
_SEPARATE = ("person", "thing")  # The roles that a text can have several of.


@dataclass(slots=True)
class Mark:
    """One word's dependence on one referent."""

    word: int
    role: str
    gender: str
    plain: str  # The word in plain lower case.
    form: str  # Its spelling for the other gender, which may be the same.
    confidence: float  # That the word marks anyone.
    role_confidence: float  # That its role is this one, if it does.
    form_confidence: float
    mention: int  # A word, or a negative number that the window's other such marks share.
    source_fixed: float


@dataclass(slots=True)
class Reading:
    """The words of the caller's context and then those of the text, which start at `first`."""

    text: str
    words: list[str]
    first: int
    source: list[str]


class Gatherer:
    def __init__(
        self, language: Language, threshold: float, spell: Callable[[str, str, str], str]
    ) -> None:
        self._language = language
        self._threshold = threshold
        self._spell = spell

    def gather(self, reading: Reading, marks: list[Mark], spans: list[Span]) -> Analysis:
        roots = _roots(marks)
        changing: dict[tuple[str, int, str], list[Mark]] = {}
        steady: dict[tuple[str, int], list[Mark]] = {}
        for mark in marks:
            root = roots.get(mark.mention, mark.mention) if mark.role in _SEPARATE else 0
            if mark.word < reading.first or (
                mark.form == mark.plain and mark.form_confidence >= VOUCH
            ):
                steady.setdefault((mark.role, root), []).append(mark)
            else:
                gender = mark.gender if mark.role in _SEPARATE else ""
                changing.setdefault((mark.role, root, gender), []).append(mark)

        referents = []
        owners: dict[int, Referent] = {}
        for (role, root, gender), own in changing.items():
            others = steady.get((role, root), [])
            referent = self._referent(reading, own, others)
            if role == "person" and root >= 0:
                referent.word = reading.words[root]
                referent.words.append(referent.word)
                shared = (role, root, "f" if gender == "m" else "m") in changing
                # A word that changes is no name, whatever it looks like.
                names = {root, *(m.word for m in others)} - {m.word for m in own}
                self._fix_by_name(reading, referent, names, shared)
            referents.append(referent)
            owners |= {id(mark): referent for mark in own}

        style = self._language.style(reading.text) if referents else ""
        slots = []
        for word, group in groupby((m for m in marks if id(m) in owners), lambda m: m.word):
            own = list(group)
            if len(own) == 2 and owners[id(own[0])] is owners[id(own[1])]:
                del own[1]
            span = spans[word - reading.first]
            people = [owners[id(mark)] for mark in own]
            if slot := self._slot(reading.words[word], span, own, people, style):
                slots.append(slot)
            else:
                for referent in people:
                    referent.withheld = "unknown_form"
        return Analysis(referents, slots)

    def _referent(self, reading: Reading, own: list[Mark], others: list[Mark]) -> Referent:
        feminine = sum(mark.confidence * (1 if mark.gender == "f" else -1) for mark in own) > 0
        confidence = _confidence(own)
        referent = Referent(own[0].role, "f" if feminine else "m", confidence=confidence)
        referent.words = [reading.words[mark.word] for mark in own + others]
        referent.words += [mark.form for mark in own]
        if confidence < self._threshold:
            referent.withheld = "low_confidence"
        if reading.source and referent.role == "person":
            fixed = sum(mark.source_fixed for mark in own + others) / len(own + others)
            if fixed > 0.5 and referent.gender in english_genders(reading.source):
                referent.fixed_by = "source"
        return referent

    def _fix_by_name(
        self, reading: Reading, referent: Referent, words: set[int], shared: bool
    ) -> None:
        for word in words:
            gender = self._language.name_gender(reading.words[word])
            if gender and (gender == referent.gender or not shared):
                referent.fixed_by = "name"

    def _slot(
        self, word: str, span: Span, marks: list[Mark], people: list[Referent], style: str
    ) -> Slot | None:
        if any(mark.form_confidence < VOUCH for mark in marks):
            return None
        forms = [word, *(self._spell(word, mark.form, style) for mark in marks)]
        if len(marks) == 2:
            both = combine(marks[0].plain, marks[0].form, marks[1].form)
            if not both:
                return None
            forms.append(self._spell(word, both, style))
        present = sum((mark.gender == "f") << i for i, mark in enumerate(marks))
        forms = [forms[choice ^ present] for choice in range(len(forms))]
        confidence = min(mark.confidence * mark.form_confidence for mark in marks)
        return Slot(*span, forms, people, [mark.gender for mark in marks], confidence)


def _confidence(marks: list[Mark]) -> float:
    """One sure word speaks for its doubtful fellows, but only halfway."""
    each = [mark.confidence * mark.form_confidence for mark in marks]
    confidence = (max(each) + sum(each) / len(each)) / 2
    role = sum(mark.role_confidence for mark in marks) / len(marks)
    return confidence if role >= _CLEAR_ROLE else confidence * role


def _roots(marks: list[Mark]) -> dict[int, int]:
    """Follows the pointers back to each person's first mention."""
    roots: dict[int, int] = {}
    for mark in marks:
        if mark.role == "person" and 0 <= mark.mention < mark.word:
            roots[mark.word] = roots.get(mark.mention, mark.mention)
        else:
            roots.pop(mark.word, None)
    return roots
