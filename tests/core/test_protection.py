import unicodedata

import pytest

KEPT = [
    "{listo}",
    "{{ listo }}",
    "${listo}",
    "%{listo}",
    "%listo%",
    "%(listo)s",
    "%1$s",
    "$listo",
    ":listo",
    "[[listo]]",
    "`soy nuevo`",
    "https://a.test/soy/nuevo?listo=1",
    "www.listo.test",
    "listo@a.test",
    "@listo",
    "#listo",
    "listo.txt",
    "soy_nuevo",
    "/home/listo/nuevo",
    "👩‍⚕️",
    "listo/a",
    "listo(a)",
    "list@",
    "{g, select, female {soy nueva} other {soy nuevo}}",
]


@pytest.mark.parametrize("span", KEPT)
def test_agreement_works_across_a_protected_span(rewriter, span):
    result = rewriter.rewrite(f"Estoy contento con {span} y estoy cansado.", lang="es", speaker="f")
    assert result.text == f"Estoy contenta con {span} y estoy cansada."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "{n, plural, one {Estoy inscrito en # curso.} other {Estoy inscrito en # cursos.}}",
            "{n, plural, one {Estoy inscrita en # curso.} other {Estoy inscrita en # cursos.}}",
        ),
        ("Estoy listo.\\nSoy nuevo.", "Estoy lista.\\nSoy nueva."),
        ("Estoy *listo* y _contento_", "Estoy *lista* y _contenta_"),
        ("Estoy <0>listo</0>, <nombre>", "Estoy <0>lista</0>, <nombre>"),
        ("\ufeffEstoy\u00a0listo\u200e\u2028", "\ufeffEstoy\u00a0lista\u200e\u2028"),
        ("Estoy can\u00adsado", "Estoy can\u00adsada"),
        ("Soy Profesor", "Soy Profesora"),
    ],
)
def test_plain_text(rewriter, text, expected):
    assert rewriter.rewrite(text, lang="es", speaker="f").text == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Soy <b>profesor</b>.", "Soy <b>profesora</b>."),
        ("Soy <b>p</b>rofesor.", "Soy <b>p</b>rofesora."),
        ("Soy dise&ntilde;ador.", "Soy dise&ntilde;adora."),
        ("<li>Estoy listo</li><li>Soy nuevo</li>", "<li>Estoy lista</li><li>Soy nueva</li>"),
        ('<a title="a > soy nuevo">Estoy listo</a>', '<a title="a > soy nuevo">Estoy lista</a>'),
        ("<!-- soy nuevo -->Estoy listo", "<!-- soy nuevo -->Estoy lista"),
        (
            "<p translate=no><p>soy nuevo</p> soy alto</p> Estoy listo",
            "<p translate=no><p>soy nuevo</p> soy alto</p> Estoy lista",
        ),
        ("Estoy listo <code>soy nuevo", "Estoy lista <code>soy nuevo"),
    ],
)
def test_html(rewriter, text, expected):
    assert rewriter.rewrite(text, lang="es", speaker="f", markup="html").text == expected


def test_a_referent_that_needs_an_entity_edited_stays_whole(rewriter):
    result = rewriter.rewrite(
        "Soy un profesor ingl&eacute;s.", lang="es", speaker="f", markup="html"
    )
    assert (result.status, result.edits, result.referents[0].withheld) == (
        "withheld",
        [],
        "protected",
    )


def test_new_letters_follow_the_normal_form(rewriter):
    text, expected = (
        unicodedata.normalize("NFD", t) for t in ("Aquí soy francesa.", "Aquí soy francés.")
    )
    assert rewriter.rewrite(text, lang="es", speaker="m").text == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Moj sin ce doci kuci.", "Moja cerka ce doci kuci."),
        ("Moj sin spava.", "Moja ćerka spava."),
    ],
)
def test_new_letters_have_diacritics_unless_the_writer_omits_them(rewriter, text, expected):
    assert rewriter.rewrite(text, lang="sr", others="f").text == expected


@pytest.mark.parametrize(
    ("lang", "sentence", "expected"),
    [
        ("es", "El tren salió tarde y estoy cansado. ", "El tren salió tarde y estoy cansada. "),
        ("sr", "bio sam umoran i ", "bila sam umorna i "),
        ("ar", "أنا سعيد جدا. ", "أنا سعيدة جدا. "),
    ],
)
def test_a_long_text_is_split_and_never_truncated(rewriter, lang, sentence, expected):
    assert rewriter.rewrite(sentence * 300, lang=lang, speaker="f").text == expected * 300
