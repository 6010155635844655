"""Says whom a Spanish adjective describes, when it stands apart from any noun."""

import re

from regender.analysis import Referent
from regender.infill.rules import Phrase, Rules
from regender.infill.sentences import EDGE, Word
from regender.infill.spanish import forms, verbs
from regender.infill.spanish.subjects import antecedent, subject_of
from regender.infill.spanish.verbs import PRONOUN_ROLES, is_copula
from regender.infill.wordlists import among

# Without a subject, these describe a situation.
_IMPERSONAL = among(
    """claro cierto necesario obvio raro extraño bueno malo justo injusto verdadero falso correcto
    incorrecto peligroso divertido ridículo absurdo maravilloso fantástico estupendo perfecto
    prohibido permitido nublado oscuro soleado despejado rápido temprano caro barato lógico
    complicado sencillo delicioso magnífico curioso obligatorio preciso frío fresco
    caluroso húmedo helado lindo bonito ventoso lluvioso tranquilo duro"""
)
# Unless they follow a copula, these are adverbs or prepositions.
_ADVERBS = among(
    """claro rápido despacio alto bajo duro primero pronto temprano justo derecho recto medio media
    cierto lento caro barato distinto bonito bueno rico incluso excepto salvo debido dado junto
    puesto visto hecho perfecto exacto prestado prestada seguido seguro"""
)
# These describe the subject of any verb: "llegó cansado", "vive solo".
_STATE = re.compile(
    r"(?:\w{2,}[ai]d|sol|solit|junt|content|tranquil|descalz|desnud|borrach|loc|nervios|enferm|viv"
    r"|muert|list|segur|despiert|quiet|mism)[oa]s?"
)
_CAUSING = ("pon", "pus", "dej", "tien", "ten", "hac", "hiz")  # "Me pone nervioso".
_JUDGING = ("parec", "result", "suen")


def described(text: Rules, phrase: Phrase) -> Referent | None:
    word = phrase.head
    verb = verbs.completed_by(word)
    if phrase.left.low == "sí" and word.low.startswith("mism"):
        return _subject(text, verb, phrase)
    if _describes_no_one(phrase):
        return None
    if other := _joined_to(text, phrase):
        return other.referent
    if not is_copula(verb) or verb.low.startswith(("vuelv", "volv")):
        if verb.low.startswith(_CAUSING) or not subject_of(verb, text.phrases, phrase):
            if referent := _clitic_role(text, verb, phrase):
                return referent
        if other := _object(text, verb, phrase):
            return other.referent
        if verb is not EDGE and not _STATE.fullmatch(word.low):
            return None
    return _subject(text, verb, phrase)


def like(text: Rules, subject: Phrase, phrase: Phrase) -> Referent | None:
    role = PRONOUN_ROLES.get(subject.head.low)
    return text.role(role, phrase.gender) if role else subject.referent


def _describes_no_one(phrase: Phrase) -> bool:
    low, left, before = phrase.head.low, phrase.left, verbs.previous(phrase.words[0])
    if is_copula(before):
        return False
    adverb = low in _ADVERBS and not is_copula(phrase.right)
    return adverb or before.upos == "ADP" or left.low in ("algo", "nada") or low in forms.DOUBTFUL


def _joined_to(text: Rules, phrase: Phrase) -> Phrase | None:
    """Returns "cansado" for the last word of "cansado y aburrido"."""
    link = verbs.previous(phrase.words[0])
    for other in text.phrases if link.upos == "CCONJ" or link.low == "," else ():
        beside = other.words[-1] in (link.left, link.left.left)
        if beside and other.words[0].upos == "ADJ" and other.gender == phrase.gender:
            return other
    return None


def _clitic_role(text: Rules, verb: Word, phrase: Phrase) -> Referent | None:
    roles = (PRONOUN_ROLES.get(clitic.low, "") for clitic in verbs.clitics(verb))
    return next(filter(None, (text.in_role(role, phrase) for role in roles)), None)


def _object(text: Rules, verb: Word, phrase: Phrase) -> Phrase | None:
    """Returns what is described in "lo veo cansado" and "tiene los ojos ya cerrados"."""
    word, clitics = phrase.head, verbs.clitics(verb)
    if word.low.startswith(("sol", "junt")) and not verb.low.startswith("dej"):
        return None
    for other in text.phrases:
        between = verb.index < other.head.index < word.index and other.head.upos == "NOUN"
        if (between or other.head in clitics) and other.agrees(phrase):
            return other
    return None


def _subject(text: Rules, verb: Word, phrase: Phrase) -> Referent | None:
    finite = verbs.finite(verb)
    if not verbs.FIRST_OR_THIRD.fullmatch(finite.low):
        if referent := text.in_role(verbs.doer(verb), phrase):
            return referent
    if subject := subject_of(verb, text.phrases, phrase):
        return like(text, subject, phrase)
    if finite is not verb and (referent := _clitic_role(text, finite, phrase)):
        return referent  # "Me gusta estar solo".
    if verbs.is_infinitive(finite):
        return None  # "Estar casado es bonito" is about anyone.
    return _unspoken_subject(text, verb, phrase)


def _unspoken_subject(text: Rules, verb: Word, phrase: Phrase) -> Referent | None:
    low, finite = phrase.head.low, verbs.finite(verb)
    neuter = phrase.gender == "m" and not phrase.plural
    about_clause = phrase.right.low == "que" or verbs.is_infinitive(phrase.right)
    if neuter and (low in _IMPERSONAL or about_clause):
        return None
    speaker = (
        text.in_role("speaker", phrase) if verbs.FIRST_OR_THIRD.fullmatch(finite.low) else None
    )
    if (
        speaker
        and verbs.ESTAR.fullmatch(verb.low)
        and "speaker" in map(verbs.doer, finite.before())
    ):
        return speaker
    if earlier := antecedent(text, phrase):
        return earlier.referent
    judged = verbs.SER.fullmatch(verb.low) or verb.low.startswith(_JUDGING)
    if neuter and (judged or phrase.left.low == "qué") and not low.endswith("ado"):
        return speaker
    return speaker or Referent("thing" if verb is EDGE else "person", phrase.gender)
