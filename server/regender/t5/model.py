"""Generates greedily, by checking the input as a draft of the output, many pieces at a time."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM

from regender.t5.folder import T5Folder
from regender.t5.network import MOST_PLACES, Network
from regender.t5.prompt import END, Generated, Request

_AHEAD = 8  # The pieces guessed at a time, once the output has left the draft.
_REJOIN = 6  # How far into the draft it is looked for again.
_SLACK = 16  # An output past twice its draft and this many pieces has run away.


@dataclass(slots=True)
class _Row:
    draft: list[int]
    used: int = 0  # How much of the draft the output has passed.
    ids: list[int] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)

    def guess(self) -> list[int]:
        return self.draft[self.used : self.used + _AHEAD] if self.ids else self.draft

    def accept(self, guess: list[int], best: list[int]) -> int | None:
        """Takes the pieces up to the first wrong guess, and returns its index if there is one."""
        right = next((i for i, n in enumerate(guess) if best[i] != n), len(guess))
        self.ids += best[: right + 1]
        self.chances += [1.0] * (right + 1)
        self.used += right
        coming = self.draft[self.used : self.used + _REJOIN] or [END]
        if best[right] in coming:
            self.used += coming.index(best[right]) + 1
        return None if best[right] == coming[0] else right

    @property
    def ended(self) -> bool:
        return self.ids[-1] == END or len(self.ids) > 2 * len(self.draft) + _SLACK


class T5Model:
    def __init__(self, path: str, gpu: int | None = None) -> None:
        self.hash = T5Folder.open(Path(path)).hash
        model = AutoModelForSeq2SeqLM.from_pretrained(path, dtype=torch.float32)
        self._network = Network(model.requires_grad_(False).to("cpu" if gpu is None else gpu))

    @torch.inference_mode()
    def run(self, rows: list[bytes]) -> list[bytes]:
        network = self._network
        requests = [*map(Request.unpack, rows)]
        for prompt, _ in requests:
            fits = 2 * (len(prompt) + _SLACK) < MOST_PLACES
            if not (fits and 0 <= min(prompt) <= max(prompt) < network.vocabulary):
                raise ValueError("a row is malformed")
        ids = self._padded([each.prompt for each in requests], -1)
        cache = network.encode(ids.clamp(min=0), ids >= 0)
        active = everyone = [_Row(each.draft) for each in requests]
        while active:
            guesses = [row.guess() for row in active]
            last = [row.ids[-1] if row.ids else network.start for row in active]
            ids = self._padded([[n, *guess] for n, guess in zip(last, guesses, strict=True)], 0)
            places = np.array([len(row.ids) for row in active])[:, None] + np.arange(ids.shape[1])
            sent = torch.as_tensor(places, device=network.device)
            self._accept(active, guesses, network.decode(ids, sent, places.max() + 1, cache))
            going = [i for i, row in enumerate(active) if not row.ended]
            if 0 < len(going) < len(active):
                cache = cache.keep(torch.tensor(going, device=network.device))
            active = [active[i] for i in going]
        return [Generated(row.ids, row.chances).pack() for row in everyone]

    def _accept(self, rows: list[_Row], guesses: list[list[int]], scores: Tensor) -> None:
        # On a CPU, numpy finds a maximum's place several times faster.
        best = (scores.argmax(-1) if scores.is_cuda else scores.numpy().argmax(-1)).tolist()
        steps = (row.accept(*each) for row, *each in zip(rows, guesses, best, strict=True))
        if left := {i: step for i, step in enumerate(steps) if step is not None}:
            chances = scores[list(left), list(left.values())].softmax(-1).amax(-1).tolist()
            for i, chance in zip(left, chances, strict=True):
                rows[i].chances[-1] = chance

    def _padded(self, rows: list[list[int]], pad: int) -> Tensor:
        width = max(map(len, rows))
        padded = np.array([row + [pad] * (width - len(row)) for row in rows])
        return torch.as_tensor(padded, device=self._network.device)
