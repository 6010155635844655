"""Cuts a published BERT-style encoder down to the layers and word pieces that a tagger needs."""

import json
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

from regender.tagger.encoding import POSITIONS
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

    def network(self, pieces: bytes, scripts: int, layers: int) -> Network:
        shape = json.loads((self._folder / "config.json").read_bytes())
        vocabulary = json.loads((self._folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        ids = {piece: i for i, (piece, _) in enumerate(vocabulary)}
        splitter = SentencePieceProcessor(model_proto=pieces)
        rows = [ids[splitter.id_to_piece(i)] for i in range(len(splitter))]
        old = load_file(self._folder / "model.safetensors")
        new = {
            "pieces.weight": old["embeddings.word_embeddings.weight"][rows],
            "positions.weight": old["embeddings.position_embeddings.weight"][:POSITIONS],
            "segments.weight": old["embeddings.token_type_embeddings.weight"],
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
