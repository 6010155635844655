"""Spanish."""

import re

from regender.analysis import Analysis
from regender.languages.base import Language

_PREPOSITION = re.compile(r"(?<!\w)(de|a)[ \u00a0]+$", re.IGNORECASE)
_LOOK_BACK = 8


class Spanish(Language):
    code = "es"
    name = "Spanish"
    both_genders = (
        r"(?:[eE]l/[lL]a|[lL]a/[eE]l|[lL]os/[lL]as|[lL]as/[lL]os|[ée]l/ella|ella/[ée]l"
        r"|(?:del?|al?)/(?:de |a )?la"
        r"|(?i:(?P<stem>\w{2,30}?)(?:[oae]s?)?/(?P=stem)(?:[oae]s?)?"
        r"|\w{1,40}(?:/-?(?:[oae]s?|[rn]a|esa|triz)|\(-?(?:[oae]s?|[rn]a|esa|triz)\)|@s?)))(?!\w)"
    )

    def finish(self, text: str, analysis: Analysis) -> None:
        """Joins "de la" and "a la" into one slot, because their masculine is one word."""
        for slot in analysis.slots:
            masculine, feminine = slot.forms[:2]
            if slot.genders != ["f"] or (masculine, feminine) not in (("el", "la"), ("EL", "LA")):
                continue
            before = _PREPOSITION.search(text, max(0, slot.start - _LOOK_BACK), slot.start)
            if before:
                slot.start = before.start()
                slot.forms = [before[1] + masculine[1], before[0] + feminine]
