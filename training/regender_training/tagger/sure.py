"""Has a tagger label plain text, so that it also learns those sentences in the other gender."""

from collections.abc import Iterator
from pathlib import Path

from regender import Rewriter
from regender.jsonl import read_rows
from regender.languages import LANGUAGES
from regender.tagger.folder import ModelFolder
from regender_client import Item, Slot, Variants
from regender_training.marked import UNSURE, Mark, Marked

_SURE = 0.9
_LONGEST = 90  # Code points. Longer sentences cost more, and are less like conversation.
_NEUTRAL_ONE_IN = 3
_LETTERS = {"speaker": "I", "addressee": "U"}


def self_labelled(path: Path, folder: ModelFolder) -> Iterator[Marked]:
    """Labels the speaker's and the addressee's words. Any other or doubtful word is left open."""
    plain = LANGUAGES[folder.lang].plain
    texts = [plain(str(row.get("text", ""))) for _, row in read_rows(path)]
    texts = [text for text in texts if len(text) < _LONGEST]
    with Rewriter([folder.path]) as rewriter:
        answers = rewriter.stream_variants(Item(text, folder.lang) for text in texts)
        for number, (text, found) in enumerate(zip(texts, answers, strict=True)):
            if not isinstance(found, Variants) or (not found.slots and number % _NEUTRAL_ONE_IN):
                continue
            if all(each.withheld in ("", "low_confidence") for each in found.referents):
                yield Marked(text, tuple(_mark(text, slot) for slot in found.slots))


def _mark(text: str, slot: Slot) -> Mark:
    if slot.confidence > _SURE and all(who in _LETTERS for who in slot.referents):
        return Mark(
            slot.start,
            slot.end,
            tuple(slot.forms),
            tuple(map(_LETTERS.__getitem__, slot.referents)),
        )
    return Mark(slot.start, slot.end, (text[slot.start : slot.end],), (UNSURE,))
