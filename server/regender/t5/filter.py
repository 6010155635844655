"""Tells a gender inflection from any other change, by the edit scripts that training saw."""

import re
from functools import lru_cache

from regender.t5.prompt import Pieces, Word
from regender.tagger import scripts
from regender.tagger.scripts import Script

_ARABIC = re.compile("[ء-ي]+")


class Filter:
    def __init__(self, pieces: Pieces, inflections: dict[Script, str]) -> None:
        self._pieces, self._inflections = pieces, inflections
        self.gender = lru_cache(1 << 14)(self._gender)

    def inflects(self, word: Word, form: Word) -> bool:
        return bool(self.gender(self._pieces.spell(word), self._pieces.spell(form)))

    def _gender(self, word: str | None, form: str | None) -> str | None:
        """Returns the gender that `form` gives the word, if it is an inflection of it."""
        if not (word and form and _ARABIC.fullmatch(word + form)):
            return None
        return next(filter(None, map(self._inflections.get, scripts.derive(word, form))), None)
