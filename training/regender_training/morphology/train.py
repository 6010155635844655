"""Runs each library's trainer, and lays the result out as that library's own downloads are."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from regender.infill.spanish.clitics import parts
from regender.languages import LANGUAGES
from regender.text import words
from regender_training.data.corpora import Corpora
from regender_training.morphology import speech, treebanks, vectors

_PACKAGE = "standard"
_DEPENDENCIES = [{"model": "pretrain", "package": _PACKAGE}]
_HELD_OUT = 300  # Sentences that choose the best checkpoint.
_NETWORK = {
    "hidden_dim": 96,
    "char_hidden_dim": 96,
    "char_emb_dim": 32,
    "word_emb_dim": 48,
    "transformed_dim": 64,
    "deep_biaff_hidden_dim": 160,
    "word_dropout": 0.08,
    "dropout": 0.25,
    "log_step": 250,
}


def train_stanza(data: Path, out: Path, steps: int) -> None:
    from stanza.models import tagger
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
    from stanza.models.common.vocab import VOCAB_PREFIX

    with TemporaryDirectory() as scratch:
        known, table = _prepare("es", data, Path(scratch), parts, speech.spanish_person)
        pretrain = _lay_out(out, "es", {"packages": {"default": {"pos": _PACKAGE}}})
        table = torch.cat([torch.zeros(len(VOCAB_PREFIX), table.shape[1]), table])
        Pretrain(vocab=PretrainedWordVocab(known, lower=True), emb=table).save(str(pretrain))
        own = {"wordvec_pretrain_file": pretrain, "batch_size": 32, "word_cutoff": 4}
        tagger.main(_arguments("es_gsd", Path(scratch), out / "es", steps, own))


def train_classla(data: Path, out: Path, steps: int) -> None:
    from classla.models import tagger

    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        vectors.write(*_prepare("sr", data, scratch, lambda word: [word]), scratch / "vectors.txt")
        index = {
            "tokenize": {_PACKAGE: {"library": "reldi", "type": _PACKAGE}},
            "default_processors": {"tokenize": _PACKAGE, "pos": _PACKAGE},
            "default_dependencies": {"pos": _DEPENDENCIES},
        }
        own = {
            "pretrain_file": _lay_out(out, "sr", index),
            "wordvec_file": scratch / "vectors.txt",
            "gold_file": scratch / "dev.conllu",
            "output_file": scratch / "tagged.conllu",
            "batch_size": 600,
        }
        tagger.main(_arguments("sr_set", scratch, out / "sr", steps, own))


def _prepare(
    lang: str,
    data: Path,
    scratch: Path,
    split: Callable[[str], list[str]],
    repersoned: Callable[[treebanks.Token, int], treebanks.Token] | None = None,
) -> tuple[list[str], torch.Tensor]:
    """Writes the trainer's files, and returns word vectors."""
    language, rng = LANGUAGES[lang], random.Random(0)
    sentences = treebanks.read(data, language)
    rng.shuffle(sentences)
    # A treebank too small to spare any sentences is measured on those that it trains on.
    train = sentences[_HELD_OUT:] if len(sentences) > 5 * _HELD_OUT else sentences
    for name, part in (("train", train), ("dev", sentences[:_HELD_OUT])):
        short = [clause for each in part for clause in speech.clauses(each, rng, repersoned)]
        treebanks.write(part + short, scratch / f"{name}.conllu")

    corpora = Corpora(data, language, [])
    names = sorted(path.name.removesuffix(".jsonl.gz") for path in data.glob("*.train.jsonl.gz"))
    texts = (row["text"] for name in names for row in corpora.rows(name) if "text" in row)
    plain = [
        [
            part
            for word in words.split(text)
            for part in split("".join(language.plain(word).split()))
        ]
        for text in texts
        if not corpora.is_reported(text)
    ]
    return vectors.learn(plain or [[token.form for token in each] for each in sentences])


def _lay_out(out: Path, lang: str, index: dict[str, Any]) -> Path:
    """Writes the index of models. Returns where the word vectors go."""
    pretrain = out / lang / "pretrain" / f"{_PACKAGE}.pt"
    pretrain.parent.mkdir(parents=True, exist_ok=True)
    pretrain.unlink(missing_ok=True)  # Classla would reuse an earlier run's.
    models = {"pos": {_PACKAGE: {"dependencies": _DEPENDENCIES}}, "pretrain": {_PACKAGE: {}}}
    (out / "resources.json").write_text(json.dumps({lang: models | index}, indent=2))
    return pretrain


def _arguments(name: str, scratch: Path, out: Path, steps: int, own: dict[str, Any]) -> list[str]:
    settings = {
        "lang": out.name,
        "shorthand": name,
        "train_file": scratch / "train.conllu",
        "eval_file": scratch / "dev.conllu",
        "save_dir": out / "pos",
        "save_name": f"{_PACKAGE}.pt",
        "max_steps": steps,
        "eval_interval": steps if steps < 500 else steps // (steps // 250),
    }
    flags = (f"--{key}={value}" for key, value in (settings | _NETWORK | own).items())
    return [*flags, "--share_hid", "--fix_eval_interval"]
