"""Accustoms a published encoder to the language, by having it guess hidden word pieces."""

from dataclasses import asdict, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from regender.tagger import encoding
from regender_training.loop import Loop, to_device
from regender_training.tagger.batches import Lesson, make_lessons
from regender_training.tagger.config import Config
from regender_training.tagger.corpus import Corpus
from regender_training.tagger.examples import ScriptClasses, make_examples
from regender_training.tagger.pretrained import Pretrained
from regender_training.tagger.taught import Taught
from regender_training.tagger.train import first_network
from regender_training.tagger.vocabulary import Vocabulary

_HIDDEN = 0.2
_BATCH_PIECES = 16384
_LEARNING_RATE = 2e-4


class Adaptation(Loop[Lesson]):
    def __init__(
        self,
        config: Config,
        corpus: Corpus,
        taught: Taught,
        vocabulary: Vocabulary,
        checkpoint: Path,
        device: str,
    ) -> None:
        self.network = first_network(config, vocabulary)
        self._head = Pretrained(config.base).guesser(vocabulary.pieces)
        self._head[-1].weight = self.network.pieces.weight
        self._corpus, self._taught = corpus, taught
        self._encoder = encoding.Encoder(corpus.language, vocabulary.pieces)
        self._losses: list[Tensor] = []
        identity = asdict(config) | {"card": None, "threshold": None}
        both = nn.ModuleList([self.network, self._head])
        pace = (config.adapt_epochs, _LEARNING_RATE, config.seed)
        super().__init__(both, checkpoint, device, *pace, identity)

    def batches(self, epoch: int) -> list[Lesson]:
        labelled = make_examples(self._corpus, epoch % 2)
        examples = [replace(each, targets=None) for each in labelled[epoch // 2 % 2 :: 2]]
        examples += self._taught.examples(epoch, varied=False)
        rng = Random(epoch)
        return make_lessons(examples, self._encoder, ScriptClasses([]), _BATCH_PIECES, rng)

    def loss(self, batch: Lesson) -> Tensor:
        words = encoding.unpack(batch.windows)
        hidden = np.flatnonzero(torch.rand(len(words.pieces)).numpy() < _HIDDEN)
        right = words.pieces[hidden]
        words.pieces[hidden] = encoding.UNKNOWN_PIECE
        # A word's spelling features would give its hidden piece away.
        owners = np.searchsorted(words.first, np.arange(len(words.pieces)), "right")
        words.features[np.isin(owners, owners[hidden])] = 0
        pieces, _ = self.network.read(words)
        scores = self._head(pieces[to_device(hidden, pieces.device)])
        right_ones = to_device(right, pieces.device)
        loss = nn.functional.cross_entropy(scores, right_ones, reduction="sum") / _BATCH_PIECES
        self._losses.append(loss.detach() * _BATCH_PIECES / max(len(hidden), 1))
        return loss / _HIDDEN

    def report(self) -> str:
        losses, self._losses = self._losses, []
        return f"loss {sum(losses) / max(len(losses), 1):.2f}"
