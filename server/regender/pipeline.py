"""A request's path on both sides of the model tier, shared by the server and the local rewriter."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from regender import __version__, answers
from regender.admission import Limits, admit, engine_of
from regender.analysis import Analysis
from regender.engine import Ask, Engine, EngineSettings, Question
from regender.engines import ENGINES, TAGGER, model_name, open_engine
from regender.languages import LANGUAGES
from regender.lazy import Lazy
from regender.logs import whereabouts
from regender.tagger.engine import Prepared, Tagger
from regender.tagger.folder import ModelFolder
from regender.targets import Targets, targets
from regender.text.protect import protect
from regender.text.view import View
from regender_client import Info, Item, LanguageInfo, RegenderError, Result, Variants

Answer = TypeVar("Answer")
Proposals = dict[str, list[bytes]]  # By model, one for each window.

_log = logging.getLogger(__name__)
_CONTEXT_LENGTH = 400  # Only the end of a long context is read.


@dataclass(slots=True)
class _Job:
    lang: str
    view: View
    model: str
    prepared: Prepared | None  # For a tagger.
    first: int  # Where its windows start, or its question stands, among those of its model.


@dataclass(slots=True)
class Work:
    items: Sequence[Item]
    jobs: list[_Job | RegenderError] = field(default_factory=list)
    windows: dict[str, list[bytes]] = field(default_factory=dict)  # For the taggers.
    questions: dict[str, list[Question]] = field(default_factory=dict)  # For the other engines.
    analyses: dict[str, list[Analysis | RegenderError]] = field(default_factory=dict)  # Theirs.


class Pipeline:
    def __init__(
        self, models: dict[str, ModelFolder], limits: Limits, engines: EngineSettings
    ) -> None:
        self.models = models
        self.limits = limits
        self._taggers: dict[str, Tagger] = {}
        self.engines: Lazy[str, Engine] = Lazy(lambda model: open_engine(model, engines))

    def tagger(self, lang: str) -> Tagger:
        if lang not in self._taggers:
            self._taggers[lang] = Tagger(self.models[lang])
        return self._taggers[lang]

    def info(self, backend: str) -> Info:
        languages = [
            LanguageInfo(
                lang,
                list(LANGUAGES[lang].roles),
                [name for name in ENGINES if lang in ENGINES[name]],
                folder.hash,
            )
            for lang, folder in self.models.items()
        ]
        limits = self.limits
        return Info(
            __version__, languages, limits.text_length, limits.items, limits.variants, backend
        )

    def prepare(self, items: Sequence[Item], needs_target: bool = True) -> Work:
        work = Work(items)
        for item in items:
            try:
                work.jobs.append(self._prepare(item, work, needs_target))
            except Exception as error:
                work.jobs.append(_explained(error))
        return work

    def _prepare(self, item: Item, work: Work, needs_target: bool) -> _Job:
        lang = admit(item, self.models, self.limits, needs_target)
        both, html = LANGUAGES[lang].both_genders, bool(item.markup)
        view = protect(item.text, both, html)
        engine, preset = engine_of(item, lang, needs_target) if item.engine else (TAGGER, "")
        model = model_name(engine, lang)
        if engine != TAGGER:
            questions = work.questions.setdefault(model, [])
            questions.append(Question(view.text, item, preset, not needs_target))
            return _Job(lang, view, model, None, len(questions) - 1)
        source = (
            protect(item.source[: self.limits.text_length], both, html).text if item.source else ""
        )
        context = protect(item.context[-_CONTEXT_LENGTH:], both, html).text if item.context else ""
        prepared = self.tagger(lang).prepare(view.text, source, context)
        first = len(work.windows.get(model, ()))
        if prepared.inputs:
            work.windows.setdefault(model, []).extend(prepared.inputs)
        return _Job(lang, view, model, prepared, first)

    def consult(self, work: Work, model: str, ask: Ask) -> None:
        """Has an optional engine analyse its texts, which takes as long as its model does."""
        questions = work.questions[model]
        try:
            work.analyses[model] = self.engines[model].analyse(questions, ask)
        except Exception as error:
            work.analyses[model] = [_explained(error)] * len(questions)

    def results(self, work: Work, proposals: Proposals) -> list[Result]:
        found = self._answer(work, proposals, answers.rewrite)
        return [
            each if isinstance(each, Result) else Result.failed(item, each)
            for item, each in zip(work.items, found, strict=True)
        ]

    def variants(self, work: Work, proposals: Proposals) -> list[Variants | RegenderError]:
        return self._answer(work, proposals, partial(answers.variants, limit=self.limits.variants))

    def _answer(
        self, work: Work, proposals: Proposals, make: Callable[[Item, Analysis, Targets], Answer]
    ) -> list[Answer | RegenderError]:
        found: list[Answer | RegenderError] = []
        for item, job in zip(work.items, work.jobs, strict=True):
            if isinstance(job, RegenderError):
                found.append(job)
                continue
            try:
                analysis = self._analyse(job, work, proposals)
                found.append(make(item, analysis, targets(analysis, item, LANGUAGES[job.lang])))
            except Exception as error:
                found.append(_explained(error))
        return found

    def _analyse(self, job: _Job, work: Work, proposals: Proposals) -> Analysis:
        if job.prepared:
            own = proposals.get(job.model, [])[job.first : job.first + len(job.prepared.inputs)]
            analysis = self._taggers[job.lang].analyse(job.prepared, own)
        else:
            found = work.analyses[job.model][job.first]
            if isinstance(found, RegenderError):
                raise found.with_traceback(None)
            analysis = found
        if analysis.referents:
            job.view.restore(analysis)
            _name_referents(analysis)
        return analysis


def _name_referents(analysis: Analysis) -> None:
    shown = {referent for slot in analysis.slots for referent in slot.referents}
    analysis.referents = [each for each in analysis.referents if each in shown or each.withheld]
    counts: Counter[str] = Counter()
    for referent in analysis.referents:
        referent.id = referent.role
        if referent.role in ("person", "thing"):
            counts[referent.role] += 1
            referent.id += str(counts[referent.role])


def _explained(error: Exception) -> RegenderError:
    """A bug fails only its own item. Its message may quote the text, so it is not passed on."""
    if isinstance(error, RegenderError):
        return error
    _log.error("an item failed with %s", whereabouts(error))
    return RegenderError(f"internal error ({type(error).__name__})")
