"""Spanish."""

import re
from collections import Counter
from itertools import pairwise

from regender.analysis import Analysis, Slot
from regender.languages.base import Language

_PREPOSITION = re.compile(r"(?<!\w)(de|a)[ \u00a0]+$", re.IGNORECASE)
_WORD_BEFORE = re.compile(r"(?<!\w)(\w+) $")
_WORD_AFTER = re.compile(r" (\w+)")
_PREFIX_END = re.compile(r"[oO]-\w")  # As in "co-autor" and "franco-alemán".
_LOOK_BACK = 8
_ARTICLES = {
    "m": set("el del al un los unos este estos ese esos aquel".split()),
    "f": set("la una las unas esa esas aquella".split()),  # "Esta" may be "está".
}
# The pronoun "los" may stand before a verb in -o or -mos.
_MASCULINE_PHRASE = re.compile(r"los \w{2,}(?:dores|(?<!m)os)|(?!los)\w+ \w{2,}(?:os?|[dt]or)")


class Spanish(Language):
    code = "es"
    name = "Spanish"
    both_genders = (
        r"(?:[eE]l/[lL]a|[lL]a/[eE]l|[lL]os/[lL]as|[lL]as/[lL]os|[ée]l/ella|ella/[ée]l"
        r"|(?:del?|al?)/(?:de |a )?la"
        r"|(?i:(?P<stem>\w{2,30}?)(?:[oae]s?)?/(?P=stem)(?:[oae]s?)?"
        r"|\w{1,40}(?:/-?(?:[oae]s?|[rn]a|esa|triz)|\(-?(?:[oae]s?|[rn]a|esa|triz)\)|@s?|\*s)))(?!\w)"
    )
    stretched = re.compile(r"([aeiou])(?:\1{2,}|(?<=[oa])\1$)", re.IGNORECASE)

    def mend(self, previous: str, word: str, form: str) -> str:
        return word[:-1] + "a" if word.endswith("o") and form == word + "a" else form

    def finish(self, text: str, analysis: Analysis) -> None:
        analysis.slots = [s for s in analysis.slots if not _PREFIX_END.match(text, s.end - 1)]
        _unite_phrases(text, analysis.slots)
        _withhold_broken_phrases(text, analysis.slots)
        for slot in analysis.slots:
            _join_contraction(text, slot)


def _unite_phrases(text: str, slots: list[Slot]) -> None:
    """An article and the next word are one referent's: that of the more words."""
    sizes = Counter(slot.referents[0] for slot in slots)
    for first, second in pairwise(slots):
        article = text[first.start : first.end].lower() in _ARTICLES[first.genders[0]]
        beside = text[first.end : second.start] == " " and first.genders == second.genders
        if article and beside and first.referents != second.referents:
            weak, strong = sorted(
                (first, second),
                key=lambda s: (sizes[s.referents[0]], s.referents[0].role != "person"),
            )
            loser, winner = weak.referents[0], strong.referents[0]
            if sizes[loser] > 1:
                loser.withheld = winner.withheld = "low_confidence"
            else:
                weak.referents = [winner]
                winner.words += loser.words


def _withhold_broken_phrases(text: str, slots: list[Slot]) -> None:
    """An article and the noun beside it change together, or not at all."""
    starts, ends = {slot.start for slot in slots}, {slot.end for slot in slots}
    for slot in slots:
        word, referent = text[slot.start : slot.end].lower(), slot.referents[0]
        articles = _ARTICLES[slot.genders[0]]
        if word in articles:
            after = _WORD_AFTER.match(text, slot.end)
            broken = (
                after
                and after.start(1) not in starts
                and after[1] not in referent.words
                and slot.genders[0] == "m"
                and _MASCULINE_PHRASE.fullmatch(word + after[0])
                and after[1].islower()
            )
        else:
            before = _WORD_BEFORE.search(text, max(0, slot.start - _LOOK_BACK), slot.start)
            broken = before and before.end(1) not in ends and before[1].lower() in articles
        if broken:
            referent.withheld = "low_confidence"


def _join_contraction(text: str, slot: Slot) -> None:
    """Makes one slot of "de la" or "a la", because their masculine is one word."""
    masculine, feminine = slot.forms[:2]
    if slot.genders == ["f"] and (masculine, feminine) in (("el", "la"), ("EL", "LA")):
        if before := _PREPOSITION.search(text, max(0, slot.start - _LOOK_BACK), slot.start):
            slot.start = before.start()
            slot.forms = [before[1] + masculine[1], before[0] + feminine]
