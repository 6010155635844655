"""What the default preset's rules share: they say whose gender a word shows, and its candidates."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from regender.analysis import MEMBERS, Referent
from regender.infill.sentences import Sentence, Word
from regender.languages import Language

_REMEMBERED = 12  # Earlier phrases that a pronoun may stand for.
_PERSONS = {
    ("1", False): "speaker",
    ("2", False): "addressee",
    ("1", True): "we",
    ("2", True): "you_plural",
}


@dataclass(slots=True, eq=False)
class Phrase:
    """Words that agree, and so change together."""

    words: list[Word]
    head: Word
    gender: str
    plural: bool
    case: str = ""
    referent: Referent | None = None  # None for what stays, such as a thing's noun.

    @property
    def left(self) -> Word:
        return self.words[0].left

    @property
    def right(self) -> Word:
        return self.words[-1].right

    @property
    def is_nominal(self) -> bool:
        return self.head.upos == "NOUN" or self.referent is not None

    def agrees(self, other: "Phrase") -> bool:
        return (self.gender, self.plural) == (other.gender, other.plural)

    def someone(self) -> Referent:
        return Referent("person", self.gender, word=self.head.text)


@dataclass(slots=True)
class Change:
    word: Word
    referent: Referent
    forms: list[str]  # Candidates for the other gender, the likeliest first. May be empty.


def person_of(verb: Word) -> str:
    """Returns the role that a verb's tags give its subject, if they give one."""
    return _PERSONS.get((verb.feats.get("Person", ""), verb.plural), "")


class Rules(ABC):
    """Reads one text."""

    def __init__(self, language: Language, knows: Callable[[str], bool]) -> None:
        self._language = language
        self.knows = knows
        self.phrases: list[Phrase] = []
        self._earlier: list[Phrase] = []
        self._changes: list[Change] = []
        self._roles: dict[tuple[str, str], Referent] = {}

    def changes(self, sentences: list[Sentence]) -> list[Change]:
        for sentence in sentences:
            self._read(sentence)
        return self._changes

    @abstractmethod
    def _read(self, sentence: Sentence) -> None: ...

    def begin(self, phrases: list[Phrase]) -> None:
        """Moves on to the next sentence or clause."""
        self._earlier = (self._earlier + self.phrases)[-_REMEMBERED:]
        self.phrases = phrases

    def before(self, phrase: Phrase) -> list[Phrase]:
        """Returns the phrases that this one could refer back to, the nearest first."""
        near = [each for each in self.phrases if each.head.index < phrase.head.index]
        return (self._earlier + near)[::-1]

    def role(self, role: str, gender: str) -> Referent:
        return self._roles.setdefault((role, gender), Referent(role, gender))

    def in_role(self, role: str, phrase: Phrase) -> Referent | None:
        """Returns the role's referent, if the phrase has its number."""
        fits = role and (role in MEMBERS) == phrase.plural
        return self.role(role, phrase.gender) if fits else None

    def named(self, word: Word) -> Referent | None:
        gender = self._language.name_gender(word.text) if word.text else None
        return Referent("person", gender, word=word.text, fixed_by="name") if gender else None

    def name_among(self, words: list[Word], gender: str) -> Referent | None:
        names = (self.named(word) for word in words if word.upos == "PROPN")
        return next((name for name in names if name and name.gender == gender), None)

    def change(self, word: Word, phrase: Phrase, forms: list[str], regular: bool = True) -> None:
        """Keeps the forms known to be words. Of none, only a `regular` first one is trusted."""
        referent = phrase.referent
        if not referent or referent.gender != phrase.gender:
            return
        referent.words.append(word.text)
        if forms and word.whole and word.low.isalpha():
            forms = [*filter(self.knows, forms)] or forms[:regular]
            if not forms:
                referent.withheld = "unknown_form"
            self._changes.append(Change(word, referent, forms))
