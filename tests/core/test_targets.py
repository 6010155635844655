import pytest

from regender_client import InputError

TWO = "El profesor habló con el director."


def test_each_person_can_be_named_by_id_or_by_word(rewriter):
    found = rewriter.rewrite(TWO, lang="es", referents={"person2": "f"})
    assert found.text == "El profesor habló con la directora."
    assert [(r.id, r.role, r.word, r.gender) for r in found.referents] == [
        ("person1", "person", "profesor", "m"),
        ("person2", "person", "director", "m"),
    ]
    for key in ("profesor", "PROFESOR", "profesora", "el profesor"):
        named = rewriter.rewrite(TWO, lang="es", referents={key: "f"})
        assert named.text == "La profesora habló con el director."


def test_a_named_referent_overrides_others(rewriter):
    result = rewriter.rewrite(TWO, lang="es", others="f", referents={"director": "m"})
    assert result.text == "La profesora habló con el director."


@pytest.mark.parametrize(
    ("text", "source", "cause", "key", "named"),
    [
        ("Carlos es un buen médico.", None, "name", "Carlos", "Carlos es una buena médica."),
        ("Mi tío está cansado.", "My uncle is tired.", "source", "tío", "Mi tía está cansada."),
    ],
)
def test_a_fixed_person_stays_unless_named(rewriter, text, source, cause, key, named):
    for target in ({"others": "f"}, {"flip": True}):
        result = rewriter.rewrite(text, lang="es", source=source, **target)
        assert (result.text, result.status) == (text, "unchanged")
        assert result.referents[0].fixed_by == cause
    assert rewriter.rewrite(text, lang="es", source=source, referents={key: "f"}).text == named


def test_a_declined_serbian_name_fixes_its_person(rewriter):
    text = "Razgovarao sam sa Markom, koji je bio umoran."
    result = rewriter.rewrite(text, lang="sr", speaker="f", others="f")
    assert result.text == "Razgovarala sam sa Markom, koji je bio umoran."


@pytest.mark.parametrize(
    ("text", "targets", "expected"),
    [
        ("Estamos listos.", {"others": "f"}, "Estamos listos."),
        ("Estamos listos.", {"speaker": "f", "others": "f"}, "Estamos listas."),
        ("Estamos listas.", {"speaker": "m"}, "Estamos listos."),
        ("Estamos listas.", {"speaker": "f", "others": "m"}, "Estamos listos."),
        ("Estamos listas.", {"addressee": "m"}, "Estamos listas."),
        ("¿Estáis listos?", {"addressee": "f", "others": "f"}, "¿Estáis listas?"),
        ("¿Estáis listos?", {"speaker": "f", "others": "f"}, "¿Estáis listos?"),
    ],
)
def test_groups(rewriter, text, targets, expected):
    assert rewriter.rewrite(text, lang="es", **targets).text == expected


def test_a_thing_changes_only_by_flip_or_id(rewriter):
    assert (
        rewriter.rewrite("Enviado.", lang="es", speaker="f", addressee="f", others="f").edits == []
    )
    assert rewriter.rewrite("Enviado.", lang="es", referents={"thing1": "f"}).text == "Enviada."


def test_variants_are_the_combinations_of_their_slots(rewriter):
    found = rewriter.variants("Hablé del alumno con el director.", lang="es")
    assert [v.text for v in found.variants] == [
        "Hablé del alumno con el director.",
        "Hablé de la alumna con el director.",
        "Hablé del alumno con la directora.",
        "Hablé de la alumna con la directora.",
    ]
    assert found.variants[1].genders == {"person1": "f", "person2": "m"}
    assert (found.slots[0].start, found.slots[0].end, found.slots[0].forms) == (
        6,
        9,
        ["del", "de la"],
    )
    assert not found.truncated


def test_variants_stop_at_the_limit_but_the_slots_are_complete(rewriter):
    jobs = "profesor médico abogado cocinero piloto vecino ingeniero enfermero".split()
    found = rewriter.variants(" ".join(f"Ayer llegó el {job}." for job in jobs), lang="es")
    assert (len(found.variants), found.truncated) == (64, True)
    assert len(found.slots) >= 15


def test_context_is_read_but_never_edited(rewriter):
    alone = rewriter.rewrite("Estaba agotado.", lang="es", speaker="f")
    after = rewriter.rewrite(
        "Estaba agotado.", lang="es", speaker="f", context="Mi padre llegó tarde."
    )
    assert (alone.text, after.text) == ("Estaba agotada.", "Estaba agotado.")


@pytest.mark.parametrize(
    ("options", "reason", "cause"),
    [
        ({"lang": "fr", "speaker": "f"}, "UNKNOWN_LANGUAGE", '"fr"'),
        ({"speaker": "f"}, "UNKNOWN_LANGUAGE", "no language"),
        ({"lang": "es", "speaker": "female"}, "UNKNOWN_GENDER", "speaker"),
        ({"lang": "es"}, "NO_TARGET", "no target"),
        ({"lang": "ar", "others": "f"}, "UNSUPPORTED_TARGET", "Arabic does not serve others"),
        ({"lang": "ar", "referents": {"person1": "f"}}, "UNSUPPORTED_TARGET", "Arabic serves only"),
        ({"lang": "es", "flip": True, "others": "f"}, "CONFLICTING_TARGETS", "flip"),
        ({"lang": "es", "referents": {"person9": "f"}}, "UNKNOWN_REFERENT", "person1"),
        ({"lang": "es", "flip": True, "markup": "xml"}, "UNKNOWN_MARKUP", "html"),
        ({"lang": "es", "flip": True, "engine": "bert"}, "UNKNOWN_ENGINE", '"bert"'),
        ({"lang": "es", "flip": "yes"}, "INVALID_INPUT", "flip"),
        ({"lang": "es", "flip": True, "source": "\ud800"}, "INVALID_UNICODE", "source"),
    ],
)
def test_a_refusal_names_its_cause(rewriter, client, options, reason, cause):
    for backend in (rewriter, client):
        with pytest.raises(InputError, match=cause) as raised:
            backend.rewrite(TWO, **options)
        assert raised.value.reason == reason


def test_the_length_limit_counts_code_points(rewriter):
    assert rewriter.rewrite("😀" * 50_000, lang="es", speaker="f").status == "unchanged"
    with pytest.raises(InputError, match="50,001 code points; the limit is 50,000"):
        rewriter.rewrite("a" * 50_001, lang="es", speaker="f")


@pytest.mark.parametrize("tag", ["ES", "es_MX", "es-419", "es-Latn-ES", "es_ES.UTF-8"])
def test_language_tags(rewriter, tag):
    assert rewriter.rewrite("Estoy listo.", lang=tag, speaker="f").text == "Estoy lista."
