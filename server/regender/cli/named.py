"""Applies `--referent` flags, which are for the whole file, to the texts that have the referent."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from regender.admission import language_of
from regender.languages import LANGUAGES
from regender.text import words
from regender_client import InputError, Item, Result
from regender_client.types import Gender, Options, as_item

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client

_ROLES = ("speaker", "addressee", "we", "you_plural")  # A text may lack these.
_NUMBERED = re.compile(r"(?:person|thing)\d+")


class Named:
    def __init__(self, backend: "Client | Rewriter", genders: Mapping[str, Gender]) -> None:
        self._backend = backend
        self._genders = genders
        self.unused = [key for key in genders if key not in _ROLES and not _NUMBERED.fullmatch(key)]
        self._words = {key: words.split(key) for key in self.unused}

    def stream(self, items: Iterable[Item], defaults: Options) -> Iterator[Result]:
        """An item's own referents replace the flags, and must be in its text."""
        sent: deque[Item | None] = deque()

        def narrowed() -> Iterator[Item]:
            for item in items:
                own = item.referents is not None
                filled = as_item(item, defaults)
                if not own:
                    filled = replace(filled, referents=self._present(filled))
                sent.append(None if own else filled)
                yield filled

        for result in self._backend.stream(narrowed()):
            item = sent.popleft()
            if item and result.error and result.error.reason == "UNKNOWN_REFERENT":
                result = self._without_absent_ids(item)
            yield result

    def _present(self, item: Item) -> dict[str, Gender]:
        try:
            item.check_types()
            language = LANGUAGES[language_of(item.lang, LANGUAGES)]
        except InputError:
            return {}  # The rewriter will say what is wrong.

        def folded(each: Iterable[str]) -> set[str]:
            return {language.plain(word).lower() for word in each}

        written = folded(words.split(item.text))
        absent = {key for key, parts in self._words.items() if not folded(parts) <= written}
        self.unused = [key for key in self.unused if key in absent]
        return {key: gender for key, gender in self._genders.items() if key not in absent}

    def _without_absent_ids(self, item: Item) -> Result:
        """Only the analysis tells whether a text has a `person2`."""
        ids = {each.id for each in self._backend.variants(replace(item, referents=None)).referents}
        kept = {
            key: gender
            for key, gender in (item.referents or {}).items()
            if key in ids or not _NUMBERED.fullmatch(key)
        }
        return self._backend.batch([replace(item, referents=kept)])[0]
