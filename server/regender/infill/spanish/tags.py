"""Corrects the tagger where a closed list, or a word's neighbours, know better."""

import re

from regender.infill.sentences import Sentence, Word
from regender.infill.spanish import verbs
from regender.infill.spanish.forms import CLOSED, DOUBTFUL, PEOPLE, gender
from regender.infill.wordlists import among

OBJECTS = among("lo la los las")
PERSONAL = among("él ella ellos ellas nosotros nosotras vosotros vosotras")
_COPULAS = among("soy eres sos estoy estás está")
TITLES = among("sr sra dr dra")
_PARTICIPLE = re.compile(r"\w{2,}[aií]d[oa]s?")
_BEFORE_ALONE = re.compile(r"(?:est|s[ie]e?nt|viv|qued|dej|viaj)\w+|yo|tú|él")


def mend(sentence: Sentence) -> None:
    for word in sentence:
        upos = _of_function_word(word) or _of_name_or_noun(word) or _of_predicate(word)
        if upos and upos != word.upos:
            if upos == "AUX":
                word.feats = {"VerbForm": "Fin"}
            elif "VERB" in (upos, word.upos):
                word.feats = {}
            word.upos = upos


def _of_function_word(word: Word) -> str:
    low, right = word.low, word.right
    if low in PERSONAL or (low in OBJECTS and word.span == word.left.span):
        return "PRON"
    if low in _COPULAS:
        return "AUX"
    if word.span == right.span != word.left.span and low not in ("de", "a"):
        return "VERB"
    if "poco" in (low, right.low) and "un" in (low, word.left.low):
        return "ADV"
    if (
        low in verbs.DEGREE
        and low != "algo"
        and right.upos in ("ADJ", "ADV", "VERB")
        and not right.finite
    ):
        return "ADV"
    if low == "lo" and right.upos == "ADV" and right.low.endswith("mente"):
        return "ADV"
    if low == "solo":
        return "ADJ" if _is_alone(word) else "ADV"
    if low.startswith("mism") and low in CLOSED:
        return "ADV" if word.left.upos == "ADV" else "ADJ"
    if low in CLOSED and word.upos not in ("DET", "PRON", "ADJ", "NUM") and not verbs.is_verb(word):
        return "PRON" if word.upos != "ADV" else ""
    return ""


def _is_alone(solo: Word) -> bool:
    """Tells "alone" from "only"."""
    right = solo.right
    if solo.opens or verbs.is_verb(right) or right.upos in ("DET", "NUM", "ADJ", "PRON"):
        return False
    closes = right.upos in ("PUNCT", "CCONJ") or solo.left.upos == "DET"
    return closes or bool(_BEFORE_ALONE.fullmatch(verbs.previous(solo).low))


def _of_name_or_noun(word: Word) -> str:
    low, before = word.low, verbs.previous(word)
    if low in CLOSED:
        return ""
    if low not in PEOPLE:
        return "PROPN" if word.text.istitle() and not word.opens else ""
    if word.text.istitle() and not word.opens:
        return "NOUN" if low in TITLES or word.right.text.istitle() else "PROPN"
    if (word.upos == "PROPN" and low in DOUBTFUL) or verbs.HAVE.fullmatch(before.low):
        return ""
    determined = word.left.upos == "DET" and word.right.upos != "NOUN"
    return "NOUN" if determined or word.upos not in ("NOUN", "ADJ", "VERB") else ""


def _of_predicate(word: Word) -> str:
    low, before = word.low, verbs.previous(word)
    while before.text and before.span == before.left.span:
        before = before.left
    participle = word.feats.get("VerbForm") == "Part"
    if verbs.HAVE.fullmatch(before.low) and low.endswith("o") and word.upos != "DET":
        return "VERB" if participle or _PARTICIPLE.fullmatch(low) or word.upos == "ADJ" else ""
    if participle and low != "sido":
        return "ADJ"
    if not gender(low) or low in CLOSED or low.endswith("ndo") or word.upos not in ("VERB", "NOUN"):
        return ""
    if word.upos == "VERB" and _PARTICIPLE.fullmatch(low):
        return (
            "ADJ"
            if verbs.is_copula(before) or low.endswith(("os", "ado")) or not word.finite
            else ""
        )
    graded = word.left.low in ("muy", "tan") or (
        word.left.low == "qué" and verbs.is_copula(word.right)
    )
    return "ADJ" if graded or verbs.ESTAR.fullmatch(before.low) else ""
