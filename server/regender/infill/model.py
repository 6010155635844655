"""The masked LM in the model tier. It scores the vocabulary at each row's one position only."""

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


def lm_name(lang: str, settings: EngineSettings) -> str:
    return settings.infill_lm or GRAMMARS[lang].lm


def _linear(*layers: Any) -> Linear:
    """Stays in float32: with int8, one sentence in seven got other words."""
    if len(layers) == 1:
        return Linear(layers[0].weight, layers[0].bias)
    weights, biases = zip(*((layer.weight, layer.bias) for layer in layers), strict=True)
    return Linear(torch.cat(weights), torch.cat(biases))


class _Layer:
    """Takes the rows end to end, without padding."""

    def __init__(self, layer: Any, heads: int) -> None:
        attention = layer.attention
        self._heads = heads
        self._project = _linear(attention.self.query, attention.self.key, attention.self.value)
        self._merge, self._merge_norm = _linear(attention.output.dense), attention.output.LayerNorm
        self._up = _linear(layer.intermediate.dense)
        self._activate = layer.intermediate.intermediate_act_fn
        self._down, self._down_norm = _linear(layer.output.dense), layer.output.LayerNorm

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
        with loading(name):
            model, report = AutoModelForMaskedLM.from_pretrained(
                name, dtype=torch.float32, output_loading_info=True
            )
        if report["missing_keys"]:
            raise missing(name, "it lacks the weights that fill a mask")
        model = model.eval().requires_grad_(False).to(self._device)
        config, bert = checkpoint.config, checkpoint.config.model_type == "bert"
        self._first_position = 0 if bert else config.pad_token_id + 1
        self._embed = model.base_model.embeddings
        heads = config.num_attention_heads
        self._layers = [_Layer(layer, heads) for layer in model.base_model.encoder.layer]
        head = model.cls.predictions.transform if bert else model.lm_head
        self._transform = _linear(head.dense)
        self._activate = head.transform_act_fn if bert else torch.nn.functional.gelu
        self._norm = head.LayerNorm if bert else head.layer_norm
        self._decode = _linear(model.get_output_embeddings())

    def run(self, rows: list[bytes]) -> list[bytes]:
        asked = [*map(Row.unpack, rows)]
        with torch.inference_mode():
            return [*map(_answer, asked, self._logits(asked))] if asked else []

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
        # With a spare row, because a product of one row alone is rounded differently.
        x = self._layers[-1](x, runs, torch.tensor([*masked, 0], device=self._device))
        return self._decode(self._norm(self._activate(self._transform(x))))[:-1]


def _answer(row: Row, logits: Tensor) -> bytes:
    if row.wanted:
        return logits.log_softmax(0)[list(row.wanted)].cpu().numpy().astype(SCORES).tobytes()
    return logits.topk(min(TOP, len(logits))).indices.cpu().numpy().astype(IDS).tobytes()
