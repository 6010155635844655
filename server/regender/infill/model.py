"""The masked LM in the model tier. It scores the vocabulary at each row's one position only."""

import gc
from copy import deepcopy
from itertools import accumulate, groupby
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AutoModelForMaskedLM

from regender.engine import EngineSettings
from regender.infill.checkpoint import Checkpoint, loading, missing
from regender.infill.grammars import GRAMMARS
from regender.infill.rows import IDS, SCORES, TOP, Row
from regender.tier.linear import Linear

_STEP = 16


def lm_name(lang: str, settings: EngineSettings) -> str:
    return settings.infill_lm or GRAMMARS[lang].lm


def _open(name: str) -> Any:
    gc.collect()
    with loading(name):
        model, report = AutoModelForMaskedLM.from_pretrained(
            name, dtype=torch.float32, output_loading_info=True
        )
    if report["missing_keys"]:
        raise missing(name, "it lacks the weights that fill a mask")
    return model.eval().requires_grad_(False)


def _linear(*layers: Any) -> Linear:
    """Stays in float32: with int8, one sentence in seven got other words."""
    if len(layers) == 1:
        return Linear(layers[0].weight, layers[0].bias.clone())
    weights, biases = zip(*((layer.weight, layer.bias) for layer in layers), strict=True)
    return Linear(torch.cat(weights), torch.cat(biases))


class _Layer:
    """Takes the rows end to end, without padding."""

    def __init__(self, layer: Any, heads: int) -> None:
        attention = layer.attention
        self._heads = heads
        self._project = _linear(attention.self.query, attention.self.key, attention.self.value)
        self._merge = _linear(attention.output.dense)
        self._merge_norm = deepcopy(attention.output.LayerNorm)
        self._up = _linear(layer.intermediate.dense)
        self._activate = layer.intermediate.intermediate_act_fn
        self._down = _linear(layer.output.dense)
        self._down_norm = deepcopy(layer.output.LayerNorm)

    def __call__(self, x: Tensor, runs: list[tuple[int, int]], kept: Tensor | slice) -> Tensor:
        """`runs` are counts of rows, each with their common length."""
        parts = torch.split(self._project(x), [count * length for count, length in runs])
        attended = []
        for part, run in zip(parts, runs, strict=True):
            query, key, value = part.view(*run, 3, self._heads, -1).permute(2, 0, 3, 1, 4)
            mixed = scaled_dot_product_attention(query, key, value)
            attended.append(mixed.transpose(1, 2).reshape(len(part), -1))
        x = self._merge_norm(self._merge(torch.cat(attended)[kept]).add_(x[kept]))
        y: Tensor = self._down_norm(self._down(self._activate(self._up(x))).add_(x))
        return y


class MaskedModel:
    def __init__(self, name: str, gpu: int | None = None) -> None:
        checkpoint = Checkpoint(name)
        self.hash = checkpoint.hash
        self._device = torch.device("cpu" if gpu is None else f"cuda:{gpu}")
        config, bert = checkpoint.config, checkpoint.config.model_type == "bert"
        self._first_position = 0 if bert else config.pad_token_id + 1

        # The file is mapped anew for each large part, so that its pages leave memory once that
        # part is repacked, and only the embeddings in use come back.
        self._decode = _linear(_open(name).get_output_embeddings().to(self._device))
        self._layers = [
            _Layer(layer.to(self._device), config.num_attention_heads)
            for layer in _open(name).base_model.encoder.layer
        ]
        model = _open(name)
        self._embed = model.base_model.embeddings.to(self._device)
        head = model.cls.predictions.transform if bert else model.lm_head
        self._transform = _linear(head.dense.to(self._device))
        self._activate = head.transform_act_fn if bert else torch.nn.functional.gelu
        self._norm = (head.LayerNorm if bert else head.layer_norm).to(self._device)

    def run(self, rows: list[bytes]) -> list[bytes]:
        asked = [*map(Row.unpack, rows)]
        # A spare row rounds up the size, since each size keeps its own kernels in memory. It also
        # avoids a product of one row alone, which is summed in another order.
        spare = Row([0] * (_STEP - sum(len(row.ids) for row in asked) % _STEP), 0)
        with torch.inference_mode():
            return [*map(_answer, asked, self._logits([*asked, spare]))]

    def _logits(self, rows: list[Row]) -> Tensor:
        lengths = [len(row.ids) for row in rows]
        ids = torch.tensor([[piece for row in rows for piece in row.ids]], device=self._device)
        places = torch.cat([*map(torch.arange, lengths)]).to(self._device) + self._first_position
        x = self._embed(ids, token_type_ids=torch.zeros_like(ids), position_ids=places[None])[0]
        runs = [(len(list(run)), length) for length, run in groupby(lengths)]
        starts = accumulate(lengths[:-1], initial=0)
        masked = [start + row.position for start, row in zip(starts, rows, strict=True)]
        for layer in self._layers[:-1]:
            x = layer(x, runs, slice(None))
        x = self._layers[-1](x, runs, torch.tensor(masked, device=self._device))
        return self._decode(self._norm(self._activate(self._transform(x))))


def _answer(row: Row, logits: Tensor) -> bytes:
    if row.wanted:
        return logits.log_softmax(0)[list(row.wanted)].cpu().numpy().astype(SCORES).tobytes()
    return logits.topk(min(TOP, len(logits))).indices.cpu().numpy().astype(IDS).tobytes()
