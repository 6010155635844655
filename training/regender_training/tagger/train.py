"""Trains one tagger: on labels, and on its teachers' answers if it has any."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random

import torch
from torch import Tensor

from regender.tagger.encoding import Encoder
from regender.tagger.scripts import FIRST_SCRIPT
from regender_training.loop import Loop, schedule
from regender_training.tagger.batches import Lesson, inputs, make_lessons
from regender_training.tagger.config import Config
from regender_training.tagger.corpus import Corpus
from regender_training.tagger.examples import Example, ScriptClasses, make_examples
from regender_training.tagger.losses import Answers, against_labels, against_teachers
from regender_training.tagger.network import Network
from regender_training.tagger.pretrained import Pretrained
from regender_training.tagger.resumed import network_of
from regender_training.tagger.taught import Taught
from regender_training.tagger.vocabulary import Vocabulary

_POLISH_RATE = 0.25
_FRESH = ("features", "spelling", "word", "output")  # The parts that start from nothing.
_FRESH_RATE = 1e-3
_LABELS_BESIDE_TEACHERS = 0.5  # Their weight.


def first_network(config: Config, vocabulary: Vocabulary) -> Network:
    torch.manual_seed(config.seed)
    if folder := config.base_folder():
        return network_of(folder)
    classes = FIRST_SCRIPT + len(vocabulary.scripts)
    return Pretrained(config.base).network(vocabulary.pieces, classes, config.layers)


class Run(Loop[Lesson]):
    def __init__(
        self,
        config: Config,
        corpus: Corpus,
        vocabulary: Vocabulary,
        checkpoint: Path,
        device: str,
        network: Network | None = None,
        teachers: Sequence[Network] = (),
        taught: Taught | None = None,
    ) -> None:
        self.config, self.corpus, self.vocabulary = config, corpus, vocabulary
        self.network = network or first_network(config, vocabulary)
        self.taught = taught
        self._teachers = teachers
        self._encoder = Encoder(corpus.language, vocabulary.pieces)
        self._classes = ScriptClasses(vocabulary.scripts)
        self._held_out = self.lessons(make_examples(corpus, None), config.batch_pieces)
        settings = asdict(config) | {"card": None, "threshold": None}
        identity = settings | {"scripts": vocabulary.scripts, "pieces": vocabulary.pieces.hex()}
        pace = (config.all_epochs, config.learning_rate, config.seed)
        super().__init__(self.network, checkpoint, device, *pace, identity)

    def lessons(self, examples: list[Example], budget: int, epoch: int = 0) -> list[Lesson]:
        rng = Random(f"{self.config.seed} {epoch}")
        return make_lessons(examples, self._encoder, self._classes, budget, rng)

    def batches(self, epoch: int) -> list[Lesson]:
        examples = make_examples(self.corpus, epoch)
        examples += self.taught.examples(epoch) if self.taught else []
        return self.lessons(examples, self.config.batch_pieces, epoch)

    def loss(self, batch: Lesson) -> Tensor:
        words = inputs(batch, self.config.word_dropout)
        with torch.no_grad():
            teachers = [Answers(each(words), each.columns, batch) for each in self._teachers]
        answers = Answers(self.network(words), self.network.columns, batch)
        loss, _ = against_labels(answers, batch)
        if teachers:
            loss = _LABELS_BESIDE_TEACHERS * loss + against_teachers(answers, teachers)
        return loss * 10 / self.config.batch_pieces

    @torch.no_grad()
    def blend_with_base(self) -> None:
        base = first_network(self.config, self.vocabulary).to(self.device)
        for ours, theirs in zip(self.network.parameters(), base.parameters(), strict=True):
            ours.lerp_(theirs, self.config.base_share)

    def pace(self, name: str) -> float:
        fresh = name.startswith(_FRESH) and not self.config.base_folder()
        return max(_FRESH_RATE / self.config.learning_rate, 1) if fresh else 1

    def rate(self, epoch: int, epoch_done: float) -> float:
        """The polishing epoch has a schedule of its own, and a lower one."""
        if epoch == self.config.epochs:
            return _POLISH_RATE * schedule(epoch_done)
        return schedule((epoch + epoch_done) / self.config.epochs)

    @torch.no_grad()
    def report(self) -> str:
        """Says how often a held-out word gets both its label and its other form right."""
        counts = torch.zeros(3, device=self.device)
        for lesson in self._held_out:
            answers = Answers(self.network(inputs(lesson)), self.network.columns, lesson)
            counts += against_labels(answers, lesson)[1]
        right, proposed, true = counts.tolist()
        return f"precision {right / max(proposed, 1):.1%}, recall {right / max(true, 1):.1%}"
