"""Turns one analysis into a rewrite, or into variants."""

from collections.abc import Iterable
from itertools import islice, product

import regender_client as sdk
from regender.analysis import MEMBERS, Analysis, Referent
from regender.targets import Targets

_MOST_VARIANT_TEXT = 4_000_000


def apply_edits(text: str, edits: Iterable[sdk.Edit]) -> str:
    parts, done = [], 0
    for edit in edits:
        parts += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join(parts) + text[done:]


def _edits(analysis: Analysis, wanted: Targets) -> list[sdk.Edit]:
    edits = []
    for slot in analysis.slots:
        genders = [
            now if each.withheld else wanted.get(each, now)
            for each, now in zip(slot.referents, slot.genders, strict=True)
        ]
        if genders != slot.genders and slot.form(genders) != slot.form(slot.genders):
            ids = [each.id for each in slot.referents]
            edits.append(sdk.Edit(slot.start, slot.end, slot.form(genders), ids))
    return edits


def _described(analysis: Analysis) -> list[sdk.Referent]:
    return [
        sdk.Referent(
            each.id,
            "group" if each.role in MEMBERS else each.role,
            each.gender,
            each.word,
            round(each.confidence, 3),
            each.fixed_by,
            each.withheld,
        )
        for each in analysis.referents
    ]


def _mixed(analysis: Analysis) -> set[Referent]:
    """Returns the referents that the text shows in both genders."""
    pairs = (
        pair for slot in analysis.slots for pair in zip(slot.referents, slot.genders, strict=True)
    )
    return {referent for referent, gender in pairs if gender != referent.gender}


def rewrite(item: sdk.Item, analysis: Analysis, wanted: Targets) -> sdk.Result:
    if not analysis.referents:
        return sdk.Result(item.text, "unchanged", id=item.id)
    if edits := _edits(analysis, wanted):
        text = apply_edits(item.text, edits)
        return sdk.Result(text, "rewritten", edits, _described(analysis), id=item.id)
    held = [(each, gender) for each, gender in wanted.items() if each.withheld]
    mixed = _mixed(analysis) if held else set()
    withheld = any(gender != each.gender or each in mixed for each, gender in held)
    status: sdk.types.Status = "withheld" if withheld else "unchanged"
    return sdk.Result(item.text, status, [], _described(analysis), id=item.id)


def variants(item: sdk.Item, analysis: Analysis, wanted: Targets, limit: int) -> sdk.Variants:
    mixed = _mixed(analysis)
    choices: dict[Referent, tuple[str, ...]] = {
        each: (wanted[each],) if each in wanted else ("m", "f", "") if each in mixed else ("m", "f")
        for each in analysis.referents
        if not each.withheld and (each in wanted or not each.fixed_by)
    }
    limit = min(limit, max(1, _MOST_VARIANT_TEXT // (len(item.text) + 1)))
    # The first referent varies fastest, as it does in a slot's forms.
    combinations = list(islice(product(*reversed(choices.values())), limit + 1))
    spelled = []
    for combination in combinations[:limit]:
        chosen = {each: g for each, g in zip(choices, reversed(combination), strict=True) if g}
        text = apply_edits(item.text, _edits(analysis, chosen))
        spelled.append(sdk.Variant(text, {each.id: gender for each, gender in chosen.items()}))
    slots = [
        sdk.Slot(s.start, s.end, [each.id for each in s.referents], s.forms, round(s.confidence, 3))
        for s in analysis.slots
    ]
    return sdk.Variants(_described(analysis), slots, spelled, len(combinations) > limit)
