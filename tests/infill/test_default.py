"""The default preset, on the tiny taggers."""

import logging
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infill.taggers import FLIPS
from regender.answers import apply_edits
from regender.infill.presets import PRESETS
from regender_client import Item

PAIRS = [(lang, *pair) for lang, pairs in FLIPS.items() for pair in pairs]


@pytest.mark.parametrize(("lang", "masculine", "feminine"), PAIRS)
def test_flips_both_ways(flip, lang, masculine, feminine):
    assert flip(lang, masculine) == feminine
    assert flip(lang, feminine) == masculine


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("es", "El coche es nuevo."),
        ("es", "No lo sé."),
        ("es", "He llegado a la casa."),
        ("es", "Tengo un libro y lo leo."),
        ("es", "Juan está cansado."),
        ("es", ""),
        ("sr", "Voz je stigao."),
        ("sr", "Knjiga je nova."),
        ("sr", "Vi ste došli."),
        ("sr", "Marko je došao."),
        ("sr", " \n"),
    ],
)
def test_things_names_and_polite_forms_stay(flip, lang, text):
    assert flip(lang, text) == text


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("es", "HABLO DEL DIRECTOR.", "HABLO DE LA DIRECTORA."),
        ("es", "Estoy  <b>cansado</b>.", "Estoy  <b>cansada</b>."),
        ("es", *(unicodedata.normalize("NFD", f"Los niñ{v}s están content{v}s.") for v in "oa")),
        ("sr", "Он је добар учитељ.", "Она је добра учитељица."),
    ],
)
def test_the_writing_is_kept(flip, lang, text, expected):
    assert flip(lang, text) == expected.replace("Los", "Las")


def test_a_possessive_varies_with_its_owner_and_its_noun(infill):
    found = infill.variants("Vidim njegovog brata.", lang="sr", engine="infill")
    ends = ("njegovog brata", "njenog brata", "njegovu sestru", "njenu sestru")
    assert {each.text for each in found.variants} == {f"Vidim {end}." for end in ends}


def test_referents_have_roles(infill):
    text = "Estoy cansado. ¿Estás lista? Él es mi amigo. Juan está cansado."
    found = infill.rewrite(text, lang="es", flip=True, engine="infill").referents
    assert [(each.role, each.gender, each.fixed_by) for each in found] == [
        ("speaker", "m", ""),
        ("addressee", "f", ""),
        ("person", "m", ""),
        ("person", "m", "name"),
    ]


@pytest.mark.parametrize("lang", FLIPS)
def test_the_longest_text_is_flipped_to_its_end(flip, lang):
    masculine, feminine = FLIPS[lang][0]
    count = 50_000 // (len(masculine) + 1)
    assert flip(lang, f"{masculine} " * count) == f"{feminine} " * count


@pytest.mark.parametrize("lang", FLIPS)
@pytest.mark.parametrize("text", ["do" * 25_000, "1 " * 25_000], ids=["one word", "one sentence"])
def test_a_text_without_breaks_is_cut(flip, lang, text):
    assert flip(lang, text) == text


def _texts(lang):
    known = sorted({word for pair in FLIPS[lang] for text in pair for word in text.split()})
    odd = st.sampled_from(["{name}", "[MASK]", "\n", "_", "#", "😀", "ß", "İ", "ﬁ", ",", "y", "i"])
    word = st.sampled_from(known) | odd | st.text(st.characters(codec="utf-8"), max_size=5)
    return st.lists(word, max_size=12).map(" ".join)


@pytest.mark.parametrize("lang", FLIPS)
@settings(max_examples=25)
@given(data=st.data())
def test_any_text_changes_only_by_its_edits_and_whatever_its_batch(infill, lang, data):
    texts = data.draw(st.lists(_texts(lang), min_size=2, max_size=6))
    presets = st.sampled_from(["default", "default", "default", "ccer+"])
    items = [Item(t, lang, flip=True, engine=f"infill:{data.draw(presets)}") for t in texts]
    results = infill.batch(items)
    for item, result in zip(items, results, strict=True):
        assert result.error is None
        assert apply_edits(item.text, result.edits) == result.text
        assert result.text.count("{name}") == item.text.count("{name}")
    assert infill.rewrite(items[0]).text == results[0].text


def test_no_text_is_logged(flip, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    for lang, presets in PRESETS.items():
        for preset in presets:
            flip(lang, "Zzyzx lo video.", preset)
    assert "zzyzx" not in (caplog.text + "".join(capfd.readouterr())).lower()
