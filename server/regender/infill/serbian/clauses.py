"""Cuts a Serbian sentence into clauses, and says who does each one's verb."""

import re

from regender.infill.rules import person_of
from regender.infill.sentences import Sentence, Word
from regender.infill.wordlists import among, roles

# Polite "Vi" counts as "you_plural" here.
_DOERS = roles(
    speaker="sam nisam jesam bih budem",
    addressee="si nisi jesi budeš budi",
    we="smo nismo jesmo bismo budemo budimo",
    you_plural="ste niste biste budete budite",
)
_PRONOUNS = roles(speaker="ja", addressee="ti")
AUXILIARIES = among("je nije jest jeste su nisu jesu bi bude budu").union(_DOERS)
RELATIVE = re.compile(r"koj(?:[aeiu]|eg|ega|em|emu|oj|om|im|ih|ima)|kog|koga|kom|kome")
_OPENERS = among(
    "ali jer dok ako kad kada da nego pa a ili što šta kako koliko ko gde gdje zašto iako čim"
)


def is_verb(word: Word) -> bool:
    return word.upos in ("VERB", "AUX")


def is_participle(word: Word) -> bool:
    return is_verb(word) and word.feats.get("VerbForm") == "Part"


def clauses(sentence: Sentence) -> list[list[Word]]:
    found: list[list[Word]] = []
    for word in sentence:
        if not found or _opens(word, found[-1]):
            found.append([])
        found[-1].append(word)
    return found


def _opens(word: Word, clause: list[Word]) -> bool:
    if word.low in ("i", "ni", "niti"):
        complete = any(map(is_verb, clause)) and not (
            word.left.upos == "AUX" or word.left.low == "se"
        )
        return complete and _verb_follows(word)
    if word.upos == "ADP" and RELATIVE.fullmatch(word.right.low):
        return True
    if word.upos == "PUNCT":
        return word.low not in '-"'
    if word.left.upos == "ADP" and word.left is clause[0]:
        return False
    subordinates = word.upos == "SCONJ" and word.low != "kao"
    return subordinates or word.low in _OPENERS or bool(RELATIVE.fullmatch(word.low))


def _verb_follows(word: Word) -> bool:
    ends = ("PUNCT", "SCONJ", "CCONJ")
    return any(map(is_verb, [w for w in word.after() if w.upos in ends or is_verb(w)][:1]))


def doer(clause: list[Word]) -> str:
    """Returns the subject's role, which is empty for a third person."""
    lows = {word.low for word in clause}
    if "bi" in lows:
        pronouns = (w.low for w in clause if w.low == "ja" or w.feats.get("Case") == "Nom")
        if role := next(filter(None, map(_PRONOUNS.get, pronouns)), ""):
            return role
    if lows >= {"jeste", "li"}:
        return "you_plural"
    finite = (word for word in clause if word.finite)
    found = (_DOERS.get(w.low) if w.low in AUXILIARIES else person_of(w) for w in finite)
    return next(filter(None, found), "")


class Clause:
    def __init__(self, words: list[Word], last: "Clause | None") -> None:
        self.words = words
        # One with no finite verb goes on from the last, unless it leaves out "je" after "da".
        self.inherits = words[0].upos != "SCONJ" and not any(word.finite for word in words)
        self.doer: str = last.doer if last and self.inherits else doer(words)

    def has(self, *lows: str) -> bool:
        return any(word.low in lows for word in self.words)
