"""Packs examples into batches and scores the network's answers against them."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor

from regender.tagger import encoding
from regender.tagger.encoding import ROW_BYTES, Batch, Encoder
from regender.tagger.labels import LABELS, MARKS, POINTER_SIZE, REACH
from regender_training.tagger.examples import Example, ScriptClasses, Target
from regender_training.tagger.network import Network


@dataclass(slots=True)
class Row:
    window: bytes
    words: int
    targets: list[Target]


def make_batches(
    examples: Iterable[Example], encoder: Encoder, budget: int, rng: Random
) -> list[list[Row]]:
    """Returns batches of windows of like length, in random order."""
    rows = []
    for example in examples:
        window = encoding.window(encoder.words(example.words), encoder.source(example.source))
        if len(window) < encoding.POSITIONS * ROW_BYTES:
            rows.append(Row(window, len(example.words) + 1, example.targets))
    rng.shuffle(rows)
    rows.sort(key=lambda row: len(row.window))
    batches: list[list[Row]] = []
    for row in rows:
        if not batches or (len(batches[-1]) + 1) * len(row.window) > budget * ROW_BYTES:
            batches.append([])
        batches[-1].append(row)
    rng.shuffle(batches)
    return batches


def inputs(rows: list[Row], word_dropout: float = 0.0) -> Batch:
    """Hides some pieces and some spelling features, so that the model leans on neither."""
    batch = encoding.unpack([row.window for row in rows])
    hidden = torch.rand(len(batch.pieces), 2).numpy()
    batch.pieces[hidden[:, 0] < word_dropout] = encoding.UNKNOWN_PIECE
    batch.features[hidden[:, 1] < 8 * word_dropout, 0] = 0
    return batch


def score(
    network: Network, batch: Batch, rows: list[Row], classes: ScriptClasses
) -> tuple[Tensor, Tensor]:
    """Returns the summed loss, and the counts of right, proposed and true marks."""
    output = network(batch)
    keys = output[:, :POINTER_SIZE]
    marks = output[:, POINTER_SIZE:].unflatten(1, (MARKS, -1))
    labels, scripts, queries, distances = marks.split(network.columns, -1)

    right = np.zeros((len(output), MARKS, LABELS), bool)
    right[..., 0] = True
    spelled, spellings, pointing = [], [], []
    start = 0
    for row in rows:
        for target in row.targets:
            place = (start + target.word, target.mark)
            right[place] = False
            right[(*place, target.labels)] = True
            if target.respelling:
                spelled.append(place)
                spellings.append(classes.of(*target.respelling))
            if target.mention is not None:
                pointing.append((*place, start, row.words, target.mention))
        start += row.words

    allowed = torch.as_tensor(right, device=output.device)
    loss = _loss_of_any(labels, allowed)
    hit = allowed.gather(-1, labels.argmax(-1, keepdim=True)).squeeze(-1)
    if spelled:
        fitting = np.zeros((len(spelled), scripts.shape[-1]), bool)
        for i, each in enumerate(spellings):
            fitting[i, each] = True
        word, mark = torch.tensor(spelled, device=output.device).T
        fits = torch.as_tensor(fitting, device=output.device)
        loss = loss + _loss_of_any(scripts[word, mark], fits)
        hit[word, mark] &= fits.gather(-1, scripts[word, mark].argmax(-1, keepdim=True))[:, 0]
    if pointing:
        word, mark, first, size, mention = torch.tensor(pointing, device=output.device).T
        steps = torch.arange(int(size.max()), device=output.device)
        others = (first[:, None] + steps).clamp(max=len(output) - 1)
        scores = (keys[others] * queries[word, mark][:, None]).sum(-1)
        apart = (others - word[:, None]).clamp(-REACH, REACH) + REACH
        scores = scores + distances[word, mark].gather(1, apart) * (steps > 0)
        scores = scores.masked_fill(steps >= size[:, None], -1e4)
        loss = loss + 0.5 * torch.nn.functional.cross_entropy(scores, mention, reduction="sum")

    true = ~allowed[..., 0]
    proposed = (labels.argmax(-1) > 0) & ~allowed.all(-1)
    return loss, torch.stack([(hit & true).sum(), proposed.sum(), true.sum()])


def _loss_of_any(scores: Tensor, allowed: Tensor) -> Tensor:
    """The negative log of the probability of all the right classes together."""
    return (scores.logsumexp(-1) - scores.masked_fill(~allowed, -1e4).logsumexp(-1)).sum()
