"""Serbian. The model reads Latin letters, and each word is written back in its own script."""

import re

from regender.analysis import Analysis, Slot
from regender.languages.base import Language

_LATIN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š".split()
_CYRILLIC = "абвгдђежзијклљмнњопрстћуфхцчџш"
_TO_CYRILLIC = dict(zip(_LATIN, _CYRILLIC, strict=True))
_TO_LATIN = str.maketrans(
    {new: old for old, new in _TO_CYRILLIC.items()}
    | {new.upper(): old.title() for old, new in _TO_CYRILLIC.items()}
)
_TO_BARE = str.maketrans(dict(zip("čćšžČĆŠŽ", "ccszCCSZ", strict=True)) | {"đ": "dj", "Đ": "Dj"})
_IS_CYRILLIC = re.compile("[\u0400-\u04ff]")
_LETTER = re.compile("lj|nj|dž|.")
_DIACRITIC = re.compile("[čćšžđ\u0301\u030c\u0400-\u04ff]", re.IGNORECASE)
# Common spellings that only someone typing without diacritics would use.
_BARE_WORD = re.compile(
    r"\b(?:(?:ne|za|po)sto|nista|sta|jos|vec[ei]?|vise|(?:ne|ho)?c(?:u|e|es|emo|ete)|moze\w*"
    r"|kuc[aieu]|juce|(?:do|ot?i|na|pro|u|i)s(?:ao|l[aie])|zel\w+|zen[aeiu]|muz|ziv\w*|kaze\w*"
    r"|nas[aeiu]|vas[aeiu]|znas|imas|srec\w+|covek\w*|cerk\w+|\w+dj\w+a|skol\w+|uci\w+)\b",
    re.IGNORECASE,
)
_CASE_ENDINGS = {
    "m": re.compile(r"(?:om|em|[aeiu]|[oe]v\w{0,3})$"),
    "f": re.compile(r"(?:om|[eiuo]|in\w{0,3})$"),
}
_NEXT_IS_JE = re.compile(r"\s+(?:je|је)\b", re.IGNORECASE)
_OPENING_PARTICIPLE = re.compile(
    r"(?:[^\w\s]| (?:i|a|ali|pa) )\s*\w+(?:[aeiu]o|la) $", re.IGNORECASE
)
_LOOK_BACK = 32
_JU = {"je": "ju", "је": "ју", "JE": "JU", "ЈЕ": "ЈУ"}


def latin(text: str) -> str:
    return text.translate(_TO_LATIN)


def bare(text: str) -> str:
    """Returns Latin text as it is typed without diacritics."""
    return text.translate(_TO_BARE)


class Serbian(Language):
    code = "sr"
    name = "Serbian"
    both_genders = (
        r"(?i:(?P<stem>\w{2,30}?)\w{0,3}/(?P=stem)\w{0,6}|(?:ga/j[eu]|mu/joj|га/ј[еу]|му/јој)"
        r"|\w{1,40}(?:/-?(?P<end>\w?l?[aeu]|\w?л?[аеу]|ica|ица|kinja|киња|oj|ој|om|ом)"
        r"|\(-?(?:\w?l?[aeu]|\w?л?[аеу]|ica|ица|kinja|киња|oj|ој|om|ом)\)))(?!\w)"
    )

    def plain(self, word: str) -> str:
        plain = latin(super().plain(word))
        return plain.upper() if len(word) > 1 and word.isupper() else plain

    def name_gender(self, word: str) -> str | None:
        """Also knows a name in its other cases, unless that could be a name of either gender."""
        if gender := super().name_gender(word):
            return gender
        plain = self.plain(word).title() if word[0].isupper() else ""
        found = set()
        for endings in _CASE_ENDINGS.values():
            stem = endings.sub("", plain)
            if len(stem) > 1:
                for name in (stem, stem + "a", stem + "o", stem + "e", f"{stem[:-1]}a{stem[-1]}"):
                    found.add(super().name_gender(name))
        found.discard(None)
        return found.pop() if len(found) == 1 else None

    def style(self, text: str) -> str:
        if not _DIACRITIC.search(text) and _BARE_WORD.search(text):
            return "bare"
        return super().style(text)

    def plain_letters(self, form: str, word: str) -> list[str]:
        return _LETTER.findall(form) if _IS_CYRILLIC.search(word) else list(form)

    def new_letter(self, letter: str, word: str, style: str) -> str:
        if _IS_CYRILLIC.search(word):
            return _TO_CYRILLIC.get(letter, letter)
        return bare(letter) if style == "bare" else super().new_letter(letter, word, style)

    def finish(self, text: str, analysis: Analysis) -> None:
        analysis.slots = [slot for slot in analysis.slots if not _is_auxiliary(text, slot)]
        # Before the verb "je", the pronoun "je" is "ju".
        for slot in analysis.slots:
            if slot.genders == ["m"] and slot.forms[1] in _JU and _NEXT_IS_JE.match(text, slot.end):
                slot.forms[1] = _JU[slot.forms[1]]


def _is_auxiliary(text: str, slot: Slot) -> bool:
    """After a participle that opens its clause, "sam" is "am" and not "alone"."""
    if text[slot.start : slot.end].lower() not in ("sam", "сам"):
        return False
    before = latin(text[max(0, slot.start - _LOOK_BACK) : slot.start])
    return bool(_OPENING_PARTICIPLE.search(before if slot.start > _LOOK_BACK else "." + before))
