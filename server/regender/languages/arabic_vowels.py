"""Finds the addressee where only a vowel mark shows the gender: أنتَ, كتبتَ, لكَ."""

import re

from regender.analysis import Analysis, Referent, Slot
from regender.text.words import INSIDE

TANWIN_FATH, FATHA, DAMMA, KASRA, SHADDA, SUKUN = "\u064b\u064e\u064f\u0650\u0651\u0652"
VOWELS = "\u064b-\u0650\u0652"

_ANY = re.compile(f"[تك]{SHADDA}?[{FATHA}{KASRA}]")
_WORD = re.compile(rf"[\w{INSIDE}]+")
_MARKS = re.compile(f"[{INSIDE}ـ]")
_FINAL = re.compile(f"[تك]{SHADDA}?([{FATHA}{KASRA}]){SHADDA}?$")
# "You did it to me": the sukun before the ت tells the verb from a noun.
_BEFORE_OBJECT = re.compile(f"{SUKUN}ت([{FATHA}{KASRA}])(?:ن{KASRA}?ي|ن{FATHA}?ا|ه[ام{VOWELS}]*)$")
_PREFIX = "[أ]?[وف]?[بلك]?"
# Words whose last ك or ت is their own, and takes a case or mood vowel.
_OWN_KAF = re.compile(
    f"{_PREFIX}(?:ه?ذا?ل?ك|تلك|هنال?ك|[أا]ولئك|[آا]نذاك|حينذاك|ديك|سلوك|ملوك|شريك|شباك|هلاك|ملاك|بنك|سمك|فلك"
    "|شوك|مسك|[إا]دراك|[إا]مساك|اشتراك|ارتباك|استهلاك|مالك|وشك|س?[أاينتم]?(?:ملك|متلك|ترك|درك|شارك|شترك|ضحك"
    "|حرك|تحرك|بارك|هلك|سلك|مسك|وشك|شك|فك|رتبك|ستهلك))"
)
_OWN_TA = re.compile(
    f"{_PREFIX}(?:بيت|وقت|صوت|موت|بنت|[أا]خت|زيت|تحت|ليت|سبت|صمت|بيوت|سكوت|حوت|ست|ميت|سكت|[أا]?ثبت|التفت|لفت"
    "|ثابت|صامت|مؤقت|كويت|بيروت|انترنت|إنترنت|س?[أينت](?:موت|فوت|سكت|ثبت|صمت|بيت|لتفت)|.*ات)"
)
_DEFINITE = re.compile("[وف]?(?:[بك]?ال|لل).{2,}")
_PRONOUN = re.compile("[أ]?[وف]?ل?[أا]نت|[أوف]?لست|[وف]?كنت")
_BEFORE_WASL = re.compile(r"\s+[اٱ]")


def _gender_vowel(word: str) -> int | None:
    """Returns where the word has a vowel that may show the addressee's gender."""
    found = _FINAL.search(word) or _BEFORE_OBJECT.search(word)
    if not found:
        return None
    bare = _MARKS.sub("", word[: found.start(1)])
    own = _OWN_KAF if bare.endswith("ك") else _OWN_TA
    definite = _DEFINITE.fullmatch(bare) and not re.fullmatch(
        "[وف]?(?:اليك|التقيت|والدت?ك|الديك)", bare
    )
    return None if len(bare) < 2 or definite or own.fullmatch(bare) else found.start(1)


def _may_be_she(text: str, word: re.Match[str]) -> bool:
    """Before "al-", the ت of "she did" takes a kasra too: قالتِ البنت."""
    ambiguous = word[0].endswith("ت" + KASRA) and not word[0].endswith(SUKUN + "ت" + KASRA)
    pronoun = _PRONOUN.fullmatch(_MARKS.sub("", word[0]))
    return ambiguous and not pronoun and bool(_BEFORE_WASL.match(text, word.end()))


def _with_vowel(form: str, gender: str) -> str:
    found = _FINAL.search(form) or _BEFORE_OBJECT.search(form)
    vowel = FATHA if gender == "m" else KASRA
    return form[: found.start(1)] + vowel + form[found.end(1) :] if found else form


def add_slots(text: str, analysis: Analysis) -> None:
    if not _ANY.search(text):
        return
    found = [(word, place) for word in _WORD.finditer(text) if (place := _gender_vowel(word[0]))]
    addressee = next((each for each in analysis.referents if each.role == "addressee"), None)
    sure = [word for word, _ in found if not _may_be_she(text, word)]
    feminine = any(KASRA in word[0][-2:] for word in sure) or (
        addressee and addressee.gender == "f"
    )
    slots = {slot.start: slot for slot in analysis.slots}
    for word, place in found:
        if _may_be_she(text, word):
            asked = re.search(
                r"\b(?:هل|لماذا|متى|أين|كيف) $", text[max(0, word.start() - 8) : word.start()]
            )
            if word[0][-3:-2] == FATHA or not (feminine or asked):
                continue
        gender = "m" if word[0][place] == FATHA else "f"
        if not addressee:
            addressee = Referent("addressee", gender)
            analysis.referents.append(addressee)
        slot = slots.get(word.start())
        if not slot:
            forms = [_with_vowel(word[0], each) for each in "mf"]
            slots[word.start()] = Slot(*word.span(), forms, [addressee], [gender])
        elif slot.referents == [addressee]:
            slot.forms = [
                form if each == slot.genders[0] else _with_vowel(form, each)
                for form, each in zip(slot.forms, "mf", strict=True)
            ]
        elif len(slot.referents) == 1:
            slot.forms = [_with_vowel(form, each) for each in "mf" for form in slot.forms]
            slot.referents.append(addressee)
            slot.genders.append(gender)
    analysis.slots = [slots[start] for start in sorted(slots)]
