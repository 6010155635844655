"""Packs examples into batches, with the right answers as arrays."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
import torch

from regender.tagger import encoding
from regender.tagger.encoding import ROW_BYTES, Batch, Encoder, Ints
from regender.tagger.labels import MARKS
from regender_training.loop import by_length
from regender_training.tagger.examples import Example, ScriptClasses


class Lesson(NamedTuple):
    """A place is a word's number in the batch times `MARKS`, plus the mark's."""

    windows: list[bytes]
    sizes: Ints  # [windows]; in words, with the dummy one
    labelled: npt.NDArray[np.bool_]  # [windows]; the others are only taught
    labels: Ints  # [n, 2]: a place and a right label, for the places that mark someone
    spelled: Ints  # The places that have a right script.
    scripts: Ints  # [n, 2]: an index into `spelled`, and a right script
    mentions: Ints  # [n, 2]: a place and the word of its window that it points to


def make_lessons(
    examples: Iterable[Example], encoder: Encoder, classes: ScriptClasses, budget: int, rng: Random
) -> list[Lesson]:
    rows = []
    for example in examples:
        window = encoding.window(encoder.words(example.words), encoder.source(example.source))
        if len(window) < encoding.POSITIONS * ROW_BYTES:
            rows.append((window, example))
    batches = by_length(rows, lambda row: len(row[0]), budget * ROW_BYTES, rng)
    return [_lesson(batch, classes) for batch in batches]


def _lesson(rows: list[tuple[bytes, Example]], classes: ScriptClasses) -> Lesson:
    labels: list[tuple[int, int]] = []
    scripts: list[tuple[int, int]] = []
    spelled: list[int] = []
    mentions = []
    start = 0
    for _, example in rows:
        for target in example.targets or ():
            place = (start + target.word) * MARKS + target.mark
            labels += ((place, label) for label in target.labels)
            if target.respelling:
                scripts += ((len(spelled), script) for script in classes.of(*target.respelling))
                spelled.append(place)
            if target.mention is not None:
                mentions.append((place, target.mention))
        start += len(example.words) + 1
    return Lesson(
        [window for window, _ in rows],
        np.array([len(example.words) + 1 for _, example in rows]),
        np.array([example.targets is not None for _, example in rows]),
        _pairs(labels),
        np.array(spelled, np.int64),
        _pairs(scripts),
        _pairs(mentions),
    )


def _pairs(pairs: list[tuple[int, int]]) -> Ints:
    return np.array(pairs, np.int64).reshape(-1, 2)


def inputs(lesson: Lesson, word_dropout: float = 0.0) -> Batch:
    """Hides some pieces and some spelling features, so that the model leans on neither."""
    batch = encoding.unpack(lesson.windows)
    hidden = torch.rand(len(batch.pieces), 2).numpy()
    batch.pieces[hidden[:, 0] < word_dropout] = encoding.UNKNOWN_PIECE
    batch.features[hidden[:, 1] < 8 * word_dropout, 0] = 0
    return batch
