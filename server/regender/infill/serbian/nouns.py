"""Declines the nouns for people, in both genders."""

import re
from pathlib import Path
from typing import NamedTuple

from regender.infill.wordlists import among, pairs

CASES = ("Nom", "Acc", "Gen", "Dat", "Ins", "Voc")  # The locative is spelled as the dative.
SOFT = tuple("jčćšžđc")
_STEMS = {"otac": "oc", "momak": "momk", "dečko": "dečk", "ministar": "ministr", "svekar": "svekr"}
_PLURALS = {"otac": "očev", "muž": "mužev", "kralj": "kraljev", "princ": "prinčev", "car": "carev"}
_PLURALS |= {noun: noun + "ov" for noun in ("sin", "drug", "šef", "član", "kum", "zet")}
_PLURALS |= {"građanin": "građan", "kanađanin": "kanađan", "srbin": "srb", "stric": "stričev"}
_COLLECTIVES = {"brat": "braća", "gospodin": "gospoda"}
_PLURAL_GENITIVES = {
    "sestra": "sestara",
    "devojka": "devojaka",
    "gost": "gostiju",
    "momak": "momaka",
}
_SOFTENED = {"majka": "majci", "devojka": "devojci", "djevojka": "djevojci", "supruga": "supruzi"}
_PET_NAMES = among("mama tata baba baka deda deka tetka ujna strina teča kolega komšija sudija")


class Reading(NamedTuple):
    gender: str
    case: str
    plural: bool
    counterparts: list[str]  # The last is for a partner: "moja žena" and "moj muž".


def _cells(stem: str, endings: str) -> list[str]:
    return [stem + ending for ending in endings.split()]


def _in_a(noun: str) -> list[str]:
    stem = noun[:-1]
    called = "a" if noun in _PET_NAMES else "e" if noun.endswith("ica") else "o"
    cells = _cells(
        stem,
        f"a u e i om {called} e e {'i' if re.search('[^aeiou][kć]$', stem) else 'a'} ama ama e",
    )
    cells[3] = _SOFTENED.get(noun, cells[3])
    return cells


def _masculine(noun: str) -> list[str]:
    stem = _STEMS.get(noun) or re.sub("ac$", "c", noun)
    soft = stem.endswith(SOFT)
    vocative = re.sub("g$", "ž", re.sub("[kc]$", "č", stem)) + "e"
    called = noun if noun == "dečko" else stem + "u" if soft and stem[-1] != "c" else vocative
    singular = [noun, *_cells(stem, "a a u " + ("em" if soft else "om")), called]
    if collective := _COLLECTIVES.get(noun):
        return singular + _in_a(collective)[:6]
    many = _PLURALS.get(noun, stem)
    sharp = re.sub("g$", "z", re.sub("k$", "c", many))
    genitive = (
        noun + "a" if noun.endswith("ac") and many == stem else re.sub("nt$", "nat", many) + "a"
    )
    return [*singular, sharp + "i", many + "e", genitive, *_cells(sharp, "ima ima i")]


def _decline(noun: str) -> list[str]:
    """Returns the singular and then the plural, each in the order of CASES."""
    cells = _in_a(noun) if noun.endswith("a") else _masculine(noun)
    cells[8] = _PLURAL_GENITIVES.get(noun, cells[8])
    return cells


def _readings() -> dict[str, list[Reading]]:
    table: dict[str, dict[tuple[str, str, bool], list[str]]] = {}
    for masculine, feminine in pairs(Path(__file__).with_name("people.txt")):
        for i, (m, f) in enumerate(zip(_decline(masculine), _decline(feminine), strict=True)):
            cell = (CASES[i % len(CASES)], i >= len(CASES))
            table.setdefault(m, {}).setdefault(("m", *cell), []).append(f)
            table.setdefault(f, {}).setdefault(("f", *cell), []).append(m)
    return {
        word: [Reading(*cell, other) for cell, other in cells.items()]
        for word, cells in table.items()
    }


PEOPLE = _readings()
