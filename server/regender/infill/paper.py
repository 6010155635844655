"""The paper's method, on many sentences at once: round n fills each one's nth gendered word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from regender.analysis import OTHER, Analysis, Referent, Slot
from regender.infill import filters
from regender.infill.languagetool import LanguageTool
from regender.infill.lm import Blank
from regender.infill.morphology import Morphology
from regender.infill.presets import Preset
from regender.infill.sentences import Sentence, Word
from regender.infill.slots import Speller
from regender_client import RegenderError

_FIRST_TAGGED = 4  # Candidates are tagged in growing lots, until one passes.


class Draft:
    """A sentence, as far as it has been filled."""

    def __init__(self, sentence: Sentence, speller: Speller) -> None:
        self._sentence = sentence
        self._speller = speller
        self.gendered = [word for word in sentence if word.gender and word.whole]
        self.words = [word.text for word in sentence]
        self.verdict: bool | RegenderError = True  # The grammar checker's.

    def having(self, word: Word, candidate: str) -> list[str]:
        return [*self.words[: word.index], candidate, *self.words[word.index + 1 :]]

    def slots(self) -> list[Slot]:
        """The paper knows no referents, so a sentence has one for each gender."""
        referents = {gender: Referent("person", gender) for gender in OTHER}
        changed = (word for word in self.gendered if self.words[word.index].lower() != word.low)
        slots = []
        for _, parts in groupby(changed, lambda word: word.span):
            forms = {word: self.words[word.index].lower() for word in parts}
            slots.append(self._speller.slot([forms], [referents[next(iter(forms)).gender]]))
        return slots

    def text(self) -> str:
        original, text, done = self._speller.text, "", self._sentence[0].span[0]
        for slot in self.slots():
            text += original[done : slot.start] + slot.form([OTHER[slot.genders[0]]])
            done = slot.end
        return text + original[done : self._sentence[-1].span[1]]


@dataclass(slots=True)
class _Search:
    draft: Draft
    word: Word
    candidates: list[str]


def fill(
    drafts: Sequence[Draft],
    preset: Preset,
    top: Callable[[list[Blank]], list[list[str]]],
    morphology: Morphology,
) -> None:
    for turn in zip_longest(*([(draft, word) for word in draft.gendered] for draft in drafts)):
        asked = []
        for draft, word in filter(None, turn):
            if form := filters.interchanged(preset, word):
                draft.words[word.index] = form
            else:
                asked.append((draft, word))
        searches = []
        found = top([Blank(draft.words, word.index) for draft, word in asked])
        for (draft, word), candidates in zip(asked, found, strict=True):
            candidates = filters.ranked(preset, word, candidates)
            if filters.needs_tags(preset, word):
                searches.append(_Search(draft, word, candidates))
            elif candidates:
                draft.words[word.index] = candidates[0]
        _search_by_tags(searches, morphology)


def _search_by_tags(searches: list[_Search], morphology: Morphology) -> None:
    lot = _FIRST_TAGGED
    while searches:
        trials = [(search, each) for search in searches for each in search.candidates[:lot]]
        tags = morphology.tags(search.draft.having(search.word, each) for search, each in trials)
        for (search, candidate), found in zip(trials, tags, strict=True):
            if search.candidates and filters.is_counterpart(search.word, found[search.word.index]):
                search.draft.words[search.word.index] = candidate
                search.candidates = []
        for search in searches:
            search.candidates = search.candidates[lot:]
        searches = [search for search in searches if search.candidates]
        lot *= 3


def check(drafts: Sequence[Draft], checker: LanguageTool) -> None:
    changed = [draft for draft in drafts if draft.slots()]
    verdicts = checker.check([draft.text() for draft in changed])
    for draft, verdict in zip(changed, verdicts, strict=True):
        draft.verdict = verdict


def analysis(drafts: Sequence[Draft]) -> Analysis | RegenderError:
    """A sentence in which the checker found an error stays as it was."""
    slots = []
    for draft in drafts:
        if isinstance(draft.verdict, RegenderError):
            return draft.verdict
        slots += draft.slots() if draft.verdict else []
    return Analysis(list(dict.fromkeys(slot.referents[0] for slot in slots)), slots)
