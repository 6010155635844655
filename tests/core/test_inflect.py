from regender.tagger.inflect import Inflector
from regender.tagger.referents import VOUCH
from regender.tagger.scripts import FIRST_SCRIPT, UNKNOWN

O_TO_A, ADD_A = FIRST_SCRIPT, FIRST_SCRIPT + 1
INFLECTOR = Inflector([((-1, "o", "a"),), ((-1, "", "a"),)], {"m": {"yerno": ["nuera"]}, "f": {}})


def test_a_script_that_does_not_fit_gives_way_to_one_that_does():
    form, confidence = INFLECTOR.choose("tutor", "m", [O_TO_A, ADD_A], [0.6, 0.4])
    assert form == "tutora"
    assert confidence > VOUCH


def test_an_unknown_form_is_not_vouched_for():
    assert INFLECTOR.choose("macho", "m", [UNKNOWN, O_TO_A], [0.9, 0.1])[1] < VOUCH


def test_the_table_supplies_a_form_that_has_no_script():
    assert INFLECTOR.choose("yerno", "m", [UNKNOWN, O_TO_A], [0.99, 0.01])[0] == "nuera"
