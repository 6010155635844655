"""The yardstick: one bare fp32 pass of a BERT-base tagger. Tokenising is not timed."""

import statistics
from functools import partial

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer, logging

from harness import seconds
from regender.cpus import usable_cpus

_MODEL = "google-bert/bert-base-multilingual-cased"
_BATCH = 32


class Baseline:
    def __init__(self) -> None:
        logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        torch.set_num_threads(usable_cpus())
        self._tokenizer = AutoTokenizer.from_pretrained(_MODEL)
        self._model = AutoModelForTokenClassification.from_pretrained(_MODEL, num_labels=25).eval()

    def _batches(self, texts: list[str], size: int) -> list[float]:
        """Returns the time of each length-sorted batch."""
        texts = sorted(texts, key=lambda text: len(self._tokenizer.tokenize(text)))
        batches = [
            self._tokenizer(texts[i : i + size], padding=True, return_tensors="pt")
            for i in range(0, len(texts), size)
        ]
        with torch.inference_mode():
            self._model(**batches[0])
            return [seconds(partial(self._model, **batch)) for batch in batches]

    def rate(self, texts: list[str]) -> float:
        return len(texts) / sum(self._batches(texts, _BATCH))

    def latency(self, texts: list[str]) -> float:
        return statistics.median(self._batches(texts, 1))
