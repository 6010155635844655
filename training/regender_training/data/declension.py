"""Declines Serbian person nouns and their modifiers. Cells are named as in MULTEXT-East."""

import re

_SOFT = tuple("jčćšžđc")
_DATIVES = {"majka": "majci", "devojka": "devojci", "djevojka": "djevojci", "supruga": "supruzi"}
_DATIVES |= {"unuka": "unuci", "maćeha": "maćehi"}
_PET_NAMES = {"mama", "baka", "baba", "tetka", "ujna", "strina", "prababa", "seka"}
_MODIFIER_ENDINGS = {
    "sg": ("ega|oga|eg|og", "e"),
    "sd": ("emu|ome|em|om", "oj"),
    "sl": ("emu|ome|em|om", "oj"),
    "sa": ("ega|oga|eg|og", "u"),
    "si": ("im", "om"),
    "sn": ("i", "a"),
    "sv": ("i", "a"),
    "pn": ("i", "e"),
    "pv": ("i", "e"),
}
_NOMINATIVES = {"ovaj": "ova", "taj": "ta", "onaj": "ona", "jedan": "jedna", "nijedan": "nijedna"}
_NOMINATIVES |= {word: word + "a" for word in ("moj", "tvoj", "naš", "vaš", "njihov")}


def _a_stem(noun: str) -> dict[str, str]:
    stem = noun[:-1]
    vocative = "a" if noun in _PET_NAMES else "e" if noun.endswith("ica") else "o"
    endings = {"sn": "a", "sg": "e", "sd": "i", "sa": "u", "sv": vocative, "si": "om"}
    endings |= {"pn": "e", "pv": "e", "pa": "e", "pd": "ama", "pi": "ama"}
    if not stem.endswith("str"):
        endings["pg"] = "i" if re.search("[^aeiou]k$", stem) else "a"
    return {cell: stem + end for cell, end in endings.items()} | {
        "sd": _DATIVES.get(noun, stem + "i")
    }


def _masculine(noun: str, genitive: str, vocative: str, plural: str) -> dict[str, str]:
    if noun.endswith("a"):
        return _a_stem(noun) | {"sv": vocative}
    stem = genitive[:-1]
    instrumental = stem + ("em" if stem.endswith(_SOFT) else "om")
    cells = {"sn": noun, "sg": genitive, "sd": stem + "u", "sa": genitive, "sv": vocative}
    cells["si"] = instrumental
    if plural.endswith("i"):
        base = stem if len(plural) == len(genitive) else plural[:-1]
        cells |= {"pn": plural, "pv": plural, "pa": base + "e", "pd": plural + "ma"}
        cells["pi"] = plural + "ma"
        if noun.endswith("ac") and stem != noun:
            cells["pg"] = noun + "a"
        elif not re.search("(nt|st|kt)$", base):
            cells["pg"] = base + "a"
    return cells


def decline(row: list[str]) -> dict[str, tuple[str, str]]:
    """Returns the masculine and feminine form in each cell, for a row of the lexicon."""
    if not row[4].endswith("a") or not row[1].endswith(("a", "e")):
        return {}
    masculine, feminine = _masculine(*row[:4]), _a_stem(row[4])
    return {cell: (form, feminine[cell]) for cell, form in masculine.items() if cell in feminine}


def feminine_modifier(word: str, cell: str) -> str | None:
    if cell not in _MODIFIER_ENDINGS:
        return word
    if cell in ("sn", "sv") and word in _NOMINATIVES:
        return _NOMINATIVES[word]
    old, new = _MODIFIER_ENDINGS[cell]
    form, changed = re.subn(f"(?:{old})$", new, word)
    # The short forms "mog", "tvom" and "svog" have lost a syllable that the feminine keeps.
    return re.sub("^(m|tv|sv)(e|u|oj)$", r"\1oj\2", form) if changed and word != "svi" else None
