"""A request's path on both sides of the model tier, shared by the server and the local rewriter."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from regender import __version__, answers
from regender.admission import ENGINES, Limits, admit
from regender.analysis import Analysis
from regender.languages import LANGUAGES
from regender.logs import whereabouts
from regender.tagger.engine import Prepared, Tagger
from regender.tagger.folder import ModelFolder
from regender.targets import Targets, targets
from regender.text.protect import protect
from regender.text.view import View
from regender_client import Info, Item, LanguageInfo, RegenderError, Result, Variants

Answer = TypeVar("Answer")
Proposals = dict[str, list[bytes]]  # By language, one for each window.

_log = logging.getLogger(__name__)
_CONTEXT_LENGTH = 400  # Only the end of a long context is read.


@dataclass(slots=True)
class _Job:
    lang: str
    view: View
    prepared: Prepared
    first: int  # Where its windows start among those of its language.


@dataclass(slots=True)
class Work:
    items: Sequence[Item]
    jobs: list[_Job | RegenderError] = field(default_factory=list)
    windows: dict[str, list[bytes]] = field(default_factory=dict)  # For the model tier.


class Pipeline:
    def __init__(self, models: dict[str, ModelFolder], limits: Limits) -> None:
        self.models = models
        self.limits = limits
        self._taggers: dict[str, Tagger] = {}

    def tagger(self, lang: str) -> Tagger:
        if lang not in self._taggers:
            self._taggers[lang] = Tagger(self.models[lang])
        return self._taggers[lang]

    def info(self, backend: str) -> Info:
        languages = [
            LanguageInfo(lang, list(LANGUAGES[lang].roles), list(ENGINES), folder.hash)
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
        source = (
            protect(item.source[: self.limits.text_length], both, html).text if item.source else ""
        )
        context = protect(item.context[-_CONTEXT_LENGTH:], both, html).text if item.context else ""
        prepared = self.tagger(lang).prepare(view.text, source, context)
        first = len(work.windows.get(lang, ()))
        if prepared.inputs:
            work.windows.setdefault(lang, []).extend(prepared.inputs)
        return _Job(lang, view, prepared, first)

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
                analysis = self._analyse(job, proposals.get(job.lang, []))
                found.append(make(item, analysis, targets(analysis, item, LANGUAGES[job.lang])))
            except Exception as error:
                found.append(_explained(error))
        return found

    def _analyse(self, job: _Job, proposals: list[bytes]) -> Analysis:
        own = proposals[job.first : job.first + len(job.prepared.inputs)]
        analysis = self._taggers[job.lang].analyse(job.prepared, own)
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
