"""Makes treebank sentences more like conversation: short, and about "I" and "you"."""

import random
from collections.abc import Callable, Iterator

from regender_training.morphology.treebanks import Sentence, Token

_BREAKS = ("PUNCT", "SCONJ", "CCONJ")
_PERSONS = ("Number=Sing|Person=1", "Number=Sing|Person=2", "Number=Plur|Person=1")
# A third-person form or ending, and then those of _PERSONS.
_IRREGULAR = {
    third: rest
    for third, *rest in map(
        str.split,
        """es soy eres somos, está estoy estás estamos, ha he has hemos, va voy vas vamos,
        tiene tengo tienes tenemos, hace hago haces hacemos, dice digo dices decimos,
        puede puedo puedes podemos, quiere quiero quieres queremos, sabe sé sabes sabemos,
        ve veo ves vemos, da doy das damos, viene vengo vienes venimos, pone pongo pones ponemos,
        fue fui fuiste fuimos, era era eras éramos, dio di diste dimos, vio vi viste vimos,
        sale salgo sales salimos, sigue sigo sigues seguimos, dijo dije dijiste dijimos""".split(
            ","
        ),
    )
}
_ENDINGS = {
    "Pres": {"ce": "zco ces cemos", "a": "o as amos", "e": "o es emos"},
    "Past": {"ió": "í iste imos", "ó": "é aste amos", "o": "e iste imos"},
    "Imp": {"aba": "aba abas ábamos", "ía": "ía ías íamos"},
    "Fut": {"á": "é ás emos"},
}


def spanish_person(token: Token, person: int) -> Token:
    """Moves a third-person verb to another person. A stem that would alter is left as it is."""
    if not token.feats.startswith("Mood=Ind|Number=Sing|Person=3") or token.form == "hay":
        return token
    verb = token.form.lower()
    forms = _IRREGULAR.get(verb)
    for tense, endings in _ENDINGS.items():
        for old, new in endings.items():
            if not forms and f"Tense={tense}" in token.feats and verb.endswith(old):
                forms = [verb.removesuffix(old) + ending for ending in new.split()]
    if not forms:
        return token
    feats = token.feats.replace("Number=Sing|Person=3", _PERSONS[person])
    return token._replace(form=forms[person], feats=feats)


def clauses(
    sentence: Sentence, rng: random.Random, repersoned: Callable[[Token, int], Token] | None
) -> Iterator[Sentence]:
    """Yields a short sentence for each finite verb, with its pronouns and without its subject."""
    for i, token in enumerate(sentence):
        if "VerbForm=Fin" not in token.feats:
            continue
        start, end = i, i + 1
        while start and _leans(sentence[start - 1]):
            start -= 1
        while end < len(sentence) and sentence[end].upos not in _BREAKS:
            end += 1
        clause = sentence[start:end]
        if not 1 < len(clause) < 12:
            continue
        if repersoned and all(each.form.lower() != "se" for each in clause[: i - start]):
            clause[i - start] = repersoned(token, rng.choice((0, 0, 1, 1, 2)))
        clause[0] = clause[0]._replace(form=clause[0].form.capitalize())
        yield [*clause, Token(rng.choice("...?!"), "PUNCT", "_")]


def _leans(token: Token) -> bool:
    pronoun = token.upos == "PRON" and "PronType=Prs" in token.feats and len(token.form) < 4
    return pronoun or token.form.lower() in ("no", "ne") or "Voice=Act" in token.feats
