"""Really trains, on a few sentences."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regender import Rewriter
from regender.engine import EngineSettings
from regender.t5.prompt import END
from regender_training.t5.pairs import corrupt
from support import cli
from t5_folders import untrained

WORDS = "سعيد متعب جاهز مشغول حزين جديد".split()
CONFIG = """
held_out = 0
vocabulary = 200
shape = {d_model = 64, d_kv = 16, num_heads = 4, d_ff = 128, num_layers = 2, dropout_rate = 0}
pretrain = {files = {"rows.jsonl" = 8}, epochs = 2, batch_pieces = 128, learning_rate = 3e-3}
finetune = {files = {"rows.jsonl" = 40}, epochs = 8, batch_pieces = 128, learning_rate = 3e-3}
"""


@pytest.fixture
def train(tmp_path):
    rows = [
        {"text": f"أنا {word}{ending}", "MM": f"أنا {word}", "MF": f"أنا {word}"}
        | dict.fromkeys(("FM", "FF"), f"أنا {word}ة")
        for word in WORDS
        for ending in ("", "ة")
    ]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (tmp_path / "config.toml").write_text(CONFIG)
    flags = ("--data", tmp_path, "--out", tmp_path / "out", "--config", tmp_path / "config.toml")
    return lambda *more: cli("train", "t5", *flags, *more)


@pytest.mark.parametrize("published", [False, True], ids=["pre-trained here", "an mT5 folder"])
def test_a_trained_folder_serves(train, tmp_path, published):
    done = train(*(["--base", untrained(tmp_path / "base", "mt5")] if published else []))
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out" / "model.safetensors").stat().st_mode & 0o044
    assert ("pre-training, epoch 2" in done.stderr) != published
    with Rewriter(engines=EngineSettings(t5_dir=tmp_path / "out")) as rewriter:
        results = rewriter.batch(["أنا جاهز", "أنا حزينة"], lang="ar", engine="t5", flip=True)
    assert [each.text for each in results] == ["أنا جاهزة", "أنا حزين"]


def test_a_base_without_arabic_is_refused(train):
    done = train("--base", "google-t5/t5-small")
    assert (done.returncode, "cannot spell Arabic" in done.stderr) == (2, True)


@given(st.lists(st.integers(2, 50), min_size=1, max_size=100), st.integers())
def test_the_hidden_spans_restore_the_text(ids, seed):
    shown, hidden = corrupt(ids, 199, Random(seed))
    assert shown[-1] == hidden[-1] == END
    spans = {}
    for piece in hidden[:-1]:
        if piece > 99:
            span = spans[piece] = []
        else:
            span.append(piece)
    assert spans and all(spans.values())
    assert [n for piece in shown[:-1] for n in spans.get(piece, [piece])] == ids
