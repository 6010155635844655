"""Every message is parsed and formatted by ICU4C itself."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icu4py.messageformat import MessageFormat

from regender import Rewriter, answers
from regender.admission import Limits
from regender.analysis import Analysis, Referent, Slot
from regender.variation.message import select_message
from regender.variation.pattern import Pattern
from regender_client import InputError, Item

HE, SHE = "أنا سعيد جدا.", "أنا سعيدة جدا."
BOTH = "أنا سعيد وأنت حزين."
VALUES = {"name": "Ana", "0": "zero", "n": 3, "kind": "a"}


def formatted(message, **values):
    return MessageFormat(message, "en").format(VALUES | values)


def message_of(rewriter, text, quoting=None, **options):
    item = Item(text, lang="ar", **options)
    return select_message(item, rewriter.variants(item), quoting)


def test_a_message_selects_whole_sentences(rewriter):
    assert message_of(rewriter, HE) == f"{{speaker, select, f {{{SHE}}} other {{{HE}}}}}"
    assert message_of(rewriter, SHE) == f"{{speaker, select, m {{{HE}}} other {{{SHE}}}}}"


@pytest.mark.parametrize("text", [BOTH, "أنا سعيد وأنا حزينة.", "أنا سعيدة وأنت حزين."])
def test_each_combination_gives_its_variant_and_other_gives_the_text(rewriter, text):
    message = message_of(rewriter, text)
    unknown = {"speaker": "x", "addressee": "x"}
    found = rewriter.variants(text, lang="ar").variants
    assert len({each.text for each in found}) >= 3
    for each in found:
        assert formatted(message, **unknown | each.genders) == each.text
    assert formatted(message, **unknown) == text


def test_a_gender_that_is_set_is_not_selected_on(rewriter):
    assert message_of(rewriter, BOTH, speaker="f") == (
        "{addressee, select, f {أنا سعيدة وأنت حزينة.} other {أنا سعيدة وأنت حزين.}}"
    )


def test_a_text_without_gender_is_only_quoted(rewriter):
    assert message_of(rewriter, "الجو جميل اليوم. :-}") == "الجو جميل اليوم. :-'}'"


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("{name} {0} { name }", "Ana zero Ana"),
        ("{n, number, percent}", "300%"),
        ("'{name}'", "'Ana'"),
        ("{name} '{'it''s'}'", "Ana {it's}"),
        ("{name} l'{name}", "Ana l'Ana"),
        ("{name}'", "Ana'"),
        ("{{name}} {name}", "{{name}} Ana"),
        ("{user.name} {} {007} {a b}", "{user.name} {} {007} {a b}"),
        ("it's '' #1 '#' }{ {'} '", "it's '' #1 '#' }{ {'} '"),
        ("{n, plural, offset:1 =0 {-} other {# '#' it's '{'}} #", "2 # it's { #"),
        ("{kind, select, a {{n, selectordinal, few {#rd} other {#}}} other {}} {", "3rd {"),
        ("{n, choice, 0#none|1#{n, number} more}", "3 more"),
    ],
)
def test_the_users_own_syntax_keeps_its_meaning(rewriter, written, shown):
    message = message_of(rewriter, f"{HE} {written}")
    assert formatted(message, speaker="f") == f"{SHE} {shown}"
    assert formatted(message, speaker="other") == f"{HE} {shown}"


def test_the_meaning_of_apostrophes_can_be_stated(rewriter):
    assert formatted(message_of(rewriter, f"{HE} '{{x}}'", True), speaker="f") == f"{SHE} {{x}}"
    plain = message_of(rewriter, f"{HE} {{name}} '{{name}}'", False)
    assert formatted(plain, speaker="f") == f"{SHE} Ana 'Ana'"


def test_the_branches_of_a_plural_change_and_keep_their_number(rewriter):
    message = message_of(rewriter, f"{{n, plural, one {{{HE}}} other {{{HE} #}}}}")
    assert formatted(message, speaker="f", n=1) == SHE
    assert formatted(message, speaker="f", n=7) == f"{SHE} 7"


def test_a_second_pass_leaves_the_message_alone(rewriter):
    message = message_of(rewriter, f"{BOTH} it's {{name}} {{}}")
    assert message_of(rewriter, message) == message


def test_the_users_argument_keeps_its_name(rewriter):
    message = message_of(rewriter, f"{HE} {{speaker}}")
    assert formatted(message, speaker="Ana", speaker_gender="f") == f"{SHE} Ana"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{n, plural, one {secret}}", 'no "other" branch'),
        ("{n, plural, other {secret}", "closing brace"),
        ("{n, plural, other {secret", "not closed"),
        ("{n, select}", "no branches"),
        ("{n, plural, other {{secret word}}}", "opens no argument"),
        ("{secret.n, plural, other {}}", "name"),
        ("{n, date, 'secret}", "not closed"),
        ("{n, select, other {" * 2000, "too deeply"),
    ],
    ids=range(8),
)
def test_a_broken_message_is_refused_by_its_cause(rewriter, written, cause):
    with pytest.raises(InputError, match=cause) as caught:
        message_of(rewriter, f"{HE} {written}")
    assert "secret" not in str(caught.value)


def test_the_message_is_complete_when_the_list_is_cut(rewriter):
    with Rewriter(limits=Limits(variants=1)) as narrow:
        assert message_of(narrow, BOTH) == message_of(rewriter, BOTH)
        with pytest.raises(InputError, match="--max-variants"):
            message_of(narrow, BOTH, speaker="f")


NOISE = st.text(st.sampled_from("{}'#|,<\\ \n") | st.characters(codec="utf-8"), max_size=8)
PROSE = st.lists(st.sampled_from(["'", "''", "#", "'#'", "'{'", "'}''{'", " ", "é", "😀", "|"]))
MESSAGES = st.recursive(
    PROSE.map("".join) | st.sampled_from(["{name}", "{ 0 }", "{n, number, integer}"]),
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("{{n, plural, =1 {{{} }} other {{{} }}}}".format, inner, inner)
        | st.builds("{{kind,select,a{{{} }}other{{{} }}}}".format, inner, inner)
    ),
    max_leaves=6,
)


def analysed(data, gaps):
    """Puts words of several people between the gaps, and returns the text and its variants."""
    genders = st.sampled_from("mf")
    people = [
        Referent("person", data.draw(genders), f"person{i}")
        for i in range(data.draw(st.integers(1, 7)))
    ]
    text, slots = gaps[0], []
    for gap in gaps[1:]:
        own = data.draw(st.lists(st.sampled_from(people), min_size=1, max_size=2, unique=True))
        forms = [" do ", " d'a ", " des ", " de las "][: 2 * len(own)]
        slot = Slot(len(text), 0, forms, own, [data.draw(genders) for _ in own])
        text += slot.form(slot.genders)
        slot.end = len(text)
        text += gap
        slots.append(slot)
    item = Item(text)
    return item, answers.variants(item, Analysis(people, slots), {}, 20)


def check(item, found, quoting, expected):
    message = MessageFormat(select_message(item, found, quoting), "en")
    unknown = VALUES | {each.id: "other" for each in found.referents}
    assert message.format(unknown) == expected(item.text)
    for each in found.variants:
        assert message.format(unknown | each.genders) == expected(each.text)


@settings(max_examples=200)
@given(st.data(), st.lists(NOISE, min_size=2, max_size=8))
def test_any_plain_text_comes_back_exactly(data, gaps):
    # With a dash after it, no brace opens a placeholder.
    item, found = analysed(data, [gap.replace("{", "{-") for gap in gaps])
    check(item, found, None, str)


def accepted(message):
    try:
        MessageFormat(message, "en")
    except ValueError:
        return False
    return True


@settings(max_examples=200)
@given(st.data(), st.lists(MESSAGES, min_size=2, max_size=5), st.booleans())
def test_any_icu_message_formats_as_its_variants_do(data, gaps, inside):
    if inside:
        gaps = ["{n, plural, other {" + gaps[0], *gaps[1:-1], gaps[-1] + " }}"]
    item, found = analysed(data, gaps)
    if accepted(item.text):
        check(item, found, True, formatted)


def test_every_short_run_of_syntax_is_quoted_exactly():
    for chars in product("{}'# ", repeat=5):
        text = "".join(chars)
        branch = Pattern(text, quoting=False).text
        assert formatted(f"{{kind, select, other {{{branch}}}}}") == text
