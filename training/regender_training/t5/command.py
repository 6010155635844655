"""Runs the paper's two stages, and writes the model folder."""

import io
import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceTrainer
from transformers import AutoModelForSeq2SeqLM, logging

from regender.jsonl import read_rows
from regender.t5 import folder
from regender.t5.prompt import END, TAGS, TARGETS, Pieces
from regender_client import InputError
from regender_training.loop import prepare
from regender_training.t5 import pairs
from regender_training.t5.config import SHIPPED, Config, Stage
from regender_training.t5.pairs import SENTINELS, Pair
from regender_training.t5.start import new_model
from regender_training.t5.train import Training
from regender_training.tagger import config as tagger
from regender_training.tagger.corpus import Corpus

_HELD_OUT_TEXTS = 50  # One in this many.
_HALF_PRECISION_BELOW = 1000  # Published T5s have weights too large for it.


def train_t5(
    data: Path, out: Path, base: str | None, path: Path | None, device: str | None
) -> None:
    config = Config.load(path or SHIPPED, base)
    device = prepare(out, device)
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    reading = tagger.Config(
        "ar",
        config.finetune.files,
        epochs=config.finetune.epochs,
        join_rate=0,
        held_out=config.held_out,
        seed=config.seed,
    )
    corpus = Corpus(reading, data)
    torch.manual_seed(config.seed)
    if config.pretrain:
        model, vocabulary = _pretrained(config, config.pretrain, corpus, data, out, device)
    else:
        model, vocabulary = _published(config.base)
    pieces = Pieces(vocabulary)

    def rewrites(epoch: int | None) -> Iterator[Pair]:
        readings = corpus.held_out_readings() if epoch is None else corpus.epoch(epoch)
        return pairs.rewrites(corpus, readings, pieces, Random(f"{config.seed} {epoch}"))

    training = Training(model, config, config.finetune, rewrites, out / "checkpoint.pt", device)
    training.train("fine-tuning, ")
    _export(model, vocabulary, config, corpus, out)
    print(f"wrote {out}; its checkpoint files are only needed to resume", file=sys.stderr)


def _published(base: str) -> tuple[Any, bytes]:
    try:
        local = Path(base).is_dir()
        path = Path(base, folder.PIECES) if local else Path(hf_hub_download(base, folder.PIECES))
        pieces = Pieces(path.read_bytes())
        if pieces.spell(pieces.word("أنت")) is None:
            raise InputError(f"the vocabulary of {base} cannot spell Arabic")
        return AutoModelForSeq2SeqLM.from_pretrained(base, dtype=torch.float32), path.read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"{base} cannot be loaded as a T5: {error}") from None


def _pretrained(
    config: Config, stage: Stage, corpus: Corpus, data: Path, out: Path, device: str
) -> tuple[Any, bytes]:
    texts = {
        name: [pairs.plain_words(corpus, str(r.get("text", ""))) for _, r in read_rows(data / name)]
        for name in stage.files
    }
    saved = out / "checkpoint-pieces.model"
    if not saved.exists():
        out.mkdir(parents=True, exist_ok=True)
        saved.write_bytes(_learn_pieces([each for file in texts.values() for each in file], config))
    vocabulary = saved.read_bytes()
    pieces = Pieces(vocabulary)
    size = pieces.size + SENTINELS
    model = new_model(config.shape, pieces)

    def corrupted(epoch: int | None) -> Iterator[Pair]:
        rng = Random(f"{config.seed} {epoch}")
        for name, share in stage.files.items():
            held, rest = texts[name][::_HELD_OUT_TEXTS], texts[name].copy()
            del rest[::_HELD_OUT_TEXTS]
            for words in held if epoch is None else rng.choices(rest, k=int(share * len(rest))):
                if ids := pieces.sentence(words):
                    yield pairs.corrupt(ids, size - 1, rng)

    checkpoint = out / "checkpoint-pretrained.pt"
    Training(model, config, stage, corrupted, checkpoint, device).train("pre-training, ")
    return model, vocabulary


def _learn_pieces(texts: list[list[str]], config: Config) -> bytes:
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=map(" ".join, texts),
        model_writer=model,
        vocab_size=config.vocabulary,
        hard_vocab_limit=False,
        character_coverage=0.99999,
        user_defined_symbols=[f"▁{tag}" for tag in (*TAGS, *TARGETS)],
        normalization_rule_name="identity",
        pad_id=0,
        eos_id=END,
        unk_id=2,
        bos_id=-1,
        minloglevel=2,
    )
    return model.getvalue()


def _export(model: Any, vocabulary: bytes, config: Config, corpus: Corpus, out: Path) -> None:
    small = (
        config.pretrain and max(w.abs().max() for w in model.parameters()) < _HALF_PRECISION_BELOW
    )
    (model.half() if small else model).save_pretrained(out)
    (out / folder.PIECES).write_bytes(vocabulary)
    for weights in out.glob("*.safetensors"):  # They are written for their owner alone.
        shutil.copymode(out / folder.PIECES, weights)
    manifest = {
        "format": folder.FORMAT,
        "hash": folder.content_hash(out),
        "threshold": config.threshold,
        "inflections": pairs.learn_inflections(corpus),
    }
    (out / folder.MANIFEST).write_text(json.dumps(manifest, ensure_ascii=False) + "\n", "utf-8")
    stages = {"Pre-training": config.pretrain, "Fine-tuning": config.finetune}
    rows = "".join(
        f"| {name} | {', '.join(f'`{each}`' for each in stage.files)}; epochs: {stage.epochs} |\n"
        for name, stage in stages.items()
        if stage
    )
    origin = f"`{Path(config.base).name}`" if config.base else "nothing"
    (out / "README.md").write_text(
        "# Regender T5 for Arabic\n\n"
        "Rewrites a sentence for the genders of its speaker and addressee.\n\n| | |\n|---|---|\n"
        f"| Model format | {folder.FORMAT} |\n| Started from | {origin} |\n"
        f"| Size | {model.num_parameters():,} weights |\n{rows}\n{config.card.strip()}\n",
        "utf-8",
    )
