"""The yardstick: one bare pass of a BERT-base tagger. Tokenising is not timed."""

import statistics
import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModelForTokenClassification, AutoTokenizer, logging

from harness import seconds
from regender.cpus import usable_cpus

_MODEL = "google-bert/bert-base-multilingual-cased"
_BATCH = 32


class Baseline:
    """In torch, at fp32."""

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
            self._run(batches[0])
            return [seconds(partial(self._run, batch)) for batch in batches]

    def _run(self, batch: Any) -> None:
        self._model(**batch)

    def rate(self, texts: list[str]) -> float:
        return len(texts) / sum(self._batches(texts, _BATCH))

    def latency(self, texts: list[str]) -> float:
        return statistics.median(self._batches(texts, 1))


class Int8Baseline(Baseline):
    """The same pass in ONNX Runtime, with its dynamic int8 quantisation."""

    def __init__(self) -> None:
        super().__init__()
        sample = self._tokenizer(["a", "a b"], padding=True, return_tensors="pt")
        names = ["input_ids", "attention_mask", "token_type_ids"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = usable_cpus()
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            floats, rounded = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
            torch.onnx.export(
                self._model,
                tuple(sample[name] for name in names),
                floats,
                input_names=names,
                dynamic_axes={name: {0: "rows", 1: "pieces"} for name in names},
                dynamo=False,
            )
            quantize_dynamic(floats, rounded, op_types_to_quantize=["MatMul"])
            self._session = onnxruntime.InferenceSession(rounded, options)

    def _run(self, batch: Any) -> None:
        self._session.run(None, {name: each.numpy() for name, each in batch.items()})
