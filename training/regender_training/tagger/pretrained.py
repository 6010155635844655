"""Cuts a published BERT-style encoder down to the layers and word pieces that a tagger needs."""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2
from torch import Tensor, nn

from regender.tagger.encoding import POSITIONS, UNKNOWN_PIECE
from regender_client.errors import InputError
from regender_training.tagger.network import Network

_FILES = ["config.json", "tokenizer.json", "sentencepiece.bpe.model", "model.safetensors"]
_PARTS = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


class Pretrained:
    def __init__(self, name: str) -> None:
        local = Path(name).is_dir()
        self._folder = Path(name if local else snapshot_download(name, allow_patterns=_FILES))

    def cut_pieces(self, words: Mapping[str, int], size: int) -> bytes:
        """Returns a SentencePiece model of the commonest pieces and of every letter in use."""
        whole = (self._folder / "sentencepiece.bpe.model").read_bytes()
        splitter = SentencePieceProcessor(model_proto=whole)
        uses: Counter[str] = Counter()
        for word, count in words.items():
            for piece in splitter.encode(word, out_type=str):
                uses[piece] += count
        wanted = {piece for piece, count in uses.most_common(size) if count > 2}
        wanted |= set("▁".join(words))
        model = sentencepiece_model_pb2.ModelProto.FromString(whole)
        kept = [p for i, p in enumerate(model.pieces) if i < 3 or p.piece in wanted]
        model.ClearField("pieces")
        model.pieces.extend(kept)
        model.normalizer_spec.ClearField("precompiled_charsmap")
        return bytes(model.SerializeToString())

    def _rows(self, pieces: bytes) -> list[int]:
        """Returns each piece's number in the published encoder. A hidden piece is its mask."""
        vocabulary = json.loads((self._folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        ids = {piece: i for i, (piece, _) in enumerate(vocabulary)}
        splitter = SentencePieceProcessor(model_proto=pieces)
        rows = [ids[splitter.id_to_piece(i)] for i in range(len(splitter))]
        rows[UNKNOWN_PIECE] = ids.get("<mask>", rows[UNKNOWN_PIECE])
        return rows

    def _weights(self) -> dict[str, Tensor]:
        stored = load_file(self._folder / "model.safetensors")
        return {name.removeprefix("roberta."): weight for name, weight in stored.items()}

    def guesser(self, pieces: bytes) -> nn.Sequential:
        """Returns the head that guesses hidden pieces, as published if it was."""
        rows, old = self._rows(pieces), self._weights()
        width = len(old["embeddings.LayerNorm.bias"])
        head = nn.Sequential(
            nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width), nn.Linear(width, len(rows))
        )
        if "lm_head.bias" in old:
            new = {"3.bias": old["lm_head.bias"][rows]}
            for kind in ("weight", "bias"):
                new[f"0.{kind}"] = old[f"lm_head.dense.{kind}"]
                new[f"2.{kind}"] = old[f"lm_head.layer_norm.{kind}"]
            head.load_state_dict(new, strict=False)
        return head

    def network(self, pieces: bytes, scripts: int, layers: int) -> Network:
        shape = json.loads((self._folder / "config.json").read_bytes())
        if layers > shape["num_hidden_layers"]:
            raise InputError(f"layers is {layers}, but the base has {shape['num_hidden_layers']}")
        rows, old = self._rows(pieces), self._weights()
        unused = 2 * ("roberta" in shape["model_type"])  # Its positions count from 2.
        new = {
            "pieces.weight": old["embeddings.word_embeddings.weight"][rows],
            "positions.weight": old["embeddings.position_embeddings.weight"][unused:][:POSITIONS],
            "segments.weight": old["embeddings.token_type_embeddings.weight"].expand(2, -1),
        }
        for kind in ("weight", "bias"):
            new[f"input_norm.{kind}"] = old[f"embeddings.LayerNorm.{kind}"]
            for i in range(layers):
                layer = f"encoder.layer.{i}"
                new[f"layers.{i}.qkv.{kind}"] = torch.cat(
                    [old[f"{layer}.attention.self.{x}.{kind}"] for x in ("query", "key", "value")]
                )
                for ours, theirs in _PARTS.items():
                    new[f"layers.{i}.{ours}.{kind}"] = old[f"{layer}.{theirs}.{kind}"]
        sizes = (shape[key] for key in ("hidden_size", "intermediate_size", "num_attention_heads"))
        network = Network(len(rows), scripts, layers, *sizes)
        network.load_state_dict(new, strict=False)
        return network
