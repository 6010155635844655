"""The other gender's form of a Spanish word. Words are plain and in lower case."""

import re
from pathlib import Path

from regender.infill.wordlists import among, both_ways, pairs, slashed


def _plural(noun: str) -> str:
    if noun[-1] in "aeiouáé" or noun in ("fan", "chef"):
        return noun + "s"
    stem = re.sub("[áéíó](?=[ns]$)", lambda vowel: "aeio"["áéíó".index(vowel[0])], noun)
    return "jóvenes" if noun == "joven" else re.sub("z$", "c", stem) + "es"


_SINGULARS = pairs(Path(__file__).with_name("people.txt"))
PEOPLE = both_ways(_SINGULARS + [(_plural(m), _plural(f)) for m, f in _SINGULARS])
PEOPLE["señorita"] = ("f", "señor")
# These are more often a thing, a language or a couple than one person.
DOUBTFUL = among(
    """inglés francés alemán español italiano japonés portugués chino ruso holandés catalán china
    extranjero cajero cajeros herida heridas presa presas esposas política políticas música
    técnica técnicas mecánica física química crítica críticas matemática matemáticas cartera
    carteras heroína lectora don dones padres papás reyes abuelos"""
)

_STEMS = "algun ningun otr tod mism nuestr vuestr much poc tant cuánt mí tuy suy nosotr vosotr"
_PAIRS = """el/la los/las él/ella ellos/ellas un/una uno/una unos/unas este/esta ese/esa éste/ésta
    ése/ésa aquel/aquella estos/estas esos/esas aquellos/aquellas ambos/ambas varios/varias"""
CLOSED = both_ways(
    slashed(_PAIRS) + [(f"{stem}o{s}", f"{stem}a{s}") for stem in _STEMS.split() for s in ("", "s")]
)
# The forms before a masculine noun.
SHORT = {"bueno": "buen", "malo": "mal", "primero": "primer", "tercero": "tercer"}
SHORT |= {"alguno": "algún", "ninguno": "ningún"}
_LONG = {short: ("m", long[:-1] + "a") for long, short in SHORT.items()}

_ONE_FORM = re.compile(
    r"(?:\w{2,}[ií]sta|\w+(?:crata|nauta|peuta|iatra|ícola)|(?:sui|homi|geno)cida|idiota|hipócrita"
    r"|belga|cada|nada|enseguida|indígena|persa|rosa|naranja|violeta|extra|croata|vietnamita|cosmopolita"
    r"|entusiasta|\w+género|(?:mej|pe|may|men|\w+eri)or|cortés|marrón)(?:e?s)?"
)
# With these endings, the other form needs no witness that it is a word.
_REGULAR = re.compile(
    r"\w{2,}(?:(?:[aií]d|os|iv|ísim|ólog|ógraf|ic)[oa]s?|(?:an|in|er|it|ari|ent|eñ|ud|est)os?"
    r"|dor(?:as?|es)?)"
)
_ENDINGS = {
    "m": "o:a os:as or:ora ores:oras ón:ona ones:onas án:ana és:esa eses:esas ín:ina",
    "f": """dora:dor doras:dores ora:or,oro oras:ores,oros ona:ón,ono onas:ones,onos esa:és,eso
        esas:eses,esos a:o as:os""",
}
_REWRITES = [
    (gender, *ending.split(":")) for gender, each in _ENDINGS.items() for ending in each.split()
]


def inflect(word: str) -> tuple[str, list[str], bool]:
    """Returns a word's gender, its candidates for the other, and whether the first is sure."""
    if entry := CLOSED.get(word) or PEOPLE.get(word) or _LONG.get(word):
        return entry[0], [entry[1]], True
    if len(word) > 2 and word.isalpha() and not _ONE_FORM.fullmatch(word):
        for gender, old, new in _REWRITES:
            if word.endswith(old):
                forms = [word.removesuffix(old) + ending for ending in new.split(",")]
                return gender, forms, bool(_REGULAR.fullmatch(word))
    return "", [], False


def gender(word: str) -> str:
    return inflect(word)[0]
