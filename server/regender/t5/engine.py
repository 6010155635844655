"""T5's part in the front: prompts, and from generated sentences back to slots.

A gender inflection shows which gender it gives. So under the targets FM and MF it also shows whose
it is, and those two serve every request.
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
from regender.t5.folder import PIECES, SHIPPED, T5Folder
from regender.t5.prompt import END, Generated, Pieces, Request, Word
from regender.tagger import scripts
from regender.tagger.referents import Gatherer, Mark, Reading
from regender.text import words as splitting
from regender.text.sentences import sentence_starts
from regender_client import RegenderError

_ROLES = ("speaker", "addressee")
_LONGEST = 96  # A longer sentence is cut, at this many pieces.


@dataclass(slots=True)
class _Job:
    question: Question
    words: list[str]
    encoded: list[Word]
    parts: list[tuple[range, str]] = field(default_factory=list)  # Words, and their target.


class T5:
    def __init__(self, lang: str, settings: EngineSettings) -> None:
        folder = T5Folder.open(settings.t5_dir or SHIPPED)
        self.hash = folder.hash
        self._language = language = LANGUAGES[lang]
        self._inflections = folder.inflections
        self._pieces = pieces = Pieces((folder.path / PIECES).read_bytes())
        self._encode = lru_cache(1 << 16)(
            lambda word: pieces.word(language.plain(word[:64]) or splitting.OPAQUE)
        )
        self._gender = lru_cache(1 << 14)(self._gender_given)
        self._gatherer = Gatherer(language, folder.threshold, lru_cache(1 << 14)(language.spell))

    def analyse(self, questions: Sequence[Question], ask: Ask) -> list[Analysis | RegenderError]:
        jobs = [*map(self._job, questions)]
        answers = iter(ask([self._row(job, *part) for job in jobs for part in job.parts]))
        return [self._analyse(job, [next(answers) for _ in job.parts]) for job in jobs]

    def _job(self, question: Question) -> _Job:
        words = splitting.split(question.text)
        job = _Job(question, words, [*map(self._encode, words)])
        for part in _sentences(words, job.encoded):
            if any(words[i][0].isalpha() for i in part):
                job.parts += [(part, target) for target in _targets(question)]
        return job

    def _row(self, job: _Job, part: range, target: str) -> bytes:
        sentence = [piece for i in part for piece in job.encoded[i]]
        request = Request(self._pieces.prompt(sentence, target), sentence)
        return request.pack(len(self._pieces.before))

    def _analyse(self, job: _Job, answers: list[bytes]) -> Analysis | RegenderError:
        found = []
        for (part, target), answer in zip(job.parts, answers, strict=True):
            output = Generated.unpack(answer)
            if output.ids[-1] != END:
                message = "the T5 model did not stop generating, so the text was left alone"
                return RegenderError(message, "RUNAWAY_GENERATION")
            for each in changes(job.encoded[part.start : part.stop], output, self._pieces):
                start, end = part.start + each.start, part.start + each.end
                found.append((each._replace(start=start, end=end), target))
        text = job.question.text
        spans = splitting.locate(text, job.words) if found else []
        if job.question.preset == UNFILTERED:
            return _unfiltered(job, found, spans)
        marks = [mark for each in found if (mark := self._mark(job.words, *each))]
        marks.sort(key=lambda mark: (mark.word, _ROLES.index(mark.role)))
        analysis = self._gatherer.gather(Reading(text, job.words, 0, []), marks, spans)
        self._language.finish(text, analysis)
        return analysis

    def _mark(self, words: list[str], change: Change, target: str) -> Mark | None:
        """Drops any change but one word's gender inflection."""
        if change.end - change.start != 1 or len(change.words) != 1 or not change.words[0]:
            return None
        place, plain = change.start, self._language.plain(words[change.start])
        if not (gender := self._gender(plain, change.words[0])):
            return None
        form = self._language.mend(words[place - 1] if place else "", plain, change.words[0])
        role = _ROLES[target.lower().index(gender)]
        return Mark(place, role, OTHER[gender], plain, form, change.chance, 1, 1, 0, 0)

    def _gender_given(self, word: str, form: str) -> str | None:
        if not (word + form).isalpha():
            return None
        known = filter(None, map(self._inflections.get, scripts.derive(word, form)))
        return next(known, None)


def _targets(question: Question) -> list[str]:
    item = question.item
    if question.preset == UNFILTERED:
        return [f"{item.speaker}{item.addressee}".upper()]
    everything = question.everything or item.flip or item.referents
    needed = {
        "FM": item.speaker == "f" or item.addressee == "m",
        "MF": item.speaker == "m" or item.addressee == "f",
    }
    return [target for target in needed if everything or needed[target]]


def _sentences(words: list[str], encoded: list[Word]) -> Iterator[range]:
    for start, end in pairwise([0, *sentence_starts(words), len(words)]):
        size = 0
        for i in range(start, end):
            size += len(encoded[i])
            if size > _LONGEST:
                yield range(start, i)
                start, size = i, len(encoded[i])
        yield range(start, end)


def _unfiltered(
    job: _Job, found: list[tuple[Change, str]], spans: list[splitting.Span]
) -> Analysis:
    """Keeps all that the model wrote. Whose a change is, nobody knows, so it is given to both."""
    item, text = job.question.item, job.question.text
    present = [OTHER[str(gender)] for gender in (item.speaker, item.addressee)]
    both = [Referent(role, gender) for role, gender in zip(_ROLES, present, strict=True)]
    slots = []
    for change, _ in found:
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
