"""One stage of a T5's training."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from regender.tagger.encoding import Ints
from regender_training.loop import Loop, by_length, to_device
from regender_training.t5.config import Config, Stage
from regender_training.t5.pairs import Pair

Batch = tuple[Ints, Ints]
Pairs = Callable[[int | None], Iterable[Pair]]  # Of an epoch, or the held-out ones.

_LONGEST = 128
_NO_LOSS = -100
# T5's weights start at very different sizes, which its own optimiser allows for and Adam does not.
_PACES = {"shared": 16, "relative_attention_bias": 32, "q": 0.25}


class Training(Loop[Batch]):
    decay = 0.01

    def __init__(
        self, model: Any, config: Config, stage: Stage, pairs: Pairs, checkpoint: Path, device: str
    ) -> None:
        self._model, self._pairs, self._budget = model, pairs, stage.batch_pieces
        self._paces = _PACES if config.pretrain else {}
        self._held_out = self._packed(pairs(None), Random(0))
        identity = asdict(config) | {"card": None, "threshold": None}
        pace = (stage.epochs, stage.learning_rate, config.seed)
        super().__init__(model, checkpoint, device, *pace, identity)

    def pace(self, name: str) -> float:
        return self._paces.get(name.split(".")[-2], 1)

    def batches(self, epoch: int) -> list[Batch]:
        return self._packed(self._pairs(epoch), Random(epoch))

    def _packed(self, pairs: Iterable[Pair], rng: Random) -> list[Batch]:
        kept = [pair for pair in pairs if len(pair[0]) <= _LONGEST]
        return [
            (_padded([pair[0] for pair in each], 0), _padded([pair[1] for pair in each], _NO_LOSS))
            for each in by_length(kept, lambda pair: len(pair[0]), self._budget, rng)
        ]

    def _output(self, batch: Batch) -> tuple[Any, Tensor]:
        ids, labels = (to_device(each, self._model.device) for each in batch)
        return self._model(ids, ids > 0, labels=labels, use_cache=False), labels

    def loss(self, batch: Batch) -> Tensor:
        loss: Tensor = self._output(batch)[0].loss
        return loss * (batch[0].size / self._budget)

    def report(self) -> str:
        right, losses = [], []
        for output, labels in map(self._output, self._held_out):
            right.append(((output.logits.argmax(-1) == labels) | (labels == _NO_LOSS)).all(1))
            losses.append(output.loss.expand(len(labels)))
        if not right:
            return "nothing is held out"
        loss, share = (torch.cat(each).float().mean() for each in (losses, right))
        return f"held-out loss {loss:.4f}, outputs wholly right {share:.1%}"


def _padded(rows: list[list[int]], pad: int) -> Ints:
    width = max(map(len, rows))
    return np.array([row + [pad] * (width - len(row)) for row in rows])
