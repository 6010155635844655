"""Turns new forms of words into slots on the text."""

from collections.abc import Mapping, Sequence

from regender.analysis import Referent, Slot
from regender.infill.sentences import Word
from regender.languages import Language

Forms = Mapping[Word, str]  # In plain lower case.


class Speller:
    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.language = language
        self._style = language.style(text)

    def token(self, forms: Forms) -> str:
        """Spells the one token that these words are parts of, as the text does."""
        word = next(iter(forms))
        written = self.text[slice(*word.span)]
        parts = [each for each in word.sentence if each.span == word.span]
        rest = self.language.plain(written).lower()
        if sum(len(part.low) for part in parts) != len(rest):  # A contraction.
            plain = " ".join(forms.get(part, part.low) for part in parts)
        else:
            plain = ""
            for part in parts:
                plain += forms.get(part, rest[: len(part.low)])
                rest = rest[len(part.low) :]
        return self.language.spell(written, plain, self._style)

    def slot(self, flips: Sequence[Forms], referents: list[Referent]) -> Slot:
        """`flips` are for the first referent and, if there are two, the second and then both."""
        span = next(iter(flips[0])).span
        forms = [self.text[slice(*span)], *map(self.token, flips)]
        genders = [each.gender for each in referents]
        present = sum((gender == "f") << i for i, gender in enumerate(genders))
        return Slot(*span, [forms[i ^ present] for i in range(len(forms))], referents, genders)
