"""Finds the subject of a Spanish verb, and what a phrase refers back to."""

from regender.infill.rules import Phrase, Rules
from regender.infill.sentences import EDGE, Word
from regender.infill.spanish import verbs
from regender.infill.spanish.phrases import NEUTER, is_object


def subject_of(verb: Word, phrases: list[Phrase], predicate: Phrase | None = None) -> Phrase | None:
    """Returns the nearest phrase that could be the subject, and that fits the predicate."""
    verb = verbs.finite(verb)
    if verb is EDGE:
        return None
    others = [each for each in phrases if each is not predicate]
    lead = verbs.previous(min([verb, *verbs.clitics(verb)], key=lambda word: word.index))
    found = [each for each in others if lead.low == "que" and each.right is lead]
    free = [*filter(_is_free, others)]
    found += _before(verb, free)[::-1]
    if predicate:
        closing = next(filter(_bounds_clause, verb.after()), verb.sentence[-1]).index
        after = (each for each in free if verb.index < each.head.index <= closing)
        found += [each for each in after if each.head.low not in ("algo", "nada")][:1]
    return next((each for each in found if not predicate or _fits(each, predicate)), None)


def antecedent(text: Rules, phrase: Phrase, but: Phrase | None = None) -> Phrase | None:
    for each in text.before(phrase):
        bare = each.left.upos == "ADP" and each.words[0].upos != "DET"
        mentioned = each.referent or (each.head.upos == "NOUN" and not bare)
        if mentioned and each is not but and each.agrees(phrase):
            return each
    return None


def _is_free(phrase: Phrase) -> bool:
    return phrase.left.upos != "ADP" and not is_object(phrase.head) and phrase.head.upos != "ADJ"


def _bounds_clause(word: Word) -> bool:
    return word.finite or word.upos == "SCONJ"


def _before(verb: Word, phrases: list[Phrase]) -> list[Phrase]:
    earlier = [each for each in phrases if each.head.index < verb.index]
    opening = next(filter(_bounds_clause, verb.before()), None)
    if not opening:
        return earlier
    own = [each for each in earlier if each.head.index > opening.index]
    if not opening.finite:
        return own
    # The last verb's object is no subject, but its clause may be: "lo que dice es falso".
    clauses = [each for each in earlier if each.head.low == "lo"]
    return clauses + [each for each in own if each.left is not opening]


def _fits(subject: Phrase, predicate: Phrase) -> bool:
    if subject.words[0].low in NEUTER:
        return predicate.gender != "f" and not predicate.plural
    if predicate.plural and "y" in (subject.left.low, subject.right.low):
        return True
    return subject.gender in ("", predicate.gender) and subject.plural == predicate.plural
