"""The rules that stand beside the model."""

import pytest

from regender.analysis import Analysis, Referent, Slot
from regender.languages import LANGUAGES


@pytest.mark.parametrize(
    ("word", "proposed", "right"),
    [
        ("أضف", "أضفي", "أضيفي"),
        ("واختره", "واختريه", "واختاريه"),
        ("تستطع", "تستطعي", "تستطيعي"),
        ("استريحي", "استريح", "استرح"),
        ("تختاري", "تختار", "تختار"),
        ("اكتب", "اكتبي", "اكتبي"),
    ],
)
def test_a_hollow_verb_changes_its_stem(word, proposed, right):
    assert LANGUAGES["ar"].mend("", word, proposed) == right


@pytest.mark.parametrize(
    ("previous", "word", "proposed", "right"),
    [
        ("أن", "تكتب", "تكتبين", "تكتبي"),
        ("ولن", "تنسى", "تنسين", "تنسي"),
        ("لم", "تقل", "تقلين", "تقولي"),
        ("هل", "تكتب", "تكتبين", "تكتبين"),
    ],
)
def test_a_particle_sets_the_mood(previous, word, proposed, right):
    assert LANGUAGES["ar"].mend(previous, word, proposed) == right


@pytest.mark.parametrize(
    ("text", "feminine"),
    [
        ("قال سامي: «أنا متعب». أنا سعيد.", "قال سامي: «أنا متعب». أنا سعيدة."),
        ('"أنا متعب"، قال سامي.', '"أنا متعب"، قال سامي.'),
        ("قلت له: «أنا متعب».", "قلت له: «أنا متعبة»."),
        ('"أنا متعب."', '"أنا متعبة."'),
    ],
)
def test_arabic_quoted_speech_keeps_its_own_speaker(rewriter, text, feminine):
    assert rewriter.rewrite(text, lang="ar", speaker="f").text == feminine


@pytest.mark.parametrize(
    ("text", "found", "withheld"),
    [
        ("Vino el maestro.", {"el": "la", "maestro": "maestra"}, ""),
        ("Vino el maestro.", {"maestro": "maestra"}, "low_confidence"),
        ("Vino el maestro.", {"el": "la"}, "low_confidence"),
        ("Vino el artista.", {"el": "la"}, ""),
        ("Ayer los vimos.", {"los": "las"}, ""),
    ],
)
def test_half_a_spanish_phrase_is_withheld(text, found, withheld):
    person = Referent("person")
    slots = [
        Slot(text.index(m), text.index(m) + len(m), [m, f], [person], ["m"])
        for m, f in found.items()
    ]
    LANGUAGES["es"].finish(text, Analysis([person], slots))
    assert person.withheld == withheld


@pytest.mark.parametrize(
    ("lang", "text", "feminine"),
    [
        ("es", "Estoy muuuy contentooo", "Estoy muuuy contentaaa"),
        ("es", "ya estoy listoo", "ya estoy listaa"),
        ("sr", "Ja sam doveooo psa", "Ja sam dovelaaa psa"),
        ("es", "Soy co-autor del libro.", "Soy co-autora del libro."),
        ("es", "Estoy **contento** y _tranquilo_.", "Estoy **contenta** y _tranquila_."),
        ("ar", "سيدي/سيدتي، أنا سعيد.", "سيدي/سيدتي، أنا سعيدة."),
    ],
)
def test_text_as_it_is_typed(rewriter, lang, text, feminine):
    assert rewriter.rewrite(text, lang=lang, speaker="f", addressee="f").text == feminine


@pytest.mark.parametrize(
    ("lang", "masculine", "feminine"),
    [("es", "Él vive aquí.", "Ella vive aquí."), ("sr", "Bili su umorni.", "Bile su umorne.")],
)
def test_an_everyday_word_is_not_taken_for_a_name(rewriter, lang, masculine, feminine):
    found = rewriter.batch([masculine, feminine], lang=lang, flip=True)
    assert [each.text for each in found] == [feminine, masculine]


@pytest.mark.parametrize(
    ("text", "is_adjective"),
    [
        ("Bio sam", False),
        ("Ustao i отишао сам", False),
        ("Bio sam sam", True),
        ("Ja sam bio sam", True),
    ],
)
def test_the_serbian_auxiliary_never_changes(text, is_adjective):
    speaker = Referent("speaker")
    slot = Slot(len(text) - 3, len(text), [text[-3:], text[-3:] + "a"], [speaker], ["m"])
    analysis = Analysis([speaker], [slot])
    LANGUAGES["sr"].finish(text, analysis)
    assert bool(analysis.slots) == is_adjective


def test_a_spanish_noun_follows_its_article_and_adjective():
    speaker, person = Referent("speaker"), Referent("person")
    slots = [
        Slot(4, 6, ["un", "una"], [speaker], ["m"]),
        Slot(7, 10, ["rey", "reina"], [person], ["m"]),
        Slot(11, 16, ["justo", "justa"], [speaker], ["m"]),
    ]
    LANGUAGES["es"].finish("Soy un rey justo.", Analysis([speaker, person], slots))
    assert [slot.referents for slot in slots] == [[speaker]] * 3


def test_a_noun_that_looks_like_a_declined_name_fixes_nobody(rewriter):
    assert rewriter.rewrite("Majka je došla.", lang="sr", others="m").text == "Otac je došao."
