"""Finds tags, entities, and the elements that are not prose."""

import re
from collections.abc import Iterator
from html import unescape

from regender.text.view import Cover
from regender.text.words import OPAQUE

_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<[!?][^<>]*>"
    r"""|<(?P<closing>/?)(?P<name>[^\W_][\w:.-]*+)(?P<attributes>(?:=\s*"[^"]{0,20000}+"|=\s*'[^']{0,2000}+'|[^<>])*+)>"""
    r"|&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,30});",
    re.DOTALL,
)
_CLOSING = re.compile(r"</([\w:.-]+)")
_UNTRANSLATED = re.compile(r"""\btranslate\s*=\s*["']?no\b|\bnotranslate\b""", re.IGNORECASE)
_NOT_PROSE = {"code", "kbd", "samp", "var", "pre", "script", "style", "svg", "math", "textarea"}
_VOID = {"br", "hr", "img", "input", "meta", "link", "wbr", "source", "col", "area", "embed"}
_INLINE = set(
    "a abbr b bdi bdo big cite del em font g i ins mark q s small span strong u wbr".split()
)
_BLOCKS = set(
    "article aside blockquote body button caption dd div dl dt figcaption footer form h1 h2 h3 h4 "
    "h5 h6 head header hr html label li main nav ol option p section table tbody td th title tr "
    "ul".split()
)


def markup_covers(text: str, html: bool) -> Iterator[Cover]:
    """Plain text often has tags too. There, an unknown `<word>` is taken for a placeholder."""
    hidden, depth, opened = "", 0, 0
    closed = {name.lower() for name in _CLOSING.findall(text)}
    for tag in _MARKUP.finditer(text):
        name = (tag["name"] or "").lower()
        empty = name in _VOID or tag[0].endswith("/>")
        if hidden:
            if name == hidden and not empty:
                depth += -1 if tag["closing"] else 1
            if not depth:
                hidden = ""
                yield Cover(opened, tag.end(), OPAQUE)
        elif tag[0][0] == "&":
            letter = unescape(tag[0])
            yield Cover(*tag.span(), OPAQUE if letter == tag[0] else letter, letter=True)
        elif _hides(tag, name) and not empty and (html or name in closed):
            hidden, depth, opened = name, 1, tag.start()
        else:
            yield Cover(*tag.span(), _reading(tag, name, html))
    if hidden:
        yield Cover(opened, len(text), OPAQUE)


def _hides(tag: re.Match[str], name: str) -> bool:
    opening = bool(name) and not tag["closing"]
    return opening and (name in _NOT_PROSE or bool(_UNTRANSLATED.search(tag["attributes"])))


def _reading(tag: re.Match[str], name: str, html: bool) -> str:
    if name in _BLOCKS:
        before = tag.string[max(0, tag.start() - 1) : tag.start()]
        return " . " if before.isalnum() else " "
    if name in _INLINE or not name:
        return ""
    paired = tag["closing"] or name.isdigit() or (html and not tag[0].endswith("/>"))
    return " " if name == "br" or (paired and name != "img") else OPAQUE
