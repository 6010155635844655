"""Corrects the tagger where a closed list, or the rest of the clause, knows better."""

import re

from regender.infill.rules import person_of
from regender.infill.sentences import Word
from regender.infill.serbian.clauses import AUXILIARIES, doer, is_participle, is_verb
from regender.infill.serbian.forms import PRONOUNS, possessive
from regender.infill.serbian.nouns import PEOPLE
from regender.languages.lists import first_names

_PARTICIPLE = re.compile(r"\w+(?:[aeiur]o|l[aie])")
_SURE_PARTICIPLE = re.compile(r"(?!kao|žao|zao|mala|posao|deo|dio|anđeo)\w+(?:[aeiu]o|[aeiu]la)")
_ENDINGS = {
    "o": ("Masc", "Sing"),
    "a": ("Fem", "Sing"),
    "i": ("Masc", "Plur"),
    "e": ("Fem", "Plur"),
}
_NEAR = 3


def mend_word(word: Word) -> None:
    low = word.low
    if low in AUXILIARIES:
        if (low, word.upos) != ("je", "PRON"):
            word.upos, word.feats = "AUX", {"VerbForm": "Fin"}
    elif low.startswith("dobrodoš") and not low.startswith("dobrodošlic"):
        word.upos, word.feats = "VERB", {"VerbForm": "Part"}
    elif low in PRONOUNS:
        shows = word.upos == "DET" and word.right.upos in ("NOUN", "ADJ")
        word.upos = "DET" if shows else "PRON"
    elif possessive(low):
        word.upos = "DET"
    elif low in PEOPLE:
        adjective = word.upos == "ADJ" and low.startswith("drug")
        word.upos = word.upos if adjective or word.upos == "VERB" else "NOUN"
    elif word.text.istitle() and not word.opens and word.upos not in ("ADJ", "PRON", "DET"):
        word.upos, word.feats = "PROPN", word.feats if word.upos in ("NOUN", "PROPN") else {}


def mend_name(word: Word) -> None:
    """Takes a word that is spelled as a first name."""
    if word.opens and word.right.low in ("sam", "si"):  # "Slobodan sam" is "I am free".
        word.upos = "ADJ"
    elif word.upos in ("NOUN", "X", "INTJ") or (not word.opens and word.upos != "ADJ"):
        word.upos = "PROPN"
    elif word.right.upos != "NOUN" and word.upos != "VERB":
        word.upos = "PROPN" if word.text in first_names() or word.upos == "DET" else word.upos


def mend_clause(clause: list[Word]) -> None:
    auxiliaries = [word for word in clause if word.low in AUXILIARIES]
    if auxiliaries and not any(word.upos == "VERB" or is_participle(word) for word in clause):
        for word in clause:
            named = word.upos == "PROPN" and not word.opens
            known = word.upos in ("DET", "PRON") or (word.upos == "ADJ" and word.gender)
            known = known or (word.upos == "NOUN" and not (doer(clause) and word.low.endswith("o")))
            if _SURE_PARTICIPLE.fullmatch(word.low) and not named and not known:
                word.upos, word.feats = "VERB", {"VerbForm": "Part"}
    for word in filter(is_participle, clause):
        word.feats.pop("Gender", None)
        if _PARTICIPLE.fullmatch(word.low):
            word.feats["Gender"], word.feats["Number"] = _ENDINGS[word.low[-1]]
    for word in reversed(auxiliaries):
        if word.low == "sam" and _means_alone(word, clause):
            word.upos, word.feats = "ADJ", {"Gender": "Masc", "Number": "Sing", "Case": "Nom"}
    for word in auxiliaries:
        if word.low == "je":
            her = _means_her(word, clause)
            word.upos, word.feats = ("PRON", {}) if her else ("AUX", {"VerbForm": "Fin"})


def _means_alone(sam: Word, clause: list[Word]) -> bool:
    """The auxiliary "sam" never opens a sentence, and is its clause's only finite verb."""
    if sam.opens or sam.left.low == "sam":
        return sam.opens or not sam.left.opens
    others = [word for word in clause if word is not sam and word.finite]
    if any(map(is_participle, clause)):
        return any(
            word.upos == "AUX" and (word.low != "je" or word.index < sam.index) for word in others
        )
    infinitive = sam.left.feats.get("VerbForm") == "Inf"
    return infinitive or any(word.index < sam.index for word in others)


def _means_her(je: Word, clause: list[Word]) -> bool:
    if (
        je.opens
        or je.right.low in ("li", "ono", "to")
        or (je.right.low == "da" and clause[0].low == "što")
    ):
        return False
    past = any(map(is_participle, clause))
    for word in clause:
        if word.finite and word.low != "je":
            near = abs(word.index - je.index) <= _NEAR
            if word.upos == "AUX" and (past or word.low not in AUXILIARIES):
                return True
            if word.upos == "VERB" and near and not past and (person_of(word) or je.upos == "PRON"):
                return True
    return je.upos == "PRON" and not past and any(map(is_verb, clause))
