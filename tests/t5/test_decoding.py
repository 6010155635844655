"""Checking a draft must give what `transformers` generates one piece at a time."""

from random import Random

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM

from regender.t5.folder import PIECES, SHIPPED
from regender.t5.model import T5Model
from regender.t5.prompt import Generated, Pieces, Request
from sentences import TEXTS
from t5_folders import untrained

VOCABULARY = Pieces((SHIPPED / PIECES).read_bytes())


@pytest.fixture(scope="module", params=["shipped", "t5", "mt5"])
def folder(request, tmp_path_factory):
    """An untrained model leaves the draft at every step."""
    kind = request.param
    return SHIPPED if kind == "shipped" else untrained(tmp_path_factory.mktemp(kind), kind)


def requests():
    rng = Random(1)
    words = " ".join(TEXTS).split()
    texts = [text.split() for text in TEXTS] + [rng.choices(words, k=n) for n in (1, 2, 9, 30)]
    drafts = map(VOCABULARY.sentence, texts)
    return [Request(VOCABULARY.prompt(ids, rng.choice(["FM", "MF", "FF"])), ids) for ids in drafts]


def generated(model, asked):
    return [Generated.unpack(row).ids for row in model.run([each.pack(1) for each in asked])]


def test_the_output_is_the_greedy_one_whatever_the_batch(folder):
    model, asked = T5Model(str(folder)), requests()
    plain = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
    outputs = generated(model, asked)
    assert outputs == [generated(model, [each])[0] for each in asked]
    for each, ids in zip(asked, outputs, strict=True):
        expected = plain.generate(torch.tensor([each.prompt]), max_new_tokens=len(ids))
        assert ids == expected[0, 1:].tolist()


@pytest.mark.parametrize("prompt", [[], [5, -1], [10**6], [5] * 600], ids=len)
def test_a_malformed_row_is_refused(prompt):
    with pytest.raises(ValueError, match=r"malformed|empty"):
        T5Model(str(SHIPPED)).run([Request(prompt, []).pack(0)])
