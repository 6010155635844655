"""The tagger in torch. `graph` builds the same network for ONNX Runtime."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from regender.tagger.encoding import BUCKETS, POSITIONS, Batch
from regender.tagger.labels import MARKS, POINTER_SIZE, mark_columns
from regender.tier.model import graph_inputs
from regender_training.loop import to_device

FEATURE_SIZE = 64


class Layer(nn.Module):
    def __init__(self, width: int, inner: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.qkv = nn.Linear(width, 3 * width)
        self.mix = nn.Linear(width, width)
        self.mix_norm = nn.LayerNorm(width, eps=1e-12)
        self.up = nn.Linear(width, inner)
        self.down = nn.Linear(inner, width)
        self.down_norm = nn.LayerNorm(width, eps=1e-12)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        q, k, v = self.qkv(x).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        if x.is_cuda:
            seen = functional.scaled_dot_product_attention(q, k, v, real[:, None, None, :])
        else:  # On short sentences, plain fp32 products train far faster than the fused operator.
            with torch.autocast("cpu", enabled=False):
                scores = (q.float() * q.shape[-1] ** -0.5) @ k.float().mT
                seen = scores.add_(-1e4 * ~real[:, None, None, :]).softmax(-1) @ v.float()
        x = self.mix_norm(x + self.mix(seen.transpose(1, 2).flatten(2)))
        out: Tensor = self.down_norm(x + self.down(functional.gelu(self.up(x))))
        return out


class Network(nn.Module):
    def __init__(
        self, pieces: int, scripts: int, layers: int, width: int, inner: int, heads: int
    ) -> None:
        super().__init__()
        self.heads = heads
        self.columns = mark_columns(scripts)
        self.pieces = nn.Embedding(pieces, width)
        self.positions = nn.Embedding(POSITIONS, width)
        self.segments = nn.Embedding(2, width)
        self.features = nn.EmbeddingBag(BUCKETS, FEATURE_SIZE, mode="sum")
        self.spelling = nn.Linear(FEATURE_SIZE, width)
        self.input_norm = nn.LayerNorm(width, eps=1e-12)
        self.layers = nn.ModuleList(Layer(width, inner, heads) for _ in range(layers))
        self.word = nn.Linear(2 * width, width)
        self.word_spelling = nn.Linear(FEATURE_SIZE, width)
        self.output = nn.Linear(width, POINTER_SIZE + MARKS * sum(self.columns))
        nn.init.normal_(self.features.weight, std=0.02)
        nn.init.normal_(self.spelling.weight, std=0.01)
        nn.init.zeros_(self.spelling.bias)

    def read(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Returns each piece in its context, and the spelling of its word."""
        device = self.pieces.weight.device
        given = {name: to_device(part, device) for name, part in graph_inputs(batch).items()}
        spelling = functional.dropout(self.features(given["features"]), 0.15, self.training)
        flat = self.pieces(given["pieces"]) + self.positions(given["positions"])
        flat = self.input_norm(flat + self.segments(given["segments"]) + self.spelling(spelling))
        x = functional.embedding(given["spread"], functional.dropout(flat, 0.1, self.training))
        real = torch.arange(x.shape[1], device=device) < given["lengths"][:, None]
        for layer in self.layers:
            x = layer(x, real)
        return x.flatten(0, 1).index_select(0, given["real"]), spelling

    def forward(self, batch: Batch) -> Tensor:
        """Returns a row of scores for each word."""
        flat, spelling = self.read(batch)
        first, last = to_device(batch.first, flat.device), to_device(batch.last, flat.device)
        ends = functional.dropout(torch.cat([flat[first], flat[last]], -1), 0.1, self.training)
        scores: Tensor = self.output(
            functional.gelu(self.word(ends) + self.word_spelling(spelling[first]))
        )
        return scores.float()
