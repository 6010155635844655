"""Chooses the variants that balance a text, and counts the genders before and after."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from regender.analysis import MEMBERS, OTHER
from regender.languages.lists import english_genders
from regender.variation.slots import Genders, Speller, open_referents
from regender_client import Item, Referent, Variants

_ENGLISH_WORD = re.compile(r"ma'am|\w+")
_THIRD_PERSON = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
_ROLES = ("speaker", "addressee", "person", "group")


class Balancer:
    """A text gets every combination of genders, or only the opposite one if there are too many."""

    def __init__(self, most_variants: int) -> None:
        self._most_variants = most_variants
        self._before: Counter[tuple[str, str]] = Counter()  # By role and gender.
        self._added: Counter[tuple[str, str]] = Counter()
        self._held: Counter[str] = Counter()  # By cause.
        self._texts = self._new_texts = 0

    def additions(self, item: Item, found: Variants) -> list[str]:
        people = [each for each in found.referents if each.role != "thing"]
        free = self._free(item, found, people)
        written = {each.id: each.gender for each in people}
        speller = Speller(item.text, found)
        texts: dict[str, Genders] = {item.text: written}
        for chosen in self._combinations(free):
            if _possible(genders := written | chosen):
                texts.setdefault(speller.spell(chosen), genders)
        del texts[item.text]

        certain = [each for each in people if not each.withheld]
        self._before.update((each.role, each.gender) for each in certain)
        self._added.update((each.role, new[each.id]) for new in texts.values() for each in certain)
        self._texts += bool(item.text.strip())
        self._new_texts += len(texts)
        return list(texts)

    def report(self) -> str:
        after = self._before + self._added
        lines = [f"{'':<10}{'m before':>12}{'f before':>12}{'m after':>12}{'f after':>12}"]
        rows = {role: (role,) for role in _ROLES if after[role, "m"] or after[role, "f"]}
        for name, roles in [*rows.items(), ("all", _ROLES)]:
            counts = (sum(c[r, g] for r in roles) for c in (self._before, after) for g in "mf")
            lines.append(f"{name:<10}" + "".join(f"{count:>12,}" for count in counts))
        lines.append(f"texts: {self._texts:,} before, {self._texts + self._new_texts:,} after")
        lines += [f"people left as written, {why}: {n:,}" for why, n in sorted(self._held.items())]
        return "\n".join(lines)

    def _free(self, item: Item, found: Variants, people: Sequence[Referent]) -> list[Referent]:
        unset = open_referents(item, found)
        stated = {each.id for each in _stated(item.source or "", people)}
        free = []
        for each in people:
            if each.withheld:
                self._held["uncertain"] += 1
            elif each.fixed_by or each.id in stated:
                self._held[f"fixed by the {each.fixed_by or 'source'}"] += 1
            elif each.id not in unset:
                self._held["set by the row"] += 1
            else:
                free.append(each)
        return free

    def _combinations(self, free: Sequence[Referent]) -> Iterator[dict[str, str]]:
        if 2 ** len(free) > self._most_variants:
            yield {each.id: OTHER[each.gender] for each in free}
            return
        for genders in product("mf", repeat=len(free)):
            yield {each.id: gender for each, gender in zip(free, reversed(genders), strict=True)}


def _stated(source: str, people: Sequence[Referent]) -> list[Referent]:
    """Returns those whom a gendered word of the source may mean. A doubt costs only a variant.

    The model ties such words to third persons alone, but "I am your father" must stay true too.
    """
    words = _ENGLISH_WORD.findall(source.lower().replace("’", "'"))
    nouns = english_genders([word for word in words if word not in _THIRD_PERSON])
    untied = english_genders(words) - {each.gender for each in people if each.fixed_by == "source"}
    return [each for each in people if each.gender in (untied if each.role == "person" else nouns)]


def _possible(genders: Genders) -> bool:
    """A feminine "we" has no masculine "I" in it."""
    return not any(
        genders.get(group) == "f" and genders.get(member) == "m"
        for group, member in MEMBERS.items()
    )
