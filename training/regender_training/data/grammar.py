"""What the data pipeline needs to know about a language."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from regender_training.data.corpora import Corpora
from regender_training.marked import Marked

Forms = tuple[str, ...]


def read_lexicon(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]


class Grammar(ABC):
    """Words are given in lower case."""

    # Lists of words that can stand in for each other.
    nouns: list[list[Forms]]
    modifiers: list[list[Forms]]
    unmarked: list[list[Forms]]

    @abstractmethod
    def __init__(self, lexicons: Path, corpora: Corpora) -> None: ...

    def normalise(self, text: str) -> str:
        return text

    def repair(self, sentence: Marked) -> Marked:
        """Mends the slips that labels commonly have."""
        return sentence

    @abstractmethod
    def is_pair(self, masculine: str, feminine: str) -> bool: ...

    @abstractmethod
    def is_predicate(self, word: str) -> bool:
        """Is it a singular masculine adjective or participle?"""

    @abstractmethod
    def may_mark(self, word: str) -> bool:
        """Could the word show a person's gender in some sentence?"""

    @abstractmethod
    def subject(self, words: list[str]) -> str | None:
        """Returns `I` or `U` if the sentence's linking verbs are all in that person."""

    @abstractmethod
    def silver(self) -> Iterator[Marked]:
        """Labels sentences by rule, where independent signals agree."""
