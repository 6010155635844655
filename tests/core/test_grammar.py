"""Each kind of agreement, in both directions. The sentences are model-written."""

import pytest

# The language, the target, and the text for a man and for a woman.
PAIRS = [
    ("es", "others", "Le escribí al nuevo vecino.", "Le escribí a la nueva vecina."),
    ("es", "others", "Es el coche del abuelo.", "Es el coche de la abuela."),
    ("es", "others", "El estudiante llegó mojado.", "La estudiante llegó mojada."),
    ("es", "others", "Su padre fue actor.", "Su madre fue actriz."),
    (
        "es",
        "others",
        "El rey habló con un pintor alemán.",
        "La reina habló con una pintora alemana.",
    ),
    ("es", "speaker", "Fui el primer invitado.", "Fui la primera invitada."),
    ("es", "speaker", "He trabajado mucho y estoy rendido.", "He trabajado mucho y estoy rendida."),
    ("es", "speaker", "Soy fontanero.", "Soy fontanera."),
    ("es", "addressee", "Vos sos muy generoso.", "Vos sos muy generosa."),
    ("es", "addressee", "Usted fue elegido por sorteo.", "Usted fue elegida por sorteo."),
    ("es", "others", "Mi sobrino llora; voy a abrazarlo.", "Mi sobrina llora; voy a abrazarla."),
    ("sr", "speaker", "Rekao bih da sam zakasnio.", "Rekla bih da sam zakasnila."),
    ("sr", "speaker", "Nisam mogao da dođem.", "Nisam mogla da dođem."),
    ("sr", "speaker", "Vidio sam more.", "Vidjela sam more."),
    ("sr", "speaker", "Желео сам да будем бољи.", "Желела сам да будем боља."),
    ("sr", "speaker", "Dete je spavalo, a ja sam čitao.", "Dete je spavalo, a ja sam čitala."),
    ("sr", "addressee", "Hvala ti, dragi prijatelju.", "Hvala ti, draga prijateljice."),
    ("sr", "others", "Ovo je kuća mog brata.", "Ovo je kuća moje sestre."),
    ("sr", "others", "Пишем новом директору.", "Пишем новој директорки."),
    ("sr", "others", "Čekam starog profesora.", "Čekam staru profesorku."),
    ("sr", "others", "Putujem sa svojim sinom.", "Putujem sa svojom ćerkom."),
    ("sr", "others", "Reci mu da ga čekam.", "Reci joj da je čekam."),
    ("ar", "speaker", "أنا سعيد جدا.", "أنا سعيدة جدا."),
    ("ar", "speaker", "أنا متعبٌ اليوم.", "أنا متعبةٌ اليوم."),
    ("ar", "addressee", "هل تريد أن تذهب معي؟", "هل تريدين أن تذهبي معي؟"),
    ("ar", "addressee", "أين وضعتَ كتابكَ؟", "أين وضعتِ كتابكِ؟"),
]
NEUTRAL = [
    ("es", "La víctima estaba asustada."),
    ("es", "No lo sé, pero le he escrito."),
    ("es", "El puente nuevo fue construido en mayo."),
    ("sr", "Voz je stigao, a pismo je ostalo."),
    ("sr", "Da li ste bili zadovoljni uslugom?"),
    ("ar", "ذلكَ البيتُ هناكَ في وقتِ الظهر."),
    ("ar", "قالتِ البنتُ ذلك."),
]


@pytest.mark.parametrize(("lang", "target", "masculine", "feminine"), PAIRS)
def test_both_directions(rewriter, lang, target, masculine, feminine):
    assert rewriter.rewrite(masculine, lang=lang, **{target: "f"}).text == feminine
    assert rewriter.rewrite(feminine, lang=lang, **{target: "m"}).text == masculine
    assert rewriter.rewrite(feminine, lang=lang, **{target: "f"}).status == "unchanged"


@pytest.mark.parametrize(("lang", "text"), NEUTRAL)
def test_what_shows_nobody_stays(rewriter, lang, text):
    for gender in "mf":
        others = None if lang == "ar" else gender
        assert (
            rewriter.rewrite(text, lang=lang, speaker=gender, addressee=gender, others=others).text
            == text
        )


def test_a_word_with_two_referents_has_four_forms(rewriter):
    found = rewriter.variants("أنا صديقكَ.", lang="ar")
    assert found.slots[0].forms == ["صديقكَ", "صديقتكَ", "صديقكِ", "صديقتكِ"]
    assert found.slots[0].referents == ["speaker", "addressee"]
