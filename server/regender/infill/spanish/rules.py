"""Says whose gender each Spanish phrase shows."""

import re

from regender.analysis import Referent
from regender.infill.rules import Phrase, Rules
from regender.infill.sentences import EDGE, Sentence, Word
from regender.infill.spanish import forms, predicates, tags, verbs
from regender.infill.spanish.phrases import NEUTER, is_object, phrases
from regender.infill.spanish.subjects import antecedent, subject_of
from regender.infill.spanish.verbs import PRONOUN_ROLES, is_copula
from regender.infill.wordlists import among

_AMOUNTS = among("poco mucho tanto cuanto cuánto demasiado mal")
_GROUPS = among("todos todas ambos ambas algunos algunas muchos muchas otros otras pocos pocas")
_TRADE = re.compile(r"\w{2,}(?:ólog[oa]|ógraf[oa]|(?<!ev)(?<!qu)(?<!op)ista)s?")
_DESCRIPTIVE = re.compile(r"\w+(?:[dt]or(?:as?|es)?|(?:er|ari|an|ad|ic|os|iv|in|eñ)[oa]s?)")


class SpanishRules(Rules):
    def _read(self, sentence: Sentence) -> None:
        tags.mend(sentence)
        for word in sentence:
            common = word.low in forms.PEOPLE or word.upos in ("VERB", "ADJ", "ADP")
            acts = word.right.finite or word.right.low in ("se", "no")
            if (acts or not common) and self.named(word):
                word.upos, word.feats = "PROPN", {}
        self.begin(phrases(sentence))
        headless = []
        for phrase in self.phrases:
            if phrase.head.upos == "PROPN":
                self._name(phrase)
            elif phrase.head.upos == "NOUN":
                phrase.referent = self._noun(phrase)
            elif phrase.head.low in tags.PERSONAL or phrase.head.low in PRONOUN_ROLES:
                phrase.referent = self._personal(phrase)
            elif phrase.gender:
                headless.append(phrase)
        for phrase in headless:
            phrase.referent = self._headless(phrase)
        for phrase in self.phrases:
            for word in phrase.words if phrase.referent else ():
                self.change(word, phrase, *_candidates(word, phrase))

    def _name(self, phrase: Phrase) -> None:
        if phrase.words[0] is phrase.head and (name := self.named(phrase.head)):
            phrase.referent, phrase.gender = name, name.gender

    def _noun(self, phrase: Phrase) -> Referent | None:
        if not phrase.gender or _is_figure(phrase):
            return None
        described = None
        verb = verbs.previous(phrase.words[0])
        if verb.low in PRONOUN_ROLES or verb.upos == "PROPN":  # "¿Es usted médico?"
            verb = verb.left
        if is_copula(verb):
            subject = subject_of(verb, self.phrases, phrase) or subject_of(verb, self.phrases)
            if role := verbs.doer(verb):
                described = self.role(role, phrase.gender)
            elif subject:
                described = predicates.like(self, subject, phrase)
                if not described and subject.is_nominal and subject.head.index < verb.index:
                    return None  # "La vida es una maestra".
        if not self._is_person(phrase, bool(described)):
            return None
        beside = [phrase.right.right] if phrase.right.low == "," else []
        if name := self.name_among(phrase.words + beside, phrase.gender):
            return name
        return described if described and described.gender == phrase.gender else phrase.someone()

    def _is_person(self, phrase: Phrase, describes_someone: bool) -> bool:
        noun = phrase.head.low
        if noun in forms.PEOPLE:
            met = phrase.words[0].low == "un" and phrase.left.upos == "ADP"
            return describes_someone or met or noun not in forms.DOUBTFUL
        if _TRADE.fullmatch(noun):
            return True
        gender, candidates, regular = forms.inflect(noun)
        known = any(map(self.knows, candidates))
        signs = known + (phrase.words[0] is phrase.head) + bool(_DESCRIPTIVE.fullmatch(noun))
        return describes_someone and gender == phrase.gender and (known or regular) and signs >= 2

    def _personal(self, phrase: Phrase) -> Referent | None:
        if role := PRONOUN_ROLES.get(phrase.head.low):
            return self.role(role, phrase.gender) if phrase.gender else None
        earlier = antecedent(self, phrase)
        if earlier and earlier.referent and earlier.referent.role == "person":
            another = earlier in self.phrases and phrase.left.upos == "ADP"
            if earlier.referent.fixed_by or not another:
                return earlier.referent
        elif earlier and earlier.head.upos == "NOUN" and phrase.left.low in ("en", "sobre"):
            return earlier.referent
        return phrase.someone()

    def _headless(self, phrase: Phrase) -> Referent | None:
        first = phrase.words[0]
        if is_object(first):
            return self._object(phrase)
        if first.low in NEUTER or phrase.head.low in _AMOUNTS:
            return None
        return predicates.described(self, phrase) if first.upos == "ADJ" else self._stand_in(phrase)

    def _stand_in(self, phrase: Phrase) -> Referent | None:
        """Resolves "uno de ellos", "este es mi tío", "soy el mejor" and "todos"."""
        link = phrase.right
        for later in self.phrases:
            if later.left is link and later.gender == phrase.gender and later.is_nominal:
                if (link.low == "de" and later.plural) or is_copula(link):
                    return later.referent
        if is_copula(verb := verbs.previous(phrase.words[0])):
            if role := verbs.doer(verb):
                return self.role(role, phrase.gender)
            if subject := subject_of(verb, self.phrases, phrase):
                return predicates.like(self, subject, phrase)
        if earlier := antecedent(self, phrase):
            return earlier.referent
        people = phrase.head.low in _GROUPS or phrase.words[0].low in ("los", "las")
        counted = link.low == "de" or phrase.head.upos == "NUM"
        return phrase.someone() if people and not counted else None

    def _object(self, phrase: Phrase) -> Referent | None:
        word = phrase.head
        verb = verbs.governing(word)
        if verb is EDGE or "todo" in (verb.right.low, word.right.low):
            return None
        if verb.low.startswith("pas") or (verb.low.startswith("arregl") and word.low == "las"):
            return None  # The idioms "pasarla bien" and "arreglárselas".
        if word.low == "lo":
            neuter = any(each.head.low in ("eso", "esto", "algo") for each in self.before(phrase))
            if neuter or not verbs.CONCRETE.fullmatch(verb.low):
                return None
        subject = subject_of(verb, self.phrases) if verb.finite else None
        earlier = antecedent(self, phrase, but=subject if subject and subject.referent else None)
        return earlier.referent if earlier else Referent("thing", phrase.gender)


def _is_figure(phrase: Phrase) -> bool:
    """Is it like "como un niño", "madre mía" or "nombre de usuario"?"""
    left, words = phrase.left, [word.low for word in phrase.words]
    compared = left.low == "como" and words[0] in ("un", "una", "dos")
    kind = left.low == "de" and left.left.upos == "NOUN" and len(words) == 1 and not phrase.plural
    return compared or kind or words == ["madre", "mía"]


def _candidates(word: Word, phrase: Phrase) -> tuple[list[str], bool]:
    """Returns a word's forms for the other gender, and whether the first is sure."""
    if is_object(word) and not phrase.plural:
        return ["la" if word.low == "lo" else "lo"], True
    gender, candidates, regular = forms.inflect(word.low)
    if gender != phrase.gender or word.upos in ("PROPN", "ADV"):
        return [], False
    if word.index < phrase.head.index and (phrase.head.upos == "NOUN" or word.upos == "DET"):
        if short := [forms.SHORT[each] for each in candidates if each in forms.SHORT]:
            return short, True
    elif word.low == "una":
        return ["uno"], True
    return candidates, regular
