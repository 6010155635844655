"""Says whose gender each Serbian phrase and participle shows."""

import re

from regender.analysis import Referent
from regender.infill.rules import Phrase, Rules
from regender.infill.sentences import Sentence, Word
from regender.infill.serbian import forms, predicates, tags
from regender.infill.serbian.clauses import AUXILIARIES, RELATIVE, Clause, clauses, is_participle
from regender.infill.serbian.nouns import PEOPLE, Reading
from regender.infill.serbian.phrases import phrases
from regender.infill.serbian.subjects import THIRD, subject
from regender.infill.wordlists import among
from regender.languages.lists import first_names

_MAN = ("čovek", "čovjek", "čoveč", "čovječ")
_OWNED = re.compile(r"(?:m|tv|sv)o[jgm]\w*|(?:njegov|vaš|naš|bivš)\w*")
_BEFORE_GENITIVE = among(
    """od do iz bez zbog kod oko pored posle pre protiv umesto osim ispred iza blizu poput preko
    između nakon prije ispod iznad"""
)
_FOR_PEOPLE = among("on ona oni one mu joj")


class SerbianRules(Rules):
    def _read(self, sentence: Sentence) -> None:
        for word in sentence:
            tags.mend_word(word)
            if word.low not in PEOPLE and self.named(word):
                tags.mend_name(word)
        clause = None
        for words in clauses(sentence):
            tags.mend_clause(words)
            clause = Clause(words, clause)
            self.begin(phrases(words))
            for phrase in self.phrases:
                self._mention(phrase, clause)
            for phrase in self.phrases:
                self._dependent(phrase, clause)

    def _mention(self, phrase: Phrase, clause: Clause) -> None:
        if phrase.head.upos == "PROPN":
            self._name(phrase)
        elif phrase.head.upos == "NOUN" and phrase.head.low in PEOPLE:
            self._noun(phrase, clause)
        elif phrase.head.upos == "PRON" and phrase.head.low in forms.PRONOUNS:
            self._pronoun(phrase)

    def _dependent(self, phrase: Phrase, clause: Clause) -> None:
        word = phrase.head
        if is_participle(word) and word.gender:
            phrase.referent = subject(self, clause, phrase)
            self.change(word, phrase, forms.participle(word.low, word.gender, word.plural))
        elif word.upos in ("ADJ", "DET", "NUM"):
            if RELATIVE.fullmatch(word.low):
                phrase.referent = self._relative(phrase)
            else:
                phrase.referent = predicates.described(self, clause, phrase)
            self._agree(word, phrase)
        for each in phrase.words:
            if possessive := forms.possessive(each.low):
                owner = Phrase([each], each, possessive[0], plural=False)
                owner.referent = self._referred(owner, owns=True)
                self.change(each, owner, [possessive[1]])

    def _agree(self, word: Word, phrase: Phrase, definite: bool = False) -> None:
        if phrase.referent and phrase.gender:
            found = forms.adjective(word.low, phrase.gender, phrase.case, phrase.plural, definite)
            # A lone adjective about an unnamed someone may be a noun that the tagger mistook.
            backed = phrase.referent.role not in THIRD or bool(phrase.referent.words)
            regular = phrase.case != "Nom" or forms.is_regular(word.low)
            self.change(word, phrase, found, backed and regular)

    def _name(self, phrase: Phrase) -> None:
        if name := self.named(phrase.head):
            phrase.referent, phrase.gender, phrase.plural = name, name.gender, False
            if phrase.head.text in first_names() and phrase.left.upos != "ADP":
                phrase.case = "Nom"

    def _noun(self, phrase: Phrase, clause: Clause) -> None:
        reading = _reading(phrase, clause)
        phrase.gender, phrase.case, phrase.plural = reading.gender, reading.case, reading.plural
        if _stays(phrase, reading, clause):
            return
        linked = phrase.case == "Nom" and bool(clause.doer or clause.has(*AUXILIARIES))
        phrase.referent = self.name_among(phrase.words, phrase.gender)
        if linked and not phrase.referent and "i" not in (phrase.left.low, phrase.right.low):
            subjects = (each for each in self.phrases if each.case == "Nom" and each.agrees(phrase))
            known = next(filter(None, (each.referent for each in subjects)), None)
            phrase.referent = self.in_role(clause.doer, phrase) or known
        phrase.referent = phrase.referent or phrase.someone()
        partner = phrase.gender == "f" and any(_OWNED.fullmatch(w.low) for w in phrase.words)
        self.change(phrase.head, phrase, [reading.counterparts[-1 if partner else 0]])
        for word in phrase.words[: phrase.words.index(phrase.head)]:
            self._agree(word, phrase, definite=not linked or word is not phrase.words[0])

    def _pronoun(self, phrase: Phrase) -> None:
        word = phrase.head
        phrase.gender, counterpart = forms.PRONOUNS[word.low]
        phrase.plural = word.low in ("oni", "one")
        phrase.case = "Nom" if word.low.startswith("on") else "Acc"
        phrase.referent = self._referred(phrase)
        genitive = word.low == "njega" and word.left.low in _BEFORE_GENITIVE
        self.change(word, phrase, ["nje" if genitive else counterpart])

    def _referred(self, phrase: Phrase, owns: bool = False) -> Referent | None:
        """Finds who a third-person pronoun or possessive stands for."""
        low = phrase.head.low
        for each in self.before(phrase):
            # A clause's own subject would be "sebe" or "svoj".
            if each in self.phrases and (each.case == "Nom" or not owns):
                continue
            neuter = each.head.feats.get("Gender") == "Neut" and not each.plural
            if each.agrees(phrase) or (neuter and phrase.gender == "m"):
                if each.referent and each.referent.role in THIRD:
                    return each.referent
                for_people = low in _FOR_PEOPLE or (owns and each.case != "Nom")
                if not each.referent and each.head.upos == "NOUN" and not for_people:
                    return None
        return Referent("thing", phrase.gender) if low in ("ga", "je", "ju") else phrase.someone()

    def _relative(self, phrase: Phrase) -> Referent | None:
        word = phrase.head
        earlier = [each for each in self.before(phrase) if not is_participle(each.head)]
        for noun in earlier[:3]:
            case = forms.relative_case(word.low, noun.gender, noun.plural)
            if case and noun.head.sentence is word.sentence:
                phrase.gender, phrase.plural = noun.gender, noun.plural
                genitive = word.left.low in _BEFORE_GENITIVE
                is_object = word.low == "koje" and word.feats.get("Case") == "Acc"
                phrase.case = "Gen" if genitive else "Acc" if is_object and noun.plural else case
                return noun.referent
        return None


def _reading(phrase: Phrase, clause: Clause) -> Reading:
    """Returns the noun's reading that is nearest to its tags."""
    case = phrase.case
    if phrase.left.low in _BEFORE_GENITIVE:
        case = "Gen"
    elif case == "Gen" and not phrase.plural and phrase.head.low.endswith("a"):
        governed = phrase.left.upos in ("NOUN", "ADP", "NUM", "DET") or clause.has("se", "nema")
        case = "Gen" if governed else "Acc"

    def nearness(reading: Reading) -> int:
        same = (reading.case == case) + (reading.plural == phrase.plural)
        return 2 * same + (reading.gender == phrase.gender)

    return max(PEOPLE[phrase.head.low], key=nearness)


def _stays(phrase: Phrase, reading: Reading, clause: Clause) -> bool:
    noun, left, modified = phrase.head.low, phrase.left, len(phrase.words) > 1
    works_as = left.opens or any(word.low.startswith(("rad", "zapos")) for word in clause.words)
    compared = left.low == "poput" or (left.low == "kao" and not works_as)
    generic = noun.startswith(_MAN) and (phrase.plural or not modified)
    # "Braća" is singular in form, so the modifiers of "sestre" would not fit it.
    collective = modified and any(each.startswith("brać") for each in (noun, *reading.counterparts))
    return compared or generic or collective
