"""The masked LM in the model tier, against transformers' own forward pass."""

import random

import numpy as np
import pytest
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer, BertConfig, BertModel, RobertaConfig

from infill.taggers import LM
from regender.engine import EngineSettings
from regender.infill.checkpoint import Checkpoint
from regender.infill.lm import Blank, Vocabulary
from regender.infill.model import MaskedModel, lm_name
from regender.infill.rows import IDS, SCORES, Row
from regender_client import RegenderError

SMALL = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "vocab_size": 119547}


@pytest.fixture(scope="module")
def model():
    return MaskedModel(LM)


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(Checkpoint(LM))


def _saved(network, folder):
    network.save_pretrained(folder)
    AutoTokenizer.from_pretrained(LM).save_pretrained(folder)
    return str(folder)


def test_the_defaults_are_the_papers():
    assert "bert-base-spanish" in lm_name("es", EngineSettings())
    assert lm_name("sr", EngineSettings()) == LM
    assert lm_name("es", EngineSettings(infill_lm="mine")) == "mine"


def test_an_answer_does_not_depend_on_its_batch(model):
    rng = random.Random(0)
    lengths = sorted(rng.choice((3, 7, 7, 20, 45)) for _ in range(16))
    rows = [
        Row(rng.sample(range(200, 50_000), n), rng.randrange(n), [900] * rng.randrange(2)).pack()
        for n in lengths
    ]
    together = model.run(rows)
    assert together == [model.run([row])[0] for row in rows]
    assert {len(answer) for answer in together} == {100 * IDS.itemsize, SCORES.itemsize}


def test_only_whole_words_are_candidates(model, vocabulary):
    (top,) = vocabulary.top([Blank(["Madrid", "es", "", "capital", "de", "España"], 2)], model.run)
    assert top[0] == "la"
    assert all(map(str.isalpha, top))


def test_candidates_of_several_pieces_are_scored(model, vocabulary):
    blank = Blank("La actriz fue  por el jurado .".split(" "), 3)
    ((masculine, feminine),) = vocabulary.scores(
        [(blank, ["galardonado", "galardonada"])], model.run
    )
    assert masculine < feminine < 0


@pytest.mark.parametrize("config", [BertConfig, RobertaConfig])
def test_each_family_scores_as_transformers_does(config, tmp_path):
    torch.manual_seed(0)
    network = AutoModelForMaskedLM.from_config(config(initializer_range=0.5, **SMALL)).eval()
    name = _saved(network, tmp_path)
    row = Row([101, 5000, 103, 6000, 102], 2, [7, 8000])
    (answer,) = MaskedModel(name).run([row.pack()])
    expected = network(torch.tensor([row.ids])).logits[0, 2].log_softmax(0)[row.wanted]
    assert np.frombuffer(answer, SCORES) == pytest.approx(expected.tolist(), abs=1e-3)
    assert Checkpoint(name).hash != Checkpoint(LM).hash


@pytest.mark.parametrize("kind", ["empty", "without a head"])
def test_an_unfit_lm_names_the_setting(kind, tmp_path):
    name = str(tmp_path) if kind == "empty" else _saved(BertModel(BertConfig(**SMALL)), tmp_path)
    with pytest.raises(RegenderError, match="REGENDER_INFILL_LM") as raised:
        MaskedModel(name)
    assert raised.value.reason == "MODEL_MISSING"
