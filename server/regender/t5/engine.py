"""T5's part in the front: prompts, and from generated sentences back to slots.

A gender inflection shows which gender it gives, so under the targets FM and MF it also shows whose
it is. Under MM and FF, a sentence that changes is generated once more to learn that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from regender.analysis import OTHER, Analysis, Referent, Slot
from regender.engine import Ask, EngineSettings, Question
from regender.engines import UNFILTERED
from regender.languages import LANGUAGES
from regender.t5.align import Change, changes
from regender.t5.filter import Filter
from regender.t5.folder import SHIPPED, T5Folder
from regender.t5.prompt import END, Generated, Request, Word
from regender.tagger.referents import Gatherer, Mark, Reading
from regender.text import words as splitting
from regender.text.sentences import sentence_starts
from regender_client import RegenderError

_ROLES = ("speaker", "addressee")
_SPEAKER_ALONE = {"FF": "FM", "MM": "MF"}
_LONGEST = 96  # A longer sentence is cut, at this many pieces.


@dataclass(slots=True)
class _Part:
    """One sentence under one target."""

    words: range
    target: str
    changes: list[Change] | None = None  # None until it is generated, or if that ran away.
    speakers: "_Part | None" = None  # The same with the other addressee, under MM and FF.


@dataclass(slots=True)
class _Job:
    question: Question
    words: list[str]
    encoded: list[Word]
    parts: list[_Part] = field(default_factory=list)


class T5:
    def __init__(self, lang: str, settings: EngineSettings) -> None:
        folder = T5Folder.open(settings.t5_dir or SHIPPED)
        self.hash = folder.hash
        self._language = language = LANGUAGES[lang]
        self._pieces = pieces = folder.pieces()
        self._encode = lru_cache(1 << 16)(
            lambda word: pieces.word(language.plain(word[:64]) or splitting.OPAQUE)
        )
        self._filter = Filter(pieces, folder.inflections)
        self._gatherer = Gatherer(language, folder.threshold, lru_cache(1 << 14)(language.spell))

    def analyse(self, questions: Sequence[Question], ask: Ask) -> list[Analysis | RegenderError]:
        jobs = [*map(self._job, questions)]
        self._generate([(job, part) for job in jobs for part in job.parts], ask)
        again = []
        for job in jobs:
            for part in job.parts if job.question.preset != UNFILTERED else ():
                if part.changes and part.target in _SPEAKER_ALONE:
                    part.speakers = _Part(part.words, _SPEAKER_ALONE[part.target])
                    again.append((job, part.speakers))
        self._generate(again, ask)
        return [*map(self._analyse, jobs)]

    def _job(self, question: Question) -> _Job:
        words = splitting.split(question.text)
        job = _Job(question, words, [*map(self._encode, words)])
        for part in _sentences(words, job.encoded):
            if any(words[i][0].isalpha() for i in part):
                job.parts += [_Part(part, target) for target in _targets(question)]
        return job

    def _generate(self, asked: list[tuple[_Job, _Part]], ask: Ask) -> None:
        sentences = [job.encoded[part.words.start : part.words.stop] for job, part in asked]
        rows = []
        for (job, part), sentence in zip(asked, sentences, strict=True):
            draft = [piece for word in sentence for piece in word]
            request = Request(
                self._pieces.prompt(draft, part.target), draft, job.question.preset != UNFILTERED
            )
            rows.append(request.pack(len(self._pieces.before)))
        for (_, part), sentence, answer in zip(asked, sentences, ask(rows), strict=True):
            if (output := Generated.unpack(answer)).ids[-1] == END:
                part.changes = [*changes(sentence, part.words.start, output, self._pieces)]

    def _analyse(self, job: _Job) -> Analysis | RegenderError:
        if any(part.changes is None for part in job.parts):
            message = "the T5 model did not stop generating, so the text was left alone"
            return RegenderError(message, "RUNAWAY_GENERATION")
        found = [(change, part) for part in job.parts for change in part.changes or ()]
        text = job.question.text
        spans = splitting.locate(text, job.words) if found else []
        if job.question.preset == UNFILTERED:
            return _unfiltered(job, [change for change, _ in found], spans)
        marks = [mark for each in found if (mark := self._mark(job.words, *each))]
        marks.sort(key=lambda mark: (mark.word, _ROLES.index(mark.role)))
        analysis = self._gatherer.gather(Reading(text, job.words, 0, []), marks, spans)
        self._language.finish(text, analysis)
        return analysis

    def _mark(self, words: list[str], change: Change, part: _Part) -> Mark | None:
        """Drops any change but one word's gender inflection."""
        if change.end - change.start != 1 or len(change.words) != 1 or not change.words[0]:
            return None
        place, plain = change.start, self._language.plain(words[change.start])
        gender = self._filter.gender(plain, change.words[0])
        if not gender or gender not in part.target.lower():
            return None
        form = self._language.mend(words[place - 1] if place else "", plain, change.words[0])
        role = _ROLES[part.target.lower().index(gender)]
        if part.speakers and all(each.start != place for each in part.speakers.changes or ()):
            role = "addressee"
        return Mark(place, role, OTHER[gender], plain, form, change.chance, 1, 1, 0, 0)


def _targets(question: Question) -> list[str]:
    item = question.item
    if question.everything or item.flip or item.referents:
        return ["FM", "MF"]
    speaker = item.speaker or OTHER[str(item.addressee)]
    return [(speaker + (item.addressee or OTHER[speaker])).upper()]


def _sentences(words: list[str], encoded: list[Word]) -> Iterator[range]:
    for start, end in pairwise([0, *sentence_starts(words), len(words)]):
        size = 0
        for i in range(start, end):
            size += len(encoded[i])
            if size > _LONGEST:
                yield range(start, i)
                start, size = i, len(encoded[i])
        yield range(start, end)


def _unfiltered(job: _Job, found: list[Change], spans: list[splitting.Span]) -> Analysis:
    """Keeps all that the model wrote. Whose a change is, nobody knows, so it is given to both."""
    item, text = job.question.item, job.question.text
    present = [OTHER[str(gender)] for gender in (item.speaker, item.addressee)]
    both = [Referent(role, gender) for role, gender in zip(_ROLES, present, strict=True)]
    slots = []
    for change in found:
        new = " ".join(filter(None, change.words))
        if change.start < change.end:
            start, end = spans[change.start][0], spans[change.end - 1][1]
        elif change.start:
            start, end, new = spans[change.start - 1][1], spans[change.start - 1][1], " " + new
        else:
            start, end, new = spans[0][0], spans[0][0], new + " "
        forms = [new] * 4
        forms[(present[0] == "f") + 2 * (present[1] == "f")] = text[start:end]
        slots.append(Slot(start, end, forms, both, present))
    return Analysis(both if slots else [], slots)
