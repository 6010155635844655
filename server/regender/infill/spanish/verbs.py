"""Finds Spanish verbs, and reads who does them."""

import re

from regender.infill.rules import person_of
from regender.infill.sentences import EDGE, Word
from regender.infill.wordlists import among, roles

PRONOUN_ROLES = roles(
    speaker="yo me mí",
    addressee="tú te ti vos usted",
    we="nosotros nosotras nos",
    you_plural="vosotros vosotras os ustedes",
)
DEGREE = among("muy más menos tan bastante demasiado poco bien algo medio casi")
HAVE = re.compile(r"h(?:e|as?|an|emos|ay(?:a\w*|áis)|ab(?:éis|er|iendo|ía\w*|r\w+)|ub\w+)")
SER = re.compile(
    r"soy|eres|sos|es|somos|sois|son|[eé]ra(?:s|n|mos|is)?|fu(?:i|e|iste|imos|eron|isteis)"
    r"|fu[eé](?:ra|se)(?:s|n|mos)?|se(?:a|as|an|amos|áis|r|r[áéí]\w*|remos)|sido|siendo"
)
ESTAR = re.compile(r"est(?:oy|ás?|án|amos|áis|ar\w*|[aá]ba\w*|uv\w+|és?|én|emos|ado|ando)")
_LINKING = re.compile(
    r"(?:qued|sig[oua]|segu[ií]|pare[cz]|result|permanec|v[ou]e?lv|s[ie]e?nt|and[oa]|nac)\w*"
)
FIRST_OR_THIRD = re.compile(r"\w*(?:aba|ía|era|ese|ara)|sea|esté|haya")
# After these verbs, "lo" is mostly a person or an object. After others, it may be a fact or a deed.
CONCRETE = re.compile(
    r"(?:v(?:er|eo|es|e|en|emos|i|io|iste|imos|ieron|isto|eía\w*|er[éáí]\w*|ea[sn]?)"
    r"|am(?:o|as?|an|é|ó|ar|aba\w*)|us(?:o|[aeéó]\w*)|mat(?:o|[aeéó]\w*)|d(?:ar|a|oy|i|io|ar[éá])"
    r"|(?:cono[cz]|llam|ayud|compr(?!end|ob|ueb)|vend|enc[ou]e?ntr|bus[cq]|visit|invit|acompañ|esper"
    r"|qui?er|quis|odi|ador|extrañ|ech|bes|abra[zc]|salud|molest|atend|atiend|mir|sig|segu|llev|tra[ei]"
    r"|traj|dej|envi|enví|mand|abr|ci?err|romp|pi?erd|guard|tir|com[eíiao]|beb|prob|prueb|lav|limpi"
    r"|repar|cambi|pon|pus|sa[cq]|to[cq]|rob|le[eoíiya]|escrib|golpe|peg|despi?ert|desp[ie]d|atrap"
    r"|arrest|det[eiu]|salv|cuid|proteg|castig|respet|admir|contact|contrat|recog|recib|entreg|ten|tien"
    r"|tuv|necesit|escuch|escond|apag|enci?end|cort|quem|muev|mov|traduc|felicit|inform|conven[cz]"
    r"|engañ|trat|cog|agarr|prest|regal|dev[ou]e?lv|elig|eleg|escog|oblig|nombr)\w*)"
)
_CLITICS = among("me te se nos os le les lo la los las no")
_PERSONS = roles(
    speaker="soy estoy fui estuve he voy", addressee="eres sos estás seas estés has eras"
)


def is_verb(word: Word) -> bool:
    return word.upos in ("VERB", "AUX")


def is_infinitive(word: Word) -> bool:
    return word.feats.get("VerbForm") == "Inf"


def is_copula(word: Word) -> bool:
    return is_verb(word) and any(each.fullmatch(word.low) for each in (SER, ESTAR, _LINKING))


def previous(word: Word) -> Word:
    """Returns the word before, skipping adverbs and "un poco"."""
    word = word.left
    while word.upos == "ADV" or word.low in DEGREE:
        word = word.left
    return word


def completed_by(predicate: Word) -> Word:
    for word in predicate.before():
        if is_verb(word):
            return word
        if word.upos == "SCONJ" or word.low in ("que", "¿", "¡", ";", ":"):
            break
    return next((word for word in predicate.after() if word.finite or word.upos == "AUX"), EDGE)


def governing(pronoun: Word) -> Word:
    """Returns the verb of an object pronoun: "ver" in "verlo" and in "lo voy a ver"."""
    attached = pronoun.span == pronoun.left.span
    others = pronoun.before() if attached else pronoun.after()
    verb = next((word for word in others if word.low not in _CLITICS), EDGE)
    if not is_verb(verb):
        return EDGE
    if attached:
        return pronoun.right if verb.low == "haber" and is_verb(pronoun.right) else verb
    while True:
        following = verb.right.right if verb.right.low in ("a", "que") else verb.right
        if not is_verb(following) or following.finite:
            return verb
        verb = following


def finite(verb: Word) -> Word:
    """Returns the verb that an infinitive, a gerund or a participle depends on."""
    return next((word for word in (verb, *verb.before()) if word.finite), verb)


def clitics(verb: Word) -> list[Word]:
    found, word = [], verb.left
    while word.low in _CLITICS or word.upos == "AUX":
        found.append(word)
        word = word.left
    return found + [word for word in verb.after()[:2] if word.span == verb.span]


def doer(verb: Word) -> str:
    """Returns the role of a verb's subject, if that is "I", "you" or "we"."""
    if verb.right.span == verb.span and verb.right.low in PRONOUN_ROLES and is_copula(verb):
        return PRONOUN_ROLES[verb.right.low]
    verb = finite(verb)
    if verb.low.endswith(("aste", "iste", "abas", "ías")) and verb.low not in ("existe", "insiste"):
        return "addressee"
    return "we" if verb.low.endswith("mos") else _PERSONS.get(verb.low) or person_of(verb)
