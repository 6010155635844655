"""Corrects the verb forms that subtitles, and so the model, often get wrong."""

import re

# Hollow verbs lose a long vowel in the masculine: اختر but اختاري. These are the long stems.
# Those whose short one also spells another verb are left out.
_IMPERATIVES = (
    "قول كون نام قوم خاف زور عيش بيع صوم ذوق فوز دور غوص صيح أضيف أجيب أزيل أدير أريح أطيع أشير "
    "أفيق اختار ارتاح اجتاز اصطاد احتاط استشير استريح استفيد استعين استدير استجيب "
    "استقيل استعير استضيف"
).split()
_JUSSIVES = (
    "قول كون نام قوم خاف زور عيش بيع صوم ذوق فوز ضيف جيب زيل طيع ختار رتاح جتاز صطاد ستطيع "
    "ستشير ستريح ستفيد ستعين ستدير ستجيب ستقيل ستعير ستضيف"
).split()
_LONG = {stem[:-2] + stem[-1]: stem for stem in [*_IMPERATIVES, *("ت" + s for s in _JUSSIVES)]}
# After these, the feminine ending is ي and not ين.
_GOVERNS_MOOD = re.compile("[وف]?(?:ب?[أا]ن|أ?لن|أ?لم|ل?كي)")
_OBJECT = "(?P<object>ن[يا]|ها?|هما?|هن)?"
_SHORT_FEMININE = re.compile(f"(?P<and>[وف]?)(?P<stem>{'|'.join(_LONG)})ي{_OBJECT}")
_LONG_IMPERATIVE = re.compile(f"(?P<and>[وف]?)(?P<stem>{'|'.join(_IMPERATIVES)})ي{_OBJECT}")


def mend(previous: str, word: str, form: str) -> str:
    if word.startswith("ت") and _GOVERNS_MOOD.fullmatch(previous):
        if form in (word + "ين", word.removesuffix("ى").removesuffix("ي") + "ين"):
            form = form[:-1]
    if (verb := _SHORT_FEMININE.fullmatch(form)) and word == _spelled(verb, verb["stem"]):
        return _spelled(verb, _LONG[verb["stem"]] + "ي")
    if (verb := _LONG_IMPERATIVE.fullmatch(word)) and form == _spelled(verb, verb["stem"]):
        return _spelled(verb, verb["stem"][:-2] + verb["stem"][-1])
    return form


def _spelled(verb: re.Match[str], stem: str) -> str:
    return verb["and"] + stem + (verb["object"] or "")
