"""Decides what is never edited. Engines see only the view that comes out of here."""

import re
from collections.abc import Iterator
from functools import cache

from regender.text.html import markup_covers
from regender.text.icu import brace_covers
from regender.text.view import Cover, View
from regender.text.words import OPAQUE

_EMOJI = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_LINK_END = r"""[^\s<>"{}]*[^\s<>"{}.,;:!?)\]»”'،؟]"""
_SUSPECT = re.compile(rf"[{{%$@#<&/\\_`*(\[{_EMOJI}]|[.:]\w")
_PLACEHOLDER = "|".join(
    [
        rf"(?<!\w)(?:[a-zA-Z][a-zA-Z\d+]{{1,20}}://|www\.|mailto:|tel:|[A-Z]:\\){_LINK_END}",
        r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+",  # An address.
        r"(?<![\w&])[@#]\w++(?:[.-]\w++)*+|#",  # A handle, a hashtag or ICU's number.
        r"%[a-zA-Z_][\w.]++%|%(?:\(\w+\)|\d+\$)?[-+#0]?\d*(?:\.\d+)?l{0,2}[sdifuxXcpr@]|%\d++",
        r"\$t\([^()]{1,200}\)|\$[a-zA-Z_\d]\w*+\$?|(?<![\w:]):[a-z_]\w*+:?",
        r"`[^`\n]{1,500}`|\[\[[^\[\]]{1,200}\]\]|\[[A-Z_\d]{2,50}\]|(?<=\])\([^()\s]{1,500}\)",
        r"(?<!\w)_{0,2}+[^\W_]++(?:_++[^\W_]++)++_*|__[A-Z\d]++__",  # An identifier.
        rf"(?<![\w/<])(?:~|\.{{1,2}})?/[\w.-]{{1,100}}/(?:{_LINK_END})?",  # A path.
        # A file or a host. A missing space after a full stop is told apart by what follows it.
        r"(?<![\w./-])[\w/-]++(?:\.[\w-]++(?=\.\w))*+\.(?:com|org|net|edu|gov|io|es|mx|ar|rs|sa|eg|test"
        rf"|app|dev|txt|pdf|docx?|xlsx?|csv|json|xml|html?|png|jpe?g|gif|mp[34]|zip|py|js)\b(?:/{_LINK_END})?",
    ]
)
_FIRST_FORM = re.compile(r"\w+")


@cache
def _spans(both_genders: str) -> re.Pattern[str]:
    # The word after "Estimado/a" is the noun that it was written for.
    return re.compile(
        rf"(?P<opaque>{_PLACEHOLDER})|(?P<blank>[{_EMOJI}][{_EMOJI}\u200d\ufe0f]*|\\[nrt]|[*_]++)"
        rf"|(?<!\w)(?P<both>{both_genders})(?P<next> [^\W\d_]++(?![/(@_]|[.:][\w/]))?"
    )


def _token_covers(text: str, both_genders: str) -> Iterator[Cover]:
    for match in _spans(both_genders).finditer(text):
        if match["both"]:
            reading = _FIRST_FORM.findall(match["both"])[0] + (match["next"] or "")
        else:
            reading = OPAQUE if match["opaque"] else " "
        yield Cover(*match.span(), reading)


def protect(text: str, both_genders: str, html: bool = False) -> View:
    if not _SUSPECT.search(text):
        return View(text, [])
    found = [*markup_covers(text, html), *brace_covers(text), *_token_covers(text, both_genders)]
    covers: list[Cover] = []
    for cover in sorted(found, key=lambda each: (each.start, -each.end)):
        if not covers or cover.start >= covers[-1].end:
            if cover.text == OPAQUE and text[cover.start - 1 : cover.start + 1] in ("${", "%{"):
                if not covers or covers[-1].end < cover.start:
                    cover = cover._replace(start=cover.start - 1)
            covers.append(cover)
        elif cover.end > covers[-1].end:
            covers[-1] = Cover(covers[-1].start, cover.end, OPAQUE)
    return View(text, covers)
