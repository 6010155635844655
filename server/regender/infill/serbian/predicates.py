"""Says whom a Serbian adjective describes, when it stands apart from any noun."""

import re

from regender.analysis import Referent
from regender.infill.rules import Phrase, Rules
from regender.infill.sentences import Word
from regender.infill.serbian import forms
from regender.infill.serbian.clauses import Clause, is_participle
from regender.infill.serbian.subjects import subject
from regender.infill.wordlists import among, roles

_OBJECTS = roles(speaker="me mene", addressee="te tebe")
_DETERMINERS = among("jedan jedna takav takva taj onaj kakav kakva moj moja tvoj tvoja sav svi")
_OF_ANY_VERB = among("sam sama sami same svi sve prvi prva jedini jedina")
_LINKING = re.compile(r"osj?e[ćt]|izgled|posta[jlno]|osta[jlnot]|dj?el[uo]|čin|zvuč|bi[tlo]|bud")
_ADVERB_OR_LANGUAGE = ("ski", "čki", "ški")


def described(text: Rules, clause: Clause, phrase: Phrase) -> Referent | None:
    """Also sets the phrase's gender, case and number, by its ending."""
    word, low = phrase.head, phrase.head.low
    if word.left.upos == "ADP" or (word.upos != "ADJ" and low not in _DETERMINERS):
        return None
    if low.endswith(("im", "om")):  # "Čini me srećnim".
        phrase.gender, phrase.case, phrase.plural = "m" if low[-2] == "i" else "f", "Ins", False
        return _object(text, clause, phrase)
    if low in ("samog", "samu", "živog", "živu"):  # "Ne ostavljaj me samog".
        phrase.gender, phrase.case, phrase.plural = "f" if low[-1] == "u" else "m", "Acc", False
        return _object(text, clause, phrase)
    if not _is_predicate(word, clause):
        return None
    single = clause.doer in ("speaker", "addressee")
    phrase.gender, phrase.case = "f" if low[-1] in "ae" else "m", "Nom"
    phrase.plural = (
        not single and low[-1] in "ei" and (word.plural or bool(clause.doer) or low == "sve")
    )
    return subject(text, clause, phrase)


def _object(text: Rules, clause: Clause, phrase: Phrase) -> Referent | None:
    objects = (_OBJECTS[word.low] for word in clause.words if word.low in _OBJECTS)
    return text.in_role(next(objects, clause.doer if clause.has("se", "sebe") else ""), phrase)


def _is_predicate(word: Word, clause: Clause) -> bool:
    low, right = word.low, word.right
    if low == "sve":  # Mostly "everything".
        several = any(is_participle(each) and each.low.endswith("le") for each in clause.words)
        return several and right.upos != "PRON"
    if low.endswith("e") and (clause.doer in ("speaker", "addressee") or word.gender != "f"):
        return False
    if low.endswith(_ADVERB_OR_LANGUAGE) or right.low.endswith(_ADVERB_OR_LANGUAGE):
        return False
    if right.low == "put" or (low.startswith("jed") and right.low == "od"):
        return False
    linked = all(_LINKING.match(each.low) for each in clause.words if each.upos == "VERB")
    # Beside a full verb, only a short nominative describes the subject: "vratio se umoran".
    short = (
        word.upos == "ADJ" and word.feats.get("Case") == "Nom" and (word.plural or low[-1] != "i")
    )
    return forms.is_nominative(low) and (linked or short or low in _OF_ANY_VERB)
