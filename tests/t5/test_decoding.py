"""Checking a draft must give what `transformers` generates one piece at a time."""

from random import Random

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM

from regender.t5.drafts import Guided
from regender.t5.filter import Filter
from regender.t5.folder import PIECES, SHIPPED, T5Folder
from regender.t5.model import T5Model
from regender.t5.prompt import END, Generated, Pieces, Request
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


def test_a_guided_output_is_greedy_but_for_the_words_taken_back(folder):
    """The same rule, applied to `transformers` one piece at a time and with no cache."""
    model, asked = T5Model(str(folder)), [each._replace(guided=True) for each in requests()]
    plain = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)
    inflects = Filter(VOCABULARY, T5Folder.open(folder).inflections).inflects
    for each, ids in zip(asked, generated(model, asked), strict=True):
        output = Guided(each.draft, VOCABULARY, inflects)
        while not (output.ids and output.ended):
            written = torch.tensor([[0, *output.ids]])
            scores = plain(torch.tensor([each.prompt]), decoder_input_ids=written).logits
            output.write(int(scores[0, -1].argmax()))
        assert ids == output.ids
        assert ids[-1] == END
        assert len(VOCABULARY.word_starts(ids[:-1])) == len(VOCABULARY.word_starts(each.draft))


@pytest.mark.parametrize("prompt", [[], [5, -1], [10**6], [5] * 600], ids=len)
def test_a_malformed_row_is_refused(prompt):
    with pytest.raises(ValueError, match=r"malformed|empty"):
        T5Model(str(SHIPPED)).run([Request(prompt, []).pack(0)])
