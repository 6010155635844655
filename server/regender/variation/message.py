"""Writes a text's variants as one ICU MessageFormat message."""

from collections.abc import Callable, Sequence
from functools import partial

from regender.variation.pattern import Pattern, is_message
from regender.variation.slots import Genders, Speller, open_referents
from regender_client import Item, Slot, Variants

_MOST_NESTED = 3  # With more referents, each word gets its own select and the size stays linear.
_HOLE = "\ud800"  # No valid text has a lone surrogate.


def select_message(item: Item, found: Variants, quoting: bool | None = None) -> str:
    """`quoting` says whether the text's apostrophes are ICU's. By default the text decides."""
    quoting = is_message(item.text) if quoting is None else quoting
    taken = Pattern(item.text, quoting).names
    ids = open_referents(item, found)
    names = {key: _free_name(key, taken) for key in ids}
    given = {key: gender for key, gender in found.variants[0].genders.items() if key not in names}
    speller = Speller(item.text, found)

    def select(keys: Sequence[str], spell: Callable[[Genders], str], chosen: Genders) -> str:
        if not keys:
            return Pattern(spell(chosen), quoting).text
        other = select(keys[1:], spell, chosen)
        branches = {g: select(keys[1:], spell, {**chosen, keys[0]: g}) for g in ("f", "m")}
        cases = "".join(f"{g} {{{text}}} " for g, text in branches.items() if text != other)
        return f"{{{names[keys[0]]}, select, {cases}other {{{other}}}}}" if cases else other

    if len(ids) <= _MOST_NESTED:
        return select(ids, speller.spell, given)

    selects = []

    def place(slot: Slot) -> str:
        keys = [key for key in slot.referents if key in names]
        if not keys or len(set(slot.forms)) == 1:
            return speller.form(slot, given)
        selects.append(select(keys, partial(speller.form, slot), given))
        return _HOLE

    around = Pattern(speller.fill(map(place, found.slots)), quoting).text.split(_HOLE)
    return "".join(text + hole for text, hole in zip(around, [*selects, ""], strict=True))


def _free_name(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_gender"
    return name
