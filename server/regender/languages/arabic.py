"""Arabic. The model reads bare letters, and the vowel marks are handled here by rule."""

import re
from difflib import SequenceMatcher

from regender.analysis import Analysis
from regender.languages import arabic_verbs, arabic_vowels
from regender.languages.arabic_vowels import FATHA, KASRA, SHADDA, TANWIN_FATH, VOWELS
from regender.languages.base import Language

_MARKS = "".join(map(chr, [*range(0x610, 0x61B), *range(0x64B, 0x660), 0x670, 0x640]))
_UNMARKED = dict.fromkeys(map(ord, _MARKS))
_PRONOUNS = dict.fromkeys("أنا انا وأنا إنني أنني لأنني لكنني".split(), "speaker")
_PRONOUNS |= dict.fromkeys("أنت انت وأنت إنك أنك لأنك لكنك".split(), "addressee")
_ROOT_LETTER = re.compile("[^اأإآتنمويىةهكءئؤ]")
_VOWEL = re.compile(f"[{VOWELS}]")
# The vowel that a letter takes before a feminine ending.
_VOWEL_BEFORE = {"ة": FATHA, "ت": FATHA, "ي": KASRA}
_QUOTATION = re.compile('"[^"]*+"|«[^«»]*+»|“[^“”]*+”')
_NEAR = 80
# Verbs of saying, in forms that cannot be "I" or "you".
_SAID = (
    r"[وف]?(?:قال(?:ت|وا)?|يقول(?:ون)?|أجابت|أضافت|قائلة?|قائلا"
    r"|(?:أجاب|أضاف|صاح|صرخ|همس|كتب|رد|سأل|يسأل|أخبر|يخبر)(?:ني|نا|ها?)?)"
)
_SAID_BEFORE = re.compile(rf"\b{_SAID}\b[^.!؟]*$")
_SAID_AFTER = re.compile(rf"[ ،,]*(?:هكذا )?{_SAID}\b")


class Arabic(Language):
    code = "ar"
    name = "Arabic"
    roles = ("speaker", "addressee")
    both_genders = (
        rf"[\w{VOWELS}{SHADDA}]{{2,30}}+ ?(?:/ ?ـ?(?:ة|ه|تي|ين?|ات)|\(ـ?(?:ة|ه|تي|ين?|ات)\))(?!\w)"
        r"|(?P<stem>[ء-ي]{2,30}?)[ء-ي]{0,3} ?/ ?(?P=stem)[ء-ي]{0,3}(?!\w)"
    )

    def plain(self, word: str) -> str:
        return super().plain(word).translate(_UNMARKED)

    def pattern(self, word: str) -> str:
        return _ROOT_LETTER.sub("C", word)

    def name_gender(self, word: str) -> None:
        return None

    def mend(self, previous: str, word: str, form: str) -> str:
        return arabic_verbs.mend(self.plain(previous), word, form)

    def sure_role(self, previous: str, word: str, form: str) -> str | None:
        """A word in ة straight after "I" or "you" is that person's."""
        return _PRONOUNS.get(self.plain(previous)) if "ة" in (word[-1], form[-1]) else None

    def spell(self, word: str, form: str, style: str) -> str:
        if not _VOWEL.search(word):
            return super().spell(word, form, style)
        letters = self.letters(word)
        bare = [self.plain(letter) for letter in letters]
        parts: list[str] = []
        for kind, i, j, k, m in SequenceMatcher(
            None, bare, list(form), autojunk=False
        ).get_opcodes():
            if kind == "equal":
                parts += letters[i:j]
            elif parts:
                parts[-1:] = _join(parts[-1], "".join(letters[i:j]), form[k:m], j == len(letters))
            else:
                parts += form[k:m]
        return "".join(parts)

    def finish(self, text: str, analysis: Analysis) -> None:
        arabic_vowels.add_slots(text, analysis)
        if analysis.slots and (quoted := _others_speech(text)):
            analysis.slots = [slot for slot in analysis.slots if slot.start not in quoted]


def _others_speech(text: str) -> set[int]:
    """Returns the places inside quotations that the text gives to someone else."""
    places: set[int] = set()
    done = 0
    for quotation in _QUOTATION.finditer(text):
        start, end = quotation.span()
        before = text[max(done, start - _NEAR) : start].translate(_UNMARKED)
        after = text[end : end + _NEAR].translate(_UNMARKED)
        if _SAID_BEFORE.search(before) or _SAID_AFTER.match(after):
            places.update(range(start, end))
        done = end
    return places


def _join(last: str, old: str, new: str, at_end: bool) -> list[str]:
    """Replaces the letters `old` after the letter `last`. A case ending moves to the new end."""
    own = "".join(_VOWEL.findall(last))
    stem = _VOWEL.sub("", last)
    ending = "".join(_VOWEL.findall(old)[-1:])
    if new == "ة" and at_end:
        ending = ending or own
        return [stem, "ة" + (ending if ending != arabic_vowels.SUKUN else "")]
    if old.startswith("ة") and new == "ا":
        return [stem + TANWIN_FATH * (ending == TANWIN_FATH), new]
    if not new and old.startswith(("ة", "ت")):
        return [stem + ending]
    if new == "ت" and not old and not at_end:
        return [stem + FATHA * bool(own), new + own]
    return [stem + _VOWEL_BEFORE.get(new[:1], "") * bool(own), new]
