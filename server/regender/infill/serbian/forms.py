"""Candidates for the other gender of Serbian participles, adjectives and pronouns.

Words are plain and in lower case. The likeliest candidate comes first.
"""

import re

from regender.infill.serbian.nouns import SOFT
from regender.infill.wordlists import both_ways, slashed

Rewrites = list[tuple[str, list[str]]]

_IJEKAVIAN = r"(?:ht|\w*vid|(?:za|pre|do|iz)?živ|razum|\w*sjed|\w*let|\w*trp|\w*stid)"
_BARE_STEM = (  # "Došao" and "rekao" lose their "a".
    r"(?:i|oti|obi|si(?=š)|pri|nai|do|pro|po|u|na|iza|za|dobrodo|pre|sna|prona|prevazi|zaobi)[sš]"
    r"|\w*(?:rek|mog|stig|dig|bj?eg|leg|[ps]j?ek|tek|vuk|tuk|navik|tres|griz|puk)"
)
_PARTICIPLES: dict[str, Rewrites] = {
    "m": [
        (r"(\w*ras)tao", [r"\1la"]),
        (rf"({_BARE_STEM})ao", [r"\1la"]),
        (r"((?:za)?vol|(?:po|za)?žel)io", [r"\1jela"]),
        (rf"({_IJEKAVIAN})io", [r"\1jela", r"\1ila"]),
        (r"((?:do|od|po|pod|pre|iz|u|za|na)n)io", [r"\1ijela"]),
        (r"(\w+)ao", [r"\1ala", r"\1la"]),
        (r"(\w+[eiur])o", [r"\1la"]),
    ],
    "f": [
        (r"(\w*ras)la", [r"\1tao"]),
        (r"(\w*(?:ht|vid|vol|žel|živ|razum|sjed|let|trp|lud|n))i?jela", [r"\1io"]),
        (r"(\w+[aeiur])la", [r"\1o"]),
        (r"(\w+)la", [r"\1ao"]),
    ],
}
_NOMINATIVES = both_ways(
    slashed(
        """ovaj/ova taj/ta onaj/ona sav/sva jedan/jedna nijedan/nijedna sam/sama moj/moja
    tvoj/tvoja svoj/svoja naš/naša vaš/vaša njen/njena kakav/kakva takav/takva ovakav/ovakva
    nikakav/nikakva nekakav/nekakva mrtav/mrtva nizak/niska težak/teška sladak/slatka redak/retka
    blizak/bliska drzak/drska kratak/kratka jak/jaka lak/laka star/stara zao/zla go/gola mali/mala
    pijan/pijana stran/strana čiji/čija koji/koja svaki/svaka neki/neka isti/ista pravi/prava
    strog/stroga jedini/jedina oženjen/udata svi/sve"""
    )
)
_ADJECTIVES: dict[str, Rewrites] = {
    "m": [
        (r"(\w+)i", [r"\1a"]),
        (r"(\w+s)tan", [r"\1na", r"\1tna", r"\1tana"]),
        (r"(\w+(?:[^m]ir|[oa]v|is|zv|br|sl|kaz|vez|igr|čit))an", [r"\1ana", r"\1na"]),
        (r"(\w+)a([nrk])", [r"\1\2a", r"\1a\2a"]),
        (r"(\w+)ao", [r"\1la", r"\1ala"]),
        (r"(\w+[ei])o", [r"\1la"]),
        (r"(\w+[^aeiou])", [r"\1a"]),
    ],
    "f": [
        (
            r"(\w+(?:[sčšć]k|[^o]j|[ćđ]|rv|rug)|naj\w+|\w*(?:lepš|lakš|mlađ|jač|brž|viš|niž|gor))a",
            [r"\1i"],
        ),
        (r"(\w+(?:[ej]s|os|ris|las))na", [r"\1tan", r"\1an"]),
        (r"(\w+[^aeiou])([nrk])a", [r"\1a\2", r"\1\2"]),
        (r"(\w+[^aeiou])la", [r"\1ao"]),
        (r"(\w+[aei])la", [r"\1o"]),
        (r"(\w+)a", [r"\1"]),
    ],
}
# For each case of the singular: the masculine's endings, and the feminine's.
_OBLIQUE = {
    "Acc": ("[oe]ga?", "u"),
    "Gen": ("[oe]ga?", "e"),
    "Dat": ("[oe]m[eu]?", "oj"),
    "Ins": ("im", "om"),
}
_PRONOUNS = "on/ona oni/one ga/je ga/ju mu/joj njega/nju njega/nje njemu/njoj njim/njom njime/njome"
PRONOUNS = both_ways(slashed(_PRONOUNS))
_RELATIVES = {
    ("m", False): "koji:Nom kog:Acc koga:Acc kojeg:Acc kom:Dat kome:Dat kojem:Dat kojim:Ins",
    ("f", False): "koja:Nom koju:Acc koje:Gen kojoj:Dat kojom:Ins",
    ("m", True): "koji:Nom koje:Acc kojih:Gen kojima:Dat",
    ("f", True): "koje:Nom kojih:Gen kojima:Dat",
}
_REGULAR = re.compile(r"\w+(?:[ae]n|[aio]v|[aiu]t|ak|[ie]|[nvtkj]a)")
_NOT_NOMINATIVE = re.compile(r"\w*(?:[oe]g|ih|oj|ima|u|[^aei]o)")
_POSSESSIVE = re.compile(r"(njegov|njen|njezin)(|[aeiou]|og|oga|om|oj|im|ih|ima|ome)")


def _rewritten(word: str, rewrites: Rewrites) -> list[str]:
    for pattern, forms in rewrites:
        if match := re.fullmatch(pattern, word):
            return [match.expand(form) for form in forms]
    return []


def _plural(word: str, gender: str) -> list[str]:
    old, new = ("i", "e") if gender == "m" else ("e", "i")
    return [word[:-1] + new] if word.endswith(old) else []


def participle(word: str, gender: str, plural: bool) -> list[str]:
    return _plural(word, gender) if plural else _rewritten(word, _PARTICIPLES[gender])


def adjective(word: str, gender: str, case: str, plural: bool, definite: bool = False) -> list[str]:
    if plural:
        return _plural(word, gender) if case not in _OBLIQUE else []
    if case not in _OBLIQUE:
        if word in _NOMINATIVES:
            return [_NOMINATIVES[word][1]] if _NOMINATIVES[word][0] == gender else []
        if gender == "f" and definite and word.endswith("a") and not re.search("(?:ov|in)a$", word):
            return [word[:-1] + "i"]
        return _rewritten(word, _ADJECTIVES[gender])
    masculine, feminine = _OBLIQUE[case]
    if gender == "m":
        return _rewritten(
            word,
            [
                (f"(m|tv|sv|k){masculine}", [rf"\1oj{feminine}"]),
                (rf"(\w+?){masculine}", [rf"\1{feminine}"]),
            ],
        )
    if not word.endswith(feminine):
        return []
    stem = word.removesuffix(feminine)
    if case == "Ins":
        return [stem + "im"]
    consonant = "m" if case == "Dat" else "g"
    if stem in ("moj", "tvoj", "svoj"):
        return [stem[:-1] + consonant]
    return [stem + ("e" if stem.endswith(SOFT) else "o") + consonant]


def possessive(word: str) -> tuple[str, str] | None:
    """Returns the owner's gender, and the form for the other."""
    if match := _POSSESSIVE.fullmatch(word):
        return ("m", "njen" + match[2]) if match[1] == "njegov" else ("f", "njegov" + match[2])
    return None


def relative_case(word: str, gender: str, plural: bool) -> str:
    """Is empty if the relative pronoun cannot follow such a noun."""
    match = re.search(rf"\b{word}:(\w+)", _RELATIVES.get((gender, plural), ""))
    return match[1] if match else ""


def is_regular(adjective: str) -> bool:
    """Is its ending so surely an adjective's that the other form needs no witness?"""
    return adjective in _NOMINATIVES or bool(_REGULAR.fullmatch(adjective))


def is_nominative(adjective: str) -> bool:
    return adjective in _NOMINATIVES or not _NOT_NOMINATIVE.fullmatch(adjective)
