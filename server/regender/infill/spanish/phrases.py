"""Groups the words of a Spanish sentence into the phrases that agree."""

from regender.infill.rules import Phrase
from regender.infill.sentences import Sentence, Word
from regender.infill.spanish import forms
from regender.infill.spanish.tags import OBJECTS, TITLES
from regender.infill.spanish.verbs import DEGREE
from regender.infill.wordlists import among

NEUTER = among("eso esto aquello algo nada nadie alguien todo lo qué")
_PRONOUNS = NEUTER | among("yo tú vos usted ustedes mí ti quién quien")
_FEMININE_AFTER_EL = among("agua alma arma aula área hambre águila ala hacha hada")
_JOINING = among("y e o , pero")


def phrases(sentence: Sentence) -> list[Phrase]:
    found: list[Phrase] = []
    for word in sentence:
        if (not found or word.index > found[-1].words[-1].index) and (words := _words(word)):
            head = next((w for w in words if w.upos in ("NOUN", "PROPN", "PRON")), words[-1])
            found.append(Phrase(words, head, _gender(words, head), _is_plural(words, head)))
    return found


def is_object(word: Word) -> bool:
    """Tells the pronoun in "lo veo" from the article in "lo que" and "la de ayer"."""
    attached = word.span == word.left.span
    article = word.right.low in ("que", "de") or word.right.upos == "ADJ"
    return word.low in OBJECTS and word.upos == "PRON" and (attached or not article)


def _words(word: Word) -> list[Word]:
    if is_object(word):
        return [word]
    words: list[Word] = []
    while word.upos in ("DET", "ADJ", "NUM") or (words and word.low in DEGREE) or word.low == "lo":
        if (words and words[-1].upos == "ADJ" and word.upos != "ADJ") or is_object(word):
            return words
        words.append(word)
        word = word.right
    if word.upos == "PRON" and (word.low in forms.CLOSED or word.low in _PRONOUNS):
        if not is_object(word) and (not words or words[-1].upos == "DET"):
            return words + word.sentence[word.index : word.index + 1 + _is_self(word.right)]
    if word.upos not in ("NOUN", "PROPN"):
        return words
    words.append(word)
    gender = _gender(words, word)
    for each in word.after():
        named = each.upos == "PROPN" and (
            each.left.upos in ("NOUN", "PROPN") or _is_title(each.left)
        )
        if named or each.upos == "ADJ" or each.low in ("mío", "mía", "tuyo", "tuya"):
            clashes = gender and forms.gender(each.low) not in ("", gender)
            if not named and (clashes or (each.low.endswith(("os", "as")) and not word.plural)):
                break
            words += each.sentence[words[-1].index + 1 : each.index + 1]
        elif not _may_continue(each):
            break
    return words


def _is_self(word: Word) -> bool:
    return word.upos == "ADJ" and word.low.startswith("mism")


def _may_continue(word: Word) -> bool:
    joins = word.low in _JOINING and word.left.upos == "ADJ"
    return joins or word.upos == "ADV" or word.low in DEGREE or _is_title(word)


def _is_title(stop: Word) -> bool:
    return stop.low == "." and stop.left.low in TITLES


def _gender(words: list[Word], head: Word) -> str:
    """A determiner is the surest sign, and the tagger's guess for a noun the least."""
    if head.low in _FEMININE_AFTER_EL:
        return "f"
    listed = [word for word in words if word.low in forms.CLOSED or word.low in forms.PEOPLE]
    adjectives = [word for word in words if word.upos == "ADJ"]
    shown = next(filter(None, (forms.gender(word.low) for word in listed + adjectives)), "")
    both = head.upos != "NOUN" or head.low in forms.PEOPLE or head.low.endswith(("ista", "istas"))
    return shown or ("m" if head.low == "lo" else "" if both else head.gender)


def _is_plural(words: list[Word], head: Word) -> bool:
    if words[0].upos == "DET":
        return words[0].low.endswith("s")
    if head.upos in ("NOUN", "PROPN"):
        return head.plural and head.upos == "NOUN"
    return head.low.endswith("s") and not head.low.endswith("és") and head.low != "vos"
