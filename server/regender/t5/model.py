"""Generates greedily, by checking the input as a draft of the output, many pieces at a time."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM

from regender.t5.drafts import SLACK, Free, Guided, Output
from regender.t5.filter import Filter
from regender.t5.folder import T5Folder
from regender.t5.network import MOST_PLACES, Network
from regender.t5.prompt import Generated, Request


class T5Model:
    def __init__(self, path: str, gpu: int | None = None) -> None:
        folder = T5Folder.open(Path(path))
        self.hash, self._pieces = folder.hash, folder.pieces()
        self._filter = Filter(self._pieces, folder.inflections)
        model = AutoModelForSeq2SeqLM.from_pretrained(path, dtype=torch.float32)
        self._network = Network(model.requires_grad_(False).to("cpu" if gpu is None else gpu))

    @torch.inference_mode()
    def run(self, rows: list[bytes]) -> list[bytes]:
        network = self._network
        requests = [*map(Request.unpack, rows)]
        for prompt, *_ in requests:
            fits = 2 * (len(prompt) + SLACK) < MOST_PLACES
            if not (fits and 0 <= min(prompt) <= max(prompt) < network.vocabulary):
                raise ValueError("a row is malformed")
        ids = self._padded([each.prompt for each in requests], -1)
        cache = network.encode(ids.clamp(min=0), ids >= 0)
        active = everyone = [*map(self._output, requests)]
        while active:
            guesses = [row.guess() for row in active]
            unread = [[network.start, *row.ids][row.read :] for row in active]
            ids = self._padded([*map(list.__add__, unread, guesses)], 0)
            places = np.array([row.read for row in active])[:, None] + np.arange(ids.shape[1])
            sent = torch.as_tensor(places, device=network.device)
            scores = network.decode(ids, sent, places.max() + 1, cache)
            _accept(active, guesses, [len(each) - 1 for each in unread], scores)
            going = [i for i, row in enumerate(active) if not row.ended]
            if 0 < len(going) < len(active):
                cache = cache.keep(torch.tensor(going, device=network.device))
            active = [active[i] for i in going]
        return [Generated(row.ids, row.chances).pack() for row in everyone]

    def _output(self, request: Request) -> Output:
        if request.guided:
            return Guided(request.draft, self._pieces, self._filter.inflects)
        return Free(request.draft)

    def _padded(self, rows: list[list[int]], pad: int) -> Tensor:
        width = max(map(len, rows))
        padded = np.array([row + [pad] * (width - len(row)) for row in rows])
        return torch.as_tensor(padded, device=self._network.device)


def _accept(rows: list[Output], guesses: list[list[int]], known: list[int], scores: Tensor) -> None:
    """A row's first `known` scores are of pieces that it has already."""
    # On a CPU, numpy finds a maximum's place several times faster.
    best = (scores.argmax(-1) if scores.is_cuda else scores.numpy().argmax(-1)).tolist()
    left = {}
    for i, (row, guess, skip) in enumerate(zip(rows, guesses, known, strict=True)):
        if (step := row.accept(guess, best[i][skip:])) is not None:
            left[i] = skip + step
    if left:
        chances = scores[list(left), list(left.values())].softmax(-1).amax(-1).tolist()
        for i, chance in zip(left, chances, strict=True):
            rows[i].chances[-1] = chance
