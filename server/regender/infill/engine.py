"""The infill engine's front: tags the texts, and runs each question's preset."""

from collections.abc import Sequence
from functools import cached_property, partial

from regender.analysis import Analysis
from regender.engine import Ask, EngineSettings, Question
from regender.engines import DEFAULT
from regender.infill import improved, paper, sentences
from regender.infill.checkpoint import Checkpoint
from regender.infill.grammars import GRAMMARS
from regender.infill.languagetool import LanguageTool
from regender.infill.lm import Vocabulary
from regender.infill.model import lm_name
from regender.infill.morphology import Morphology
from regender.infill.presets import PRESETS, Preset
from regender.infill.sentences import Sentence
from regender.infill.slots import Speller
from regender.languages import LANGUAGES
from regender_client import RegenderError

Answer = Analysis | RegenderError


class Infill:
    def __init__(self, lang: str, settings: EngineSettings) -> None:
        self._language = LANGUAGES[lang]
        self._grammar = GRAMMARS[lang]
        self._settings = settings
        library = self._grammar.library
        self.morphology = Morphology(library, lang, getattr(settings, f"{library}_dir"))
        checkpoint = Checkpoint(lm_name(lang, settings))
        self.vocabulary = Vocabulary(checkpoint)
        self.hash = checkpoint.hash

    @cached_property
    def _checker(self) -> LanguageTool:
        url, key_file = self._settings.languagetool_url, self._settings.languagetool_key_file
        return LanguageTool(url, key_file, self._language.code)

    def analyse(self, questions: Sequence[Question], ask: Ask) -> list[Answer]:
        by_preset: dict[Preset, list[int]] = {}
        for i, question in enumerate(questions):
            preset = PRESETS[self._language.code][question.preset or DEFAULT]
            by_preset.setdefault(preset, []).append(i)
        answers: dict[int, Answer] = {}
        for preset, places in by_preset.items():
            spellers = [Speller(questions[i].text, self._language) for i in places]
            found = (
                self._improved(spellers, ask)
                if preset.improved
                else self._paper(spellers, preset, ask)
            )
            answers.update(zip(places, found, strict=True))
        return [answers[i] for i in range(len(questions))]

    def read(self, texts: Sequence[Speller]) -> list[list[Sentence]]:
        """Returns each text's tagged sentences."""
        found = [sentences.read(each.text, self._language, self._grammar.parts) for each in texts]
        self.morphology.tag([sentence for text in found for sentence in text])
        return found

    def _improved(self, texts: list[Speller], ask: Ask) -> Sequence[Answer]:
        rules = partial(self._grammar.rules, self._language, self.morphology.knows)
        changes = [rules().changes(text) for text in self.read(texts)]
        score = partial(self.vocabulary.scores, ask=ask)
        improved.choose([change for text in changes for change in text], score)
        return [*map(improved.analysis, changes, texts)]

    def _paper(self, texts: list[Speller], preset: Preset, ask: Ask) -> Sequence[Answer]:
        try:
            checker = self._checker if preset.languagetool else None
        except RegenderError as error:
            return [error] * len(texts)
        drafts = [
            [paper.Draft(sentence, speller) for sentence in text]
            for text, speller in zip(self.read(texts), texts, strict=True)
        ]
        everyone = [draft for text in drafts for draft in text]
        paper.fill(everyone, preset, partial(self.vocabulary.top, ask=ask), self.morphology)
        if checker:
            paper.check(everyone, checker)
        return [*map(paper.analysis, drafts)]
