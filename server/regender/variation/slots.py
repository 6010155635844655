"""Spells a text from its slots, which are complete even where the list of variants is cut."""

from collections.abc import Iterable, Mapping

from regender_client import InputError, Item, Slot, Variants

Genders = Mapping[str, str]  # By referent id. One that is left out stands as it was written.


def open_referents(item: Item, found: Variants) -> list[str]:
    """Returns the ids of the referents that may take either gender."""
    first = found.variants[0].genders
    if not (item.speaker or item.addressee or item.others or item.referents or item.flip):
        ids = set(first)
    elif found.truncated:
        raise InputError(
            "the text has too many variants to tell which genders were set: "
            "set none, or raise --max-variants"
        )
    else:
        ids = {key for v in found.variants for key in first if v.genders.get(key) != first[key]}
    return [each.id for each in found.referents if each.id in ids]


class Speller:
    def __init__(self, text: str, found: Variants) -> None:
        self._text = text
        self.slots = found.slots
        self._feminine = {each.id for each in found.referents if each.gender == "f"}

    def form(self, slot: Slot, genders: Genders) -> str:
        written = self._text[slot.start : slot.end]
        choice = present = self._present(slot, written)
        for bit, key in enumerate(slot.referents):
            if key in genders:
                choice = choice & ~(1 << bit) | (genders[key] == "f") << bit
        return written if choice == present else slot.forms[choice]

    def spell(self, genders: Genders) -> str:
        return self.fill(self.form(slot, genders) for slot in self.slots)

    def fill(self, forms: Iterable[str]) -> str:
        """Puts one form in the place of each slot."""
        parts, done = [], 0
        for slot, form in zip(self.slots, forms, strict=True):
            parts += [self._text[done : slot.start], form]
            done = slot.end
        return "".join(parts) + self._text[done:]

    def _present(self, slot: Slot, written: str) -> int:
        """A text may show one referent in both genders, so the written form decides."""
        usual = sum((key in self._feminine) << bit for bit, key in enumerate(slot.referents))
        matches = [i for i, form in enumerate(slot.forms) if form == written]
        return min(matches, key=lambda i: (i ^ usual).bit_count(), default=usual)
