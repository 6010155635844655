"""The tagger's part in the front: before the model tier, and after it."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from regender.analysis import Analysis
from regender.languages import LANGUAGES
from regender.languages.lists import first_names
from regender.tagger import encoding, windows
from regender.tagger.encoding import ROW_BYTES, Encoder
from regender.tagger.folder import PIECES, ModelFolder
from regender.tagger.inflect import Inflector
from regender.tagger.labels import BEST_SCRIPTS, PROPOSAL_ROW, ROLES
from regender.tagger.referents import Gatherer, Mark, Reading
from regender.tagger.windows import Window
from regender.text import words as splitting

MARKED = 0.5  # A word is marked if that is at least this likely.
_SOURCE_MARGIN = 12
_LONGEST_MARK = 48

Proposal = tuple[Any, ...]  # The fields of `PROPOSAL`.


@dataclass(slots=True)
class Prepared:
    reading: Reading
    windows: list[Window]
    inputs: list[bytes]  # One for each window.


def _believed(proposals: list[Proposal]) -> list[Proposal]:
    """A doubtful word is taken for marked when it agrees with a marked neighbour."""
    sure = {(word, role, gender) for word, _, role, gender, p, *_ in proposals if p >= MARKED}
    if len(sure) == len(proposals):
        return proposals
    words = {word for word, *_ in sure}
    return [
        each
        for each in proposals
        if each[4] >= MARKED
        or (each[0] not in words and any((each[0] + step, *each[2:4]) in sure for step in (-1, 1)))
    ]


class Tagger:
    def __init__(self, folder: ModelFolder) -> None:
        self.language = language = LANGUAGES[folder.lang]
        self._encoder = Encoder(language, folder.read(PIECES))
        self._inflector = Inflector(folder.scripts, folder.forms())
        self._gatherer = Gatherer(language, folder.threshold, lru_cache(1 << 14)(language.spell))

    def prepare(self, text: str, source: str = "", context: str = "") -> Prepared:
        words = splitting.split(text)
        before = splitting.split(context) if context else []
        reading = Reading(
            text, before + words, len(before), splitting.split(source) if source else []
        )
        if not any(map(str.isalpha, text)):
            return Prepared(reading, [], [])
        encoded = self._encoder.words(reading.words)
        english = self._encoder.source(reading.source)
        if not before and sum(map(len, encoded)) <= windows.SHORT * ROW_BYTES:
            everything = range(len(words))
            return Prepared(
                reading, [Window(everything, everything)], [encoding.window(encoded, english)]
            )
        parts = list(windows.split(reading.words, encoded, reading.first))
        inputs = []
        for part in parts:
            # A translation keeps roughly to the order of its source.
            low, high = (
                (i - reading.first) * len(english) // len(words)
                for i in (part.own.start, part.own.stop)
            )
            hint = english[max(0, low - _SOURCE_MARGIN) : high + _SOURCE_MARGIN]
            inputs.append(encoding.window([encoded[i] for i in part.words], hint))
        return Prepared(reading, parts, inputs)

    def analyse(self, prepared: Prepared, answers: list[bytes]) -> Analysis:
        reading = prepared.reading
        marks = []
        for window, answer in zip(prepared.windows, answers, strict=True):
            for proposal in _believed(list(PROPOSAL_ROW.iter_unpack(answer))):
                if mark := self._mark(reading, window, proposal):
                    marks.append(mark)
        analysis = Analysis([], [])
        if marks:
            spans = splitting.locate(reading.text, reading.words[reading.first :])
            analysis = self._gatherer.gather(reading, marks, spans)
        self.language.finish(reading.text, analysis)
        return analysis

    def _mark(self, reading: Reading, window: Window, proposal: Proposal) -> Mark | None:
        place, pointer, role_number, feminine, marked, in_role, fixed = proposal[:7]
        index = window.words[place - 1]
        word = reading.words[index]
        plain = self.language.plain(word)
        role = ROLES[role_number]
        served = role in self.language.roles or "group" in self.language.roles
        if index not in window.own or not served:
            return None
        if not plain.isalpha() or len(word) > _LONGEST_MARK:
            return None
        gender, lower = "mf"[feminine], plain.lower()
        opens = index == reading.first or not reading.words[index - 1].isalnum()
        if plain in first_names() and (role == "person" or not opens):
            form, sureness = lower, 1.0
        else:
            classes, scores = proposal[7:-BEST_SCRIPTS], proposal[-BEST_SCRIPTS:]
            previous = reading.words[index - 1] if index else ""
            mend = partial(self.language.mend, previous, lower)
            form, sureness = self._inflector.choose(lower, gender, classes, scores, mend)
            if sure_role := self.language.sure_role(previous, lower, form):
                role, in_role = sure_role, marked
        mention = window.words[pointer - 1] if pointer else -1 - window.own.start
        return Mark(
            index, role, gender, lower, form, marked, in_role / marked, sureness, mention, fixed
        )
