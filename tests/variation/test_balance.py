import pytest

from regender import answers
from regender.analysis import Analysis, Referent, Slot
from regender.variation.balance import Balancer
from regender_client import Item

BOTH = "أنا سعيد وأنت حزين."
SPEAKER, ADDRESSEE = "أنا سعيدة وأنت حزين.", "أنا سعيد وأنت حزينة."
OPPOSITE = "أنا سعيدة وأنت حزينة."


def added(rewriter, text, most=64, **fields):
    item = Item(text, lang="ar", **fields)
    return Balancer(most).additions(item, rewriter.variants(item))


def test_every_other_combination_is_added(rewriter):
    assert added(rewriter, BOTH) == [SPEAKER, ADDRESSEE, OPPOSITE]


def test_past_the_limit_the_opposite_keeps_the_balance(rewriter):
    assert added(rewriter, BOTH, most=3) == [OPPOSITE]


def test_a_gender_that_the_row_states_stays_as_written(rewriter):
    assert added(rewriter, BOTH, speaker="m") == [ADDRESSEE]
    assert added(rewriter, BOTH, speaker="f") == [ADDRESSEE]


@pytest.mark.parametrize(
    ("text", "source", "expected"),
    [
        ("أنت أخي.", "You are my brother.", []),
        ("شكرا يا سيدتي.", "Thank you, Ma’am.", []),
        ("أنت طبيب.", "You are a doctor.", ["أنت طبيبة."]),
        ("أنا سعيد معه.", "I am happy with him.", ["أنا سعيدة معه."]),
        ("أنا سعيد مع أختي.", "I am happy with my sister.", ["أنا سعيدة مع أختي."]),
    ],
)
def test_a_pair_stays_a_true_translation(rewriter, text, source, expected):
    assert added(rewriter, text, source=source) == expected


def added_to_words(words, source=None):
    """Each word is a referent and its two forms."""
    text, slots = "", []
    for referent, *forms in words:
        slot = Slot(len(text), 0, forms, [referent], [referent.gender])
        text += slot.form(slot.genders)
        slot.end = len(text)
        text += " "
        slots.append(slot)
    item = Item(text.strip(), source=source)
    found = answers.variants(item, Analysis([word[0] for word in words], slots), {}, 64)
    return Balancer(64).additions(item, found)


def test_things_stay_and_a_feminine_group_has_no_masculine_member():
    words = [
        (Referent("thing", id="thing1"), "Enviado.", "Enviada."),
        (Referent("speaker", id="speaker"), "Cansado,", "Cansada,"),
        (Referent("we", id="we"), "juntos.", "juntas."),
    ]
    assert added_to_words(words) == ["Enviado. Cansada, juntos.", "Enviado. Cansada, juntas."]


@pytest.mark.parametrize(("fixed_by", "expected"), [("source", ["hermano doctora"]), ("", [])])
def test_a_word_of_the_source_holds_everyone_until_the_model_ties_it(fixed_by, expected):
    words = [
        (Referent("person", id="person1", fixed_by=fixed_by), "hermano", "hermana"),
        (Referent("person", id="person2"), "doctor", "doctora"),
    ]
    assert added_to_words(words, "My brother saw the doctor.") == expected
