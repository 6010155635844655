"""T5's forward pass, on the weights of a `transformers` model.

Each row of a batch may be at another place in its output and take several steps at once, which
`transformers` cannot do with a cache.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from regender.tier.linear import Linear

MOST_PLACES = 1024
_NEVER = -1e9


def _after_norm(norm: Any, *layers: Any) -> Linear:
    """Joins layers that read the same input, and folds the norm's weight into them."""
    return Linear(torch.cat([layer.weight for layer in layers]) * norm.weight)


class _Block:
    def __init__(self, block: Any) -> None:
        own, *cross, feed = block.layer
        heads = own.SelfAttention
        self.qkv = _after_norm(own.layer_norm, heads.q, heads.k, heads.v)
        self.mix = Linear(heads.o.weight)
        for each in cross:
            heads = each.EncDecAttention
            self.cross_q = _after_norm(each.layer_norm, heads.q)
            self.cross_kv = Linear(torch.cat([heads.k.weight, heads.v.weight]))
            self.cross_mix = Linear(heads.o.weight)
        dense = feed.DenseReluDense
        self.gated = hasattr(dense, "wi_0")
        self.up = _after_norm(
            feed.layer_norm, *([dense.wi_0, dense.wi_1] if self.gated else [dense.wi])
        )
        self.activate: Callable[[Tensor], Tensor] = dense.act
        self.down = Linear(dense.wo.weight)

    def feed(self, x: Tensor) -> Tensor:
        if not self.gated:
            return self.down(self.activate(self.up(x)))
        gate, value = self.up(x).chunk(2, -1)
        return self.down(self.activate(gate) * value)


@dataclass
class Cache:
    """What the decoder remembers of a batch. The lists have a tensor for each layer."""

    padding: Tensor  # [rows, 1, 1, prompt]
    prompts: list[Tensor]  # [rows, prompt, keys and values]
    outputs: list[Tensor]  # [rows, place, keys and values]

    def keep(self, rows: Tensor) -> "Cache":
        prompts, outputs = ([each[rows] for each in part] for part in (self.prompts, self.outputs))
        return Cache(self.padding[rows], prompts, outputs)


class Network:
    def __init__(self, model: Any) -> None:
        config = model.config
        self.device: torch.device = model.device
        self.start: int = config.decoder_start_token_id
        self.vocabulary: int = config.vocab_size
        self._heads, self._epsilon = config.num_heads, config.layer_norm_epsilon
        self._embedding = model.shared.weight
        self._encoder = [_Block(block) for block in model.encoder.block]
        self._decoder = [_Block(block) for block in model.decoder.block]
        self._encoder_norm = model.encoder.final_layer_norm.weight
        scale = config.d_model**-0.5 if getattr(config, "scale_decoder_outputs", False) else 1
        self._head = Linear(model.lm_head.weight * model.decoder.final_layer_norm.weight * scale)
        self._encoder_bias, self._decoder_bias = map(
            _bias_by_distance, (model.encoder, model.decoder)
        )
        self._decoder_bias[MOST_PLACES + 1 :] = _NEVER

    def _norm(self, x: Tensor) -> Tensor:
        squares = torch.linalg.vector_norm(x, dim=-1, keepdim=True).square_()
        scale: Tensor = squares.div_(x.shape[-1]).add_(self._epsilon).rsqrt_()
        return x * scale

    def _attend(self, queries: Tensor, pairs: Tensor, bias: Tensor) -> Tensor:
        q = torch.unflatten(queries, -1, (self._heads, -1)).transpose(1, 2)
        k, v = torch.unflatten(pairs, -1, (2, self._heads, -1)).permute(2, 0, 3, 1, 4)
        return scaled_dot_product_attention(q, k, v, bias, scale=1).transpose(1, 2).flatten(2)

    def _bias(self, table: Tensor, places: Tensor, keys: int) -> Tensor:
        distances = torch.arange(keys, device=self.device) - places[..., None]
        return table[distances + MOST_PLACES].permute(0, 3, 1, 2).contiguous()

    def encode(self, ids: Tensor, real: Tensor) -> Cache:
        padding = (~real * _NEVER)[:, None, None]
        places = torch.arange(ids.shape[1], device=self.device)[None]
        bias = self._bias(self._encoder_bias, places, ids.shape[1]) + padding
        x = self._embedding[ids]
        for block in self._encoder:
            qkv = block.qkv(self._norm(x))
            third = qkv.shape[-1] // 3
            x += block.mix(self._attend(qkv[..., :third], qkv[..., third:], bias))
            x += block.feed(self._norm(x))
        x = self._norm(x) * self._encoder_norm
        prompts = [block.cross_kv(x) for block in self._decoder]
        return Cache(padding, prompts, [each[:, :0] for each in prompts])

    def decode(self, ids: Tensor, places: Tensor, keys: int, cache: Cache) -> Tensor:
        """Returns the scores of what follows each piece. All places are below `keys`."""
        bias = self._bias(self._decoder_bias, places, keys)
        rows = torch.arange(len(ids), device=self.device)[:, None]
        x = self._embedding[ids]
        for i, block in enumerate(self._decoder):
            qkv = block.qkv(self._norm(x))
            third = qkv.shape[-1] // 3
            if (lacking := keys - cache.outputs[i].shape[1]) > 0:
                cache.outputs[i] = torch.nn.functional.pad(cache.outputs[i], (0, 0, 0, lacking))
            cache.outputs[i][rows, places] = qkv[..., third:]
            x += block.mix(self._attend(qkv[..., :third], cache.outputs[i][:, :keys], bias))
            queries = block.cross_q(self._norm(x))
            x += block.cross_mix(self._attend(queries, cache.prompts[i], cache.padding))
            x += block.feed(self._norm(x))
        return self._head(self._norm(x))


def _bias_by_distance(stack: Any) -> Tensor:
    """Returns each head's bias for a key that stands `row - MOST_PLACES` after the query."""
    heads = stack.block[0].layer[0].SelfAttention
    before = heads.compute_bias(MOST_PLACES + 1, 1)[0, :, 1:, 0].flip(1)
    table: Tensor = torch.cat([before, heads.compute_bias(1, MOST_PLACES)[0, :, 0]], 1).T
    return table.contiguous()
