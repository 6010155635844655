"""Arabic."""

import re

from regender.languages.base import Language

_MARKS = "".join(map(chr, [*range(0x610, 0x61B), *range(0x64B, 0x660), 0x670, 0x640]))
_UNMARKED = dict.fromkeys(map(ord, _MARKS))
_ROOT_LETTER = re.compile("[^اأإآتنمويىةهكءئؤ]")


class Arabic(Language):
    code = "ar"
    name = "Arabic"
    roles = ("speaker", "addressee")

    def plain(self, word: str) -> str:
        return super().plain(word).translate(_UNMARKED)

    def pattern(self, word: str) -> str:
        return _ROOT_LETTER.sub("C", word)
