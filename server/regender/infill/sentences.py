"""Cuts a text into the sentences and words that the tagger and the masked LM read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from regender.languages import Language
from regender.text import words
from regender.text.sentences import sentence_starts

_MOST_WORDS = 60  # A longer sentence is cut.
_MOST_LETTERS = 40  # A longer word is read in part, and never changed.
_BEFORE_CAPITAL = frozenset('.!?…:¿¡"«“„—-')
_GENDERS = {"Masc": "m", "Fem": "f"}


@dataclass(slots=True, eq=False, repr=False)
class Word:
    text: str  # In plain spelling, with its capital.
    span: words.Span = (0, 0)  # Of its token, which "ver" and "lo" share in "verlo".
    sentence: list["Word"] = field(default_factory=list)
    index: int = 0
    upos: str = ""
    feats: dict[str, str] = field(default_factory=dict)
    low: str = field(init=False)

    def __post_init__(self) -> None:
        self.low = self.text.lower()

    @property
    def gender(self) -> str:
        """Is "m", "f", or empty for any other word."""
        return _GENDERS.get(self.feats.get("Gender", ""), "")

    @property
    def whole(self) -> bool:
        return len(self.text) < _MOST_LETTERS

    @property
    def opens(self) -> bool:
        """Would it have a capital even if it were no name?"""
        return self.left.text in _BEFORE_CAPITAL or not any(w.text.isalnum() for w in self.before())

    @property
    def plural(self) -> bool:
        return self.feats.get("Number") == "Plur"

    @property
    def finite(self) -> bool:
        return self.feats.get("VerbForm") == "Fin"

    @property
    def left(self) -> "Word":
        return self.sentence[self.index - 1] if self.index else EDGE

    @property
    def right(self) -> "Word":
        return self.sentence[self.index + 1] if self.index + 1 < len(self.sentence) else EDGE

    def before(self) -> list["Word"]:
        """Returns the earlier words of the sentence, the nearest first."""
        return self.sentence[: self.index][::-1]

    def after(self) -> list["Word"]:
        return self.sentence[self.index + 1 :]


EDGE = Word("", upos="PUNCT")  # What lies beyond a sentence.
Sentence = list[Word]


def read(text: str, language: Language, parts: Callable[[str], list[str]]) -> list[Sentence]:
    sentences = []
    shouted = text.isupper()  # The taggers would take every word for a name.
    for tokens in _cut(text):
        sentence: Sentence = []
        for span in tokens:
            plain = "".join(language.plain(text[slice(*span)]).split()) or words.OPAQUE
            plain = plain.lower() if shouted else plain
            for part in parts(plain) if len(plain) < _MOST_LETTERS else [plain[:_MOST_LETTERS]]:
                sentence.append(Word(part, span, sentence, len(sentence)))
        sentences.append(sentence)
    return sentences


def _cut(text: str) -> Iterator[list[words.Span]]:
    tokens = words.split(text)
    spans = words.locate(text, tokens)
    starts, start = set(sentence_starts(tokens)), 0
    for i in range(1, len(tokens)):
        if i in starts or "\n" in text[spans[i - 1][1] : spans[i][0]] or i - start == _MOST_WORDS:
            yield spans[start:i]
            start = i
    if spans:
        yield spans[start:]
