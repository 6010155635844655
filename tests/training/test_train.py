"""Really trains, on a few sentences."""

import json
import shutil

import pytest
import torch

from regender import Rewriter
from regender.tagger.folder import find_models
from regender_client import InputError
from regender_training.tagger.config import Config
from regender_training.tagger.corpus import Corpus
from regender_training.tagger.train import Run
from regender_training.tagger.vocabulary import choose_vocabulary
from support import cli

WORDS = "cansad content segur list nuev alt ocupad perdid".split()


@pytest.fixture
def data(tmp_path):
    rows = [
        {"MM": f"Estoy {w}o .", "FM": f"Estoy {w}a .", "MF": f"Estoy {w}o .", "FF": f"Estoy {w}a ."}
        for w in WORDS
    ]
    rows.append(dict.fromkeys(("MM", "FM", "MF", "FF"), "El tren es nuevo ."))
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return tmp_path


def config(folder, settings):
    path = folder / "config.toml"
    path.write_text(f'lang = "es"\nheld_out = 0\n{settings}\n[files]\n"rows.jsonl" = 8\n')
    return path


@pytest.mark.parametrize(
    "settings",
    [
        "layers = 1\nepochs = 10\nbatch_pieces = 64\nlearning_rate = 1e-3",
        'base = "shipped"\nepochs = 1\nlearning_rate = 1e-5',
    ],
    ids=["published encoder", "shipped folder"],
)
def test_a_trained_folder_serves(data, settings):
    done = cli(
        "train", "tagger", "--data", data, "--out", data / "out", "--config", config(data, settings)
    )
    assert done.returncode == 0, done.stderr
    assert "| `rows.jsonl` | 9 | 8 | 0 |" in (data / "out" / "README.md").read_text()
    answer = cli(
        "rewrite", "--model", data / "out", "--lang", "es", "--speaker", "f", stdin="Estoy listo.\n"
    )
    assert answer.stdout == "Estoy lista.\n"


def start(settings, data, checkpoint):
    corpus = Corpus(settings, data)
    return Run(settings, corpus, choose_vocabulary(settings, corpus), data / checkpoint, "cpu")


def test_a_resumed_run_ends_as_an_unbroken_one(data):
    settings = Config.load(
        config(data, 'layers = 1\nepochs = 1\nbatch_pieces = 128\npolish = {"rows.jsonl" = 4}')
    )
    whole = start(settings, data, "whole.pt")
    whole.train()
    next(start(settings, data, "broken.pt").epochs())
    resumed = start(settings, data, "broken.pt")
    assert list(resumed.epochs()) == [2]
    for a, b in zip(whole.network.parameters(), resumed.network.parameters(), strict=True):
        assert torch.allclose(a, b, atol=1e-4)
    with pytest.raises(InputError, match="other settings"):
        start(Config.load(config(data, "layers = 1\nepochs = 3")), data, "broken.pt")


def test_a_tagger_learns_from_its_teachers_alone(data):
    """Its own labelled file says nothing of the speaker."""
    (data / "neutral.jsonl").write_text((data / "rows.jsonl").read_text().splitlines()[-1])
    texts = [f"Estoy {w}o." for w in WORDS] + ["Estoy harto."]
    (data / "texts.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in texts))
    (data / "dev.jsonl").write_text('{"text": "estoy harto"}\n')
    (data / "config.toml").write_text("""
        lang = "es"
        held_out = 0
        files = {"rows.jsonl" = 1}
        [distil]
        layers = 1
        epochs = 10
        batch_pieces = 64
        learning_rate = 1e-3
        files = {"neutral.jsonl" = 1}
        taught = {"texts.jsonl" = 8}
        unlabelled = "texts.jsonl"
        reported = ["dev.jsonl"]
        teachers = 2
        adapt_epochs = 1
        teacher = {files = {"rows.jsonl" = 8}}
    """)
    flags = ("--data", data, "--out", data / "out", "--config", data / "config.toml", "--distil")
    done = cli("train", "tagger", *flags)
    assert done.returncode == 0, done.stderr
    assert "`texts.jsonl` (8)" in (data / "out" / "README.md").read_text()
    with Rewriter([data / "out"]) as rewriter:
        assert rewriter.rewrite("Estoy listo.", lang="es", speaker="f").text == "Estoy lista."


def test_a_tagger_labels_plain_text_for_its_own_further_training(data):
    texts = ["Estoy cansado.", "Mi hermano dice que estás listo."]
    (data / "rows.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in texts))
    path = config(
        data, 'base = "shipped"\nself_labelled = ["rows.jsonl"]\nbase_share = 1\nepochs = 1'
    )
    run = start(Config.load(path), data, "run.pt")
    flipped = [
        each.render(dict.fromkeys("IU?", "f")).text for each in run.corpus.files["rows.jsonl"]
    ]
    assert flipped == ["Estoy cansada.", "Mi hermano dice que estás lista."]
    before = run.network.output.weight.clone()
    run.train()
    assert not torch.allclose(run.network.output.weight, before)
    run.blend_with_base()
    assert torch.allclose(run.network.output.weight, before)


def test_a_broken_row_is_named(data):
    (data / "rows.jsonl").write_text('{"MM": "a"}\n')
    done = cli(
        "train", "tagger", "--data", data, "--out", data / "out", "--config", config(data, "")
    )
    assert (done.returncode, "rows.jsonl, line 1: the row lacks 'FM'" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("model.json", lambda old: old.replace(b'"format":1', b'"format":9'), "model format 9"),
        ("tagger.onnx", lambda old: old[:-10], "do not match its hash"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused(tmp_path, name, damage, cause):
    folder = shutil.copytree(find_models()["es"].path, tmp_path / "model")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(InputError, match=cause):
        Rewriter([folder]).rewrite("Hola.", lang="es", speaker="f")
