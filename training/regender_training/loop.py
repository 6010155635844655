"""The training loop of every network: seeded, and resumed from its checkpoint when run again."""

import ctypes
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader
from tqdm import tqdm

from regender.cpus import usable_cpus
from regender_client.errors import InputError

Batch = TypeVar("Batch")
Row = TypeVar("Row")

_SAVE_EVERY_S = 120
_WARM_UP = 0.04
_MOST_WORKERS = 6
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


def prepare(out: Path, device: str | None) -> str:
    """Checks a command's `--out` and `--device`, and returns the device."""
    if device == "cuda" and not torch.cuda.is_available():
        raise InputError("--device cuda: torch finds no CUDA device")
    if out.exists() and any(out.iterdir()) and not any(out.glob("checkpoint*")):
        raise InputError(
            f"{out} is not empty and has no checkpoint to resume: choose another --out"
        )
    # Or glibc hands large tensors back to the kernel, and each step faults them in again.
    mallopt = getattr(ctypes.CDLL(None), "mallopt", None) if sys.platform == "linux" else None
    if mallopt:
        mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
        mallopt(_M_MMAP_MAX, 0)
    torch.set_flush_denormal(True)  # Sharp attention makes many, and a CPU is slow on them.
    return device or ("cuda" if torch.cuda.is_available() else "cpu")


def schedule(done: float) -> float:
    """Warms up, and then falls to zero."""
    return min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))


class Loop(ABC, Generic[Batch]):
    decay = 0.05

    def __init__(
        self,
        network: nn.Module,
        checkpoint: Path,
        device: str,
        epochs: int,
        learning_rate: float,
        seed: int,
        identity: dict[str, Any],
    ) -> None:
        """`identity` holds what must not change between a checkpoint and the run that resumes."""
        self.device = device
        self._network = network.to(device)
        self._checkpoint = checkpoint
        self._epochs, self._learning_rate, self._seed = epochs, learning_rate, seed
        self._identity = identity
        groups: dict[tuple[float, float], list[Tensor]] = {}
        for name, weight in network.named_parameters():
            groups.setdefault((self.pace(name), self.decay * (weight.dim() > 1)), []).append(weight)
        self._optimizer = torch.optim.AdamW(
            [{"params": w, "pace": p, "weight_decay": d} for (p, d), w in groups.items()],
            betas=(0.9, 0.98),
            fused=True,
        )
        self._epoch = self._step = 0
        if checkpoint.exists():
            self._resume(torch.load(checkpoint, map_location=device))

    @abstractmethod
    def batches(self, epoch: int) -> list[Batch]:
        """Must give the same batches each time. Beside a GPU, it runs in other processes."""

    @abstractmethod
    def loss(self, batch: Batch) -> Tensor: ...

    def pace(self, name: str) -> float:
        """Returns how many times the learning rate a weight learns at."""
        return 1

    def rate(self, epoch: int, epoch_done: float) -> float:
        return schedule((epoch + epoch_done) / self._epochs)

    def report(self) -> str:
        """Says how well the network does on held-out data."""
        return "done"

    def precision(self) -> torch.autocast:
        native = (
            torch.cuda.is_bf16_supported()
            if self.device == "cuda"
            else torch.cpu._is_avx512_bf16_supported()
        )
        return torch.autocast(self.device, torch.bfloat16, enabled=native)

    def train(self, title: str = "") -> None:
        for epoch in self.epochs():
            self._network.eval()
            with torch.no_grad(), self.precision():
                report = self.report()
            print(f"{title}epoch {epoch} of {self._epochs}: {report}", file=sys.stderr, flush=True)

    def epochs(self) -> Iterator[int]:
        """Trains, and yields the number of each epoch that ends."""
        left = range(self._epoch, self._epochs)
        workers = min(usable_cpus() - 1, _MOST_WORKERS, len(left)) if self.device == "cuda" else 0
        self._saved = time.monotonic()
        ahead: DataLoader[Any] = DataLoader(
            left,  # type: ignore[arg-type]
            batch_size=None,
            collate_fn=self.batches,  # type: ignore[arg-type]
            num_workers=workers,
            prefetch_factor=1 if workers else None,
        )
        for todo in ahead:
            if not todo:
                raise InputError(f"epoch {self._epoch + 1} has nothing to train on")
            self._train_epoch(todo)
            self._epoch, self._step = self._epoch + 1, 0
            if self.device == "cpu" or self._epoch == self._epochs:
                self._save()
            yield self._epoch
        self._network.eval()

    def _train_epoch(self, todo: list[Batch]) -> None:
        self._network.train()
        title = f"epoch {self._epoch + 1} of {self._epochs}"
        weights = list(self._network.parameters())
        for batch in tqdm(todo[self._step :], title, len(todo), initial=self._step, disable=None):
            torch.manual_seed(hash((self._seed, self._epoch, self._step)))
            rate = self._learning_rate * self.rate(self._epoch, (self._step + 0.5) / len(todo))
            for group in self._optimizer.param_groups:
                group["lr"] = rate * group["pace"]
            with self.precision():
                loss = self.loss(batch)
            self._optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
            self._optimizer.step()
            self._step += 1
            if time.monotonic() - self._saved > _SAVE_EVERY_S:
                self._save()

    def _save(self) -> None:
        ended = self._epoch == self._epochs
        state = {
            "identity": self._identity,
            "network": self._network.state_dict(),
            "optimizer": None if ended else self._optimizer.state_dict(),
            "position": (self._epoch, self._step),
        }
        self._checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = self._checkpoint.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self._checkpoint)
        self._saved = time.monotonic()

    def _resume(self, state: dict[str, Any]) -> None:
        if state["identity"] != self._identity:
            raise InputError(
                f"{self._checkpoint} was made with other settings or data: "
                "delete it, or choose another --out"
            )
        self._network.load_state_dict(state["network"])
        if state["optimizer"]:
            self._optimizer.load_state_dict(state["optimizer"])
        self._epoch, self._step = state["position"]


def by_length(
    rows: list[Row], length: Callable[[Row], int], budget: int, rng: Random
) -> list[list[Row]]:
    """Returns batches of rows of like length, in random order."""
    rng.shuffle(rows)
    batches: list[list[Row]] = []
    for row in sorted(rows, key=length):
        if not batches or (len(batches[-1]) + 1) * length(row) > budget:
            batches.append([])
        batches[-1].append(row)
    rng.shuffle(batches)
    return batches


def to_device(array: Any, device: torch.device) -> Tensor:
    """Copies without waiting for the GPU to finish its work."""
    return torch.as_tensor(array).to(device, non_blocking=True)
