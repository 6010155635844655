"""Groups the words of a Serbian clause into the phrases that agree."""

from regender.infill.rules import Phrase
from regender.infill.sentences import Word
from regender.infill.serbian.clauses import AUXILIARIES, RELATIVE, is_participle
from regender.infill.serbian.nouns import PEOPLE
from regender.infill.wordlists import among

_NOMINAL = ("NOUN", "PROPN", "PRON", "ADJ", "DET")
_APART = among("to ovo ono sam sama")
_CLITICS = AUXILIARIES | among("mi ti mu joj li se")


def phrases(clause: list[Word]) -> list[Phrase]:
    """A participle is a phrase of its own."""
    found: list[Phrase] = []
    for word in clause:
        if word.upos == "PROPN" and found and _continues(word, found[-1]):
            found[-1].words.append(word)
        elif word.upos in _NOMINAL or is_participle(word) or word.low.startswith(("jedn", "jedan")):
            phrase = Phrase([word], word, word.gender, word.plural, _case(word))
            while word.upos in ("NOUN", "PROPN") and found and _modifies(found[-1].head, phrase):
                phrase.words.insert(0, found.pop().head)
            found.append(phrase)
    return found


def _case(word: Word) -> str:
    return "Nom" if is_participle(word) else word.feats.get("Case", "").replace("Loc", "Dat")


def _continues(name: Word, phrase: Phrase) -> bool:
    """Is it a surname, or the name after "gospodin" or "moj brat"?"""
    last = phrase.words[-1]
    titled = last.low.startswith("gospo") or _case(last) == _case(name)
    return last is name.left and (last.upos == "PROPN" or last.low in PEOPLE) and titled


def _modifies(word: Word, phrase: Phrase) -> bool:
    if word.upos not in ("ADJ", "DET", "NUM") or word.low in _APART:
        return False
    if RELATIVE.fullmatch(word.low) and not word.opens and word.left.upos != "VERB":
        return False
    same = (word.gender, _case(word)) == (phrase.gender, phrase.case)
    if between := word.sentence[word.index + 1 : phrase.words[0].index]:
        return same and all(w.upos in ("ADV", "CCONJ") or w.low in _CLITICS for w in between)
    predicate = word.upos == "ADJ" and _case(word) == "Nom"
    direct = phrase.case in ("Nom", "Acc", "Voc") and phrase.head.upos == "NOUN"
    return same or not predicate or (direct and word.gender == phrase.gender)
