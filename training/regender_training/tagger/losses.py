"""Scores the network's answers against the labels, and against those of its teachers."""

from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from regender.tagger.labels import LABELS, MARKS, POINTER_SIZE, REACH
from regender_training.loop import to_device
from regender_training.tagger.batches import Lesson

_POINTER_WEIGHT = 0.5
_WORTH_TEACHING = 0.02  # A word less likely to mark someone has no script or pointer to learn.
_NEVER = -1e4


class Answers:
    """One network's scores for each place of a lesson."""

    def __init__(self, output: Tensor, columns: list[int], lesson: Lesson) -> None:
        self._keys = output[:, :POINTER_SIZE]
        marks = output[:, POINTER_SIZE:].reshape(len(output) * MARKS, -1)
        self.labels, self.scripts, self._queries, self._distances = torch.split(marks, columns, -1)
        self._sizes = lesson.sizes

    def pointers(self, places: Tensor) -> Tensor:
        """Returns a score for each word of each place's window."""
        sizes, word = self._sizes, places // MARKS
        windows = np.repeat(np.stack([sizes.cumsum() - sizes, sizes], 1), sizes, 0)
        first, size = to_device(windows, places.device)[word].T
        steps = torch.arange(int(sizes.max()), device=places.device)
        others = (first[:, None] + steps).clamp(max=len(self._keys) - 1)
        scores = (self._keys[others] * self._queries[places][:, None]).sum(-1)
        apart = (others - word[:, None]).clamp(-REACH, REACH) + REACH
        scores = scores + self._distances[places].gather(1, apart) * (steps > 0)
        return scores.masked_fill(steps >= size[:, None], _NEVER)


def against_labels(answers: Answers, lesson: Lesson) -> tuple[Tensor, Tensor]:
    """Returns the summed loss, and the counts of right, proposed and true marks."""
    send = partial(to_device, device=answers.labels.device)
    right = np.zeros((len(answers.labels), LABELS), bool)
    right[:, 0] = True
    right[lesson.labels[:, 0]] = False
    right[tuple(lesson.labels.T)] = True
    right[~np.repeat(lesson.labelled, lesson.sizes * MARKS)] = True
    fitting = np.zeros((len(lesson.spelled), answers.scripts.shape[-1]), bool)
    fitting[tuple(lesson.scripts.T)] = True
    allowed, fits, spelled = send(right), send(fitting), send(lesson.spelled)
    scripts = answers.scripts[spelled]
    places, mentions = send(lesson.mentions).T

    loss = _loss_of_any(answers.labels, allowed) + _loss_of_any(scripts, fits)
    pointing = cross_entropy(answers.pointers(places), mentions, reduction="sum")
    best = answers.labels.argmax(-1, keepdim=True)
    hit = allowed.gather(-1, best)[:, 0]
    hit[spelled] &= fits.gather(-1, scripts.argmax(-1, keepdim=True))[:, 0]
    true, proposed = ~allowed[:, 0], (best[:, 0] > 0) & ~allowed.all(-1)
    counts = torch.stack([(hit & true).sum(), proposed.sum(), true.sum()])
    return loss + _POINTER_WEIGHT * pointing, counts


def against_teachers(answers: Answers, teachers: list[Answers]) -> Tensor:
    """Returns the summed loss against the teachers' mean probabilities."""

    def mean(scores: list[Tensor]) -> Tensor:
        return torch.stack(scores).softmax(-1).mean(0)

    labels = mean([each.labels for each in teachers])
    places = (labels[:, 0] < 1 - _WORTH_TEACHING).nonzero()[:, 0]
    marked = 1 - labels[places, :1]
    scripts = marked * mean([each.scripts[places] for each in teachers])
    pointers = marked * mean([each.pointers(places) for each in teachers])
    return (
        cross_entropy(answers.labels, labels, reduction="sum")
        + cross_entropy(answers.scripts[places], scripts, reduction="sum")
        + _POINTER_WEIGHT * cross_entropy(answers.pointers(places), pointers, reduction="sum")
    )


def _loss_of_any(scores: Tensor, allowed: Tensor) -> Tensor:
    """The negative log of the probability of all the right classes together."""
    return (scores.logsumexp(-1) - scores.masked_fill(~allowed, _NEVER).logsumexp(-1)).sum()
