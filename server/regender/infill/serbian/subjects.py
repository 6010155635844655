"""Says whom a Serbian participle or predicate agrees with."""

from regender.analysis import Referent
from regender.infill.rules import Phrase, Rules
from regender.infill.serbian.clauses import RELATIVE, Clause
from regender.infill.wordlists import among

THIRD = ("person", "thing")
_NOBODY = among("ko neko niko svako iko tko netko nitko svatko")
_DATIVES = among("mi ti nam vam mu joj im")


def subject(text: Rules, clause: Clause, phrase: Phrase) -> Referent | None:
    welcome = phrase.head.low == "dobrodošli" or (phrase.left.low, phrase.head.low) == (
        "dobro",
        "došli",
    )
    role = clause.doer or ("you_plural" if welcome else "")
    if referent := text.in_role(role, phrase):
        polite = role == "you_plural" and phrase.gender == "m" and not clause.has("svi")
        return None if polite else referent
    if (clause.doer and not clause.inherits) or clause.has(*_NOBODY):
        return None
    linking = clause.has("se") or all(word.upos != "VERB" for word in clause.words)
    if stated := _stated(text.phrases, clause, phrase, linking):
        return stated.referent
    for each in filter(phrase.agrees, text.before(phrase)):
        if each.referent and each.referent.role in THIRD:
            return each.referent
        if not each.referent and (each.case == "Nom" or (linking and each.is_nominal)):
            return None
    return None if linking and clause.has("to", "ovo") else Referent("person", phrase.gender)


def _stated(phrases: list[Phrase], clause: Clause, phrase: Phrase, linking: bool) -> Phrase | None:
    governed = (each for each in phrases if each.left.upos == "ADP" or each.left.low == "kao")
    left_out = {phrase, *governed}
    free = [each for each in phrases if each not in left_out]
    for each in free:
        named = each.is_nominal or each.head.upos == "PROPN" or RELATIVE.fullmatch(each.head.low)
        if named and each.case == "Nom" and each.agrees(phrase):
            return each
    # The subject may follow the verb, as in "ispao mi je telefon".
    may_follow = linking or clause.has(*_DATIVES)
    for each in free:
        leads = each.head.index < phrase.head.index
        if each.head.upos == "PROPN" and (
            each.case in ("Nom", "") or (leads and not each.referent)
        ):
            return each
        if each.head.upos == "NOUN" and (leads or may_follow or each.case == "Nom"):
            if _looks_nominative(each, phrase):
                return each
    return None


def _looks_nominative(noun: Phrase, predicate: Phrase) -> bool:
    """Goes by the ending, where the tagger took the noun for another case or gender."""
    low = noun.head.low
    if predicate.plural:
        joined = "i" in (noun.left.low, noun.right.low) and noun.case == "Nom"
        return joined or low.endswith("i" if predicate.gender == "m" else ("e", "i"))
    if noun.referent or noun.left.upos == "NOUN":
        return False
    if predicate.gender == "f":
        return low.endswith(("a", "ost", "ć"))
    return low.endswith(("ao", "eo")) or not low.endswith((*"aeiou", "om", "em"))
