"""The default preset's parts that need no tagger."""

import pytest

from regender.analysis import Referent
from regender.infill import improved, sentences
from regender.infill.rules import Change
from regender.infill.serbian import forms as serbian
from regender.infill.serbian.nouns import PEOPLE
from regender.infill.slots import Speller
from regender.infill.spanish import clitics
from regender.infill.spanish.rules import SpanishRules
from regender.languages import LANGUAGES

SPANISH = LANGUAGES["es"]


@pytest.mark.parametrize(
    "parts",
    ["de el", "a el", "ver lo", "oír las", "ayudar te", "haz lo", "Carlos", "perla", "fuerte"],
)
def test_multi_word_tokens_are_split_as_in_the_treebanks(parts):
    token = {"de el": "del", "a el": "al"}.get(parts, parts.replace(" ", ""))
    assert clitics.parts(token) == parts.split()


@pytest.mark.parametrize(("token", "verb"), [("Dímelo", "Di"), ("COMPRÁNDOSELO", "comprando")])
def test_a_new_pronoun_keeps_the_accent_of_its_verb(token, verb):
    ((first, _, pronoun),) = sentences.read(token, SPANISH, clitics.parts)
    assert first.text == verb
    assert Speller(token, SPANISH).token({pronoun: "la"}) == token[:-1] + "aA"[token.isupper()]


@pytest.mark.parametrize(
    "pair",
    "bio/bila hteo/htela htio/htjela rekao/rekla otišao/otišla slušao/slušala porastao/porasla"
    " donio/donijela čuo/čula umro/umrla".split(),
)
def test_serbian_participles(pair):
    masculine, feminine = pair.split("/")
    assert serbian.participle(masculine, "m", plural=False)[0] == feminine
    assert serbian.participle(feminine, "f", plural=False)[0] == masculine


@pytest.mark.parametrize(
    ("case", "pair"),
    [
        *(("Nom", each) for each in "svestan/svesna dobar/dobra topao/topla težak/teška".split()),
        ("Acc", "mog/moju"),
        ("Gen", "lošeg/loše"),
        ("Dat", "novom/novoj"),
        ("Ins", "starim/starom"),
    ],
)
def test_serbian_adjectives(case, pair):
    masculine, feminine = pair.split("/")
    assert serbian.adjective(masculine, "m", case, plural=False)[0] == feminine
    assert serbian.adjective(feminine, "f", case, plural=False)[0] == masculine


@pytest.mark.parametrize(
    ("noun", "case", "plural", "counterpart"),
    [
        ("ocu", "Dat", False, "majci"),
        ("prijatelju", "Voc", False, "prijateljice"),
        ("učenici", "Nom", True, "učenice"),
        ("sestara", "Gen", True, "braće"),
        ("glumicama", "Ins", True, "glumcima"),
        ("studentkinja", "Gen", True, "studenata"),
    ],
)
def test_serbian_nouns_keep_their_case(noun, case, plural, counterpart):
    found = {(each.case, each.plural): each.counterparts[0] for each in PEOPLE[noun]}
    assert found[case, plural] == counterpart


@pytest.mark.parametrize(("known", "withheld"), [({"perpleja"}, ""), (set(), "unknown_form")])
def test_a_referent_is_withheld_rather_than_given_a_doubtful_word(known, withheld):
    text = "un niño perplejo"
    (sentence,) = sentences.read(text, SPANISH, clitics.parts)
    for word, upos in zip(sentence, ("DET", "NOUN", "ADJ"), strict=True):
        word.upos = upos
    changes = SpanishRules(SPANISH, known.__contains__).changes([sentence])
    (referent,) = improved.analysis(changes, Speller(text, SPANISH)).referents
    assert referent.withheld == withheld


@pytest.mark.parametrize(("scores", "chosen"), [([-5, -3], "sonor"), ([-20, -3], "sonoro")])
def test_the_lm_must_be_sure_to_overrule_the_likeliest_form(scores, chosen):
    (sentence,) = sentences.read("Una sonora", SPANISH, clitics.parts)
    referent, asked = Referent("person", "f"), []
    changes = [
        Change(sentence[0], referent, ["un"]),
        Change(sentence[1], referent, ["sonor", "sonoro"]),
    ]
    improved.choose(changes, lambda choices: asked.extend(choices) or [scores])
    assert changes[1].forms == [chosen]
    assert [blank.words[0] for blank, _ in asked] == ["Un"]
