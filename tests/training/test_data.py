import pytest

from regender.jsonl import read_rows
from regender.languages import LANGUAGES
from regender_training.data import labelled, notation
from regender_training.data.declension import decline, feminine_modifier
from regender_training.data.quote import quote
from regender_training.data.spanish import plural
from regender_training.noise import NOISE
from regender_training.tagger.config import DEFAULTS
from regender_training.tagger.examples import make_example
from support import ROOT


def test_a_written_sentence_renders_in_every_gender():
    sentence = notation.parse_written(
        "Hablé {del|de la A} {rey|reina A*} {solo|sola I}. || The king. || A=m"
    )
    assert sentence.render({"A": "f", "I": "m"}).text == "Hablé de la reina solo."
    assert (sentence.source, sentence.fixed) == ("The king.", {"A": "m"})


def test_a_contraction_is_learned_on_its_article_and_points_to_its_noun():
    sentence = notation.parse_written("Hablé {del|de la A} {rey|reina A*}.")
    example = make_example((sentence, {"A": "f"}), LANGUAGES["es"], NOISE["es"]())
    assert [(t.word, t.respelling, t.mention) for t in example.targets] == [
        (3, ("la", "el"), 4),
        (4, ("reina", "rey"), 4),
    ]


@pytest.mark.parametrize("lang", ["es", "sr"])
def test_the_written_sentences_parse(lang):
    assert len(list(labelled.written(ROOT / "training" / "written" / lang))) > 3000


def test_declension():
    cells = decline(["radnik", "radnika", "radniče", "radnici", "radnica"])
    assert cells["sv"] == ("radniče", "radnice")
    assert cells["pa"] == ("radnike", "radnice")
    assert cells["pd"] == ("radnicima", "radnicama")
    assert [
        feminine_modifier(*each) for each in [("mog", "sa"), ("novom", "sd"), ("taj", "sn")]
    ] == ["moju", "novoj", "ta"]
    assert [plural(word) for word in ("actriz", "alemán", "alumna")] == [
        "actrices",
        "alemanes",
        "alumnas",
    ]


@pytest.mark.parametrize(
    ("word", "form", "learned"),
    [
        ("فهمت", "فهمتي", "فهمت"),
        ("انت", "انتى", "انت"),
        ("اسكت", "اسكتي", "اسكتي"),
        ("سعيد", "سعيده", "سعيدة"),
    ],
)
def test_colloquial_arabic_spellings_are_not_learned(word, form, learned):
    assert NOISE["ar"]().counterpart(word, form, "f") == learned


@pytest.mark.parametrize(
    ("frame", "feminine"),
    [
        ("«…», dijo {él|ella A*}, y salí {solo|sola I}.", "«Estoy listo», dijo él, y salí sola."),
        ("Dije «…», {serio|seria I}.", "Dije «Estoy lista», seria."),
    ],
)
def test_the_i_of_a_quotation_is_whoever_says_it(frame, feminine):
    speech = notation.parse_written("Estoy {listo|lista I}.")
    quoted = quote(speech, notation.parse_written(frame))
    assert quoted.render({"I": "f", "A": "m"}).text == feminine


def test_an_abbreviation_is_learned_without_its_full_stop():
    sentence = notation.parse_written("Vino {el|la A} {Sr.|Sra. A*} Gil.")
    example = make_example((sentence, {"A": "m"}), LANGUAGES["es"], NOISE["es"]())
    assert [t.respelling for t in example.targets] == [("el", "la"), ("sr", "sra")]


@pytest.mark.parametrize("path", sorted(DEFAULTS.glob("*.txt")), ids=lambda path: path.name)
def test_the_sentences_beside_the_configs_include_no_case(path):
    cases = {row["text"] for _, row in read_rows(ROOT / "tests" / "cases.jsonl")}
    sentences = list(labelled.read_written(path))
    texts = {s.render(dict.fromkeys(s.referents, g)).text for s in sentences for g in "mf"}
    assert len(texts) > 1000
    assert not texts & cases
