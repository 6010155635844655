"""APGC's subtitles are spelled freely. The model reads that, but must write standard Arabic."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from random import Random

from regender_training.marked import Mark, Marked
from regender_training.noise.base import Noise

_BARE_ALEF = str.maketrans("أإآ", "ااا")
_YOU = re.compile(r"\b[وف]?أ?[أا]نت\b")
# Subtitles often write a final kasra as a letter (أنتي, فهمتي), which standard Arabic does not.
_PAST_KASRA = re.compile("تي(ن[يىا]|ها?|هما?|هن)?$")
_OWN_TA = re.compile("سكت|ثبت|موت|لتفت|صمت|نصت|فوت|فلت|^[وف]?[لس]?ت[^أت].ت")
_SPELLED_KASRA = re.compile(r"([وف]?[أا]نت|[وف]?(ل|ب|مع|من|عن|علي|[إا]لي|لدي|[أاإ]ن|ل?نفس)ك)ي")


class ArabicNoise(Noise):
    def vary(self, sentence: Marked, rng: Random) -> Marked:
        """Turns some of "I am your (singular) friend" into the plural, which shows two genders."""
        sentence = super().vary(sentence, rng)
        if sentence.referents != ["I"] or _YOU.search(sentence.text) or rng.random() > 0.3:
            return sentence
        return replace(sentence, marks=tuple(map(_with_plural_you, sentence.marks)))

    def counterpart(self, word: str, form: str, gender: str) -> str:
        form = _with_alefs_of(word, form)
        if gender == "m":
            return form[:-1] + "ي" if form.endswith("ى") and word.endswith("تي") else form
        if form.endswith("ى") and not word.endswith(("نى", "بى", "دى", "قى", "زى", "رى", "لى")):
            form = form[:-1] + "ي"
        if form.endswith("ه") and not word.endswith(("ه", "ذا")):
            form = form[:-1] + "ة"
        past = _PAST_KASRA.sub(r"ت\1", form) == word and not _OWN_TA.search(word)
        return word if past or _SPELLED_KASRA.fullmatch(form) else form


def _with_plural_you(mark: Mark) -> Mark:
    masculine, feminine = mark.forms
    if not (masculine.endswith("ك") and feminine.endswith("تك")):
        return mark
    forms = (masculine + "م", feminine + "م", masculine + "ن", feminine + "ن")
    return replace(mark, forms=forms, referents=("I", "U"))


def _with_alefs_of(word: str, form: str) -> str:
    """Keeps the writer's way with hamza wherever the two forms share an alef."""
    letters = list(form)
    matcher = SequenceMatcher(None, word.translate(_BARE_ALEF), form.translate(_BARE_ALEF))
    for i, j, size in matcher.get_matching_blocks():
        letters[j : j + size] = word[i : i + size]
    return "".join(letters)
