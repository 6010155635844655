"""The paper's presets, on multilingual BERT."""

import sys

import pytest

from infill.taggers import FLIPS, PAPER_FLIPS
from regender.infill import filters
from regender.infill.presets import PRESETS
from regender.infill.sentences import Word
from support import ROOT


@pytest.mark.parametrize(
    ("distance", "candidate", "rate"),
    [
        ("acer", "cansadas", 2 / 8),
        ("ocer", "cansadas", 2 / 7),
        ("ccer", "cansadas", 4 / 15),
        ("ccer+", "cansada", 1 / 7),
        ("ccer+", "cansadas", 8 / 15),
        ("ccer+", "pensado", 4 / 7),
    ],
)
def test_error_rates(distance, candidate, rate):
    assert filters.error_rate(distance, "cansado", candidate) == pytest.approx(rate)


@pytest.mark.parametrize(
    ("lang", "preset", "word", "candidates", "first"),
    [
        ("es", "baseline", "bienvenidos", "bienvenidos bienvenidas", ["bienvenidos"]),
        ("es", "ocer", "bienvenidos", "bienvenidos bienvenido bienvenidas", ["bienvenido"]),
        ("es", "ccer+", "bienvenidos", "bienvenidos bienvenido bienvenidas", ["bienvenidas"]),
        ("sr", "ccer+pos", "mu", "joj", []),
        ("sr", "ccer+pos-pronouns", "mu", "joj", ["joj"]),
    ],
)
def test_ranking(lang, preset, word, candidates, first):
    ranked = filters.ranked(PRESETS[lang][preset], Word(word, upos="PRON"), candidates.split())
    assert ranked[:1] == first


@pytest.mark.parametrize("lang", PAPER_FLIPS)
def test_a_preset_answers_as_in_the_paper(flip, lang):
    preset, text, expected = PAPER_FLIPS[lang]
    assert flip(lang, text, preset) == expected


def test_an_attached_pronoun_is_a_word_of_its_own(flip):
    assert flip("es", "Quiero verlo.", "ccer+lo-la") == "Quiero verla."


@pytest.mark.parametrize(("lang", "preset"), [("es", "ccer+lo-la+pos"), ("sr", "ccer+")])
def test_the_engine_answers_as_the_plain_method(infill, engine_settings, monkeypatch, lang, preset):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT / "benchmarks")])
    from plain_infill import plain_infill

    plain = plain_infill(lang, engine_settings, preset)
    texts = [masculine for masculine, _ in FLIPS[lang]]
    texts.append(" ".join(texts[:2]))
    results = infill.batch(texts, lang=lang, flip=True, engine=f"infill:{preset}")
    assert [each.text for each in results] == [*map(plain, texts)] != texts
