"""The training loop: seeded, and resumed from its checkpoint when run again."""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

import torch
from tqdm import tqdm

from regender.languages import LANGUAGES
from regender.tagger.encoding import Encoder, model_spelling
from regender.tagger.folder import PIECES
from regender.tagger.scripts import FIRST_SCRIPT
from regender.text import words as splitting
from regender_client.errors import InputError
from regender_training.tagger import batches
from regender_training.tagger.config import Config
from regender_training.tagger.corpus import Corpus
from regender_training.tagger.examples import Example, ScriptClasses, learn_scripts, make_example
from regender_training.tagger.network import Network
from regender_training.tagger.pretrained import Pretrained
from regender_training.tagger.resumed import network_of

_SAVE_EVERY_S = 120
_WARM_UP = 0.04
_POLISH_RATE = 0.25


class Run:
    def __init__(self, config: Config, data: Path, checkpoint: Path, device: str) -> None:
        self.config = config
        self.language = LANGUAGES[config.lang]
        self.corpus = Corpus(config, data)
        self._checkpoint = checkpoint
        self._device = device
        torch.manual_seed(config.seed)
        self.network = self._start().to(device)
        self.encoder = Encoder(self.language, self.pieces)
        self._classes = ScriptClasses(self.scripts)
        self._optimizer = self._make_optimizer()
        self._epoch = self._step = 0
        if checkpoint.exists():
            self._resume(torch.load(checkpoint, map_location=device))

    def examples(self, epoch: int | None) -> list[Example]:
        """Returns one epoch's examples, or the held-out ones."""
        readings = self.corpus.held_out_readings() if epoch is None else self.corpus.epoch(epoch)
        return [make_example(each, self.language, self.corpus.noise) for each in readings]

    def batches(self, epoch: int | None) -> list[list[batches.Row]]:
        rng = Random(f"{self.config.seed} {epoch}")
        budget = self.config.batch_pieces
        return batches.make_batches(self.examples(epoch), self.encoder, budget, rng)

    def epochs(self) -> Iterator[int]:
        """Trains, and yields each epoch's number once it is saved."""
        while self._epoch < self.config.all_epochs:
            self._train_epoch()
            self._epoch, self._step = self._epoch + 1, 0
            self._save()
            yield self._epoch

    def train(self) -> None:
        for _ in self.epochs():
            precision, recall = self.measure()
            print(
                f"epoch {self._epoch} of {self.config.all_epochs}: held-out words have "
                f"precision {precision:.1%}, recall {recall:.1%}",
                file=sys.stderr,
                flush=True,
            )

    @torch.no_grad()
    def measure(self) -> tuple[float, float]:
        """Returns how often a held-out word gets both its label and its other form right."""
        self.network.eval()
        counts = torch.zeros(3)
        for rows in self.batches(None):
            with self._precision():
                _, found = batches.score(self.network, batches.inputs(rows), rows, self._classes)
            counts += found.cpu()
        right, proposed, true = counts.tolist()
        return right / max(proposed, 1), right / max(true, 1)

    def _start(self) -> Network:
        self.inherited_forms: dict[str, dict[str, list[str]]] = {}
        if folder := self.config.base_folder():
            self.scripts, self.pieces = folder.scripts, folder.read(PIECES)
            self.inherited_forms = folder.forms()
            return network_of(folder)
        examples = self.examples(0) + self.examples(1)
        self.scripts = learn_scripts(examples)
        counts = Counter(word for example in examples for word in example.words + example.source)
        counts.update(word for text in self.corpus.unlabelled() for word in splitting.split(text))
        words: Counter[str] = Counter()
        for word, count in counts.items():
            words[model_spelling(self.language, word)] += count
        base = Pretrained(self.config.base)
        self.pieces = base.cut_pieces(words, self.config.vocabulary)
        return base.network(self.pieces, FIRST_SCRIPT + len(self.scripts), self.config.layers)

    def _make_optimizer(self) -> torch.optim.Optimizer:
        """Parts that start from nothing learn faster than the pretrained ones."""
        groups = []
        for name, weight in self.network.named_parameters():
            fresh = name.startswith(("features", "spelling", "word", "output"))
            decay = 0.05 if weight.dim() > 1 else 0.0
            groups.append({"params": [weight], "pace": 5 if fresh else 1, "weight_decay": decay})
        return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)

    def _precision(self) -> torch.autocast:
        native = (
            torch.cuda.is_bf16_supported()
            if self._device == "cuda"
            else torch.cpu._is_avx512_bf16_supported()
        )
        return torch.autocast(self._device, torch.bfloat16, enabled=native)

    def _train_epoch(self) -> None:
        config = self.config
        todo = self.batches(self._epoch)
        self.network.train()
        saved = time.monotonic()
        title = f"epoch {self._epoch + 1} of {config.all_epochs}"
        for rows in tqdm(todo[self._step :], title, len(todo), initial=self._step, disable=None):
            torch.manual_seed(hash((config.seed, self._epoch, self._step)))
            rate = self._rate((self._step + 0.5) / len(todo))
            for group in self._optimizer.param_groups:
                group["lr"] = rate * group["pace"]
            with self._precision():
                batch = batches.inputs(rows, config.word_dropout)
                loss, _ = batches.score(self.network, batch, rows, self._classes)
            self._optimizer.zero_grad()
            (loss * 10 / config.batch_pieces).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
            self._optimizer.step()
            self._step += 1
            if time.monotonic() - saved > _SAVE_EVERY_S:
                self._save()
                saved = time.monotonic()

    def _rate(self, epoch_done: float) -> float:
        """Warms up and then falls to zero. The polishing epoch does so again, lower."""
        peak, done = self.config.learning_rate, (self._epoch + epoch_done) / self.config.epochs
        if self._epoch == self.config.epochs:
            peak, done = peak * _POLISH_RATE, epoch_done
        return peak * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))

    def _identity(self) -> dict[str, Any]:
        """What must not change between a checkpoint and the run that resumes it."""
        settings = asdict(self.config) | {"card": None, "threshold": None}
        return settings | {"scripts": self.scripts, "pieces": self.pieces.hex()}

    def _save(self) -> None:
        state = {
            "identity": self._identity(),
            "network": self.network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "position": (self._epoch, self._step),
        }
        partial = self._checkpoint.with_suffix(".partial")
        torch.save(state, partial)
        partial.replace(self._checkpoint)

    def _resume(self, state: dict[str, Any]) -> None:
        if state["identity"] != self._identity():
            raise InputError(
                f"{self._checkpoint} was made with other settings or data: "
                "delete it, or choose another --out"
            )
        self.network.load_state_dict(state["network"])
        self._optimizer.load_state_dict(state["optimizer"])
        self._epoch, self._step = state["position"]
