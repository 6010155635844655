"""Reads the two notations that `LABELS.md` describes."""

import re
from dataclasses import replace
from hashlib import sha256

from regender_training.marked import Mark, Marked

_MARK = re.compile(r"(?P<forms>[^{}]+?) (?P<who>[A-FIUWYTV](?: [A-FIUWYTV])?)(?P<flag>[*@]?)")
_KINDS = {"": "", "*": "mention", "@": "name"}


def key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]


def parse_written(line: str) -> Marked:
    """Parses `text with {m|f WHO} marks || source || notes`."""
    marked, source, notes, *_ = [*(part.strip() for part in line.split("||")), "", ""]
    text, marks = "", []
    for i, part in enumerate(re.split(r"(?<!\{)\{([^{}]+ [A-Z][*@]?)\}", marked)):
        if i % 2:
            forms, referents, kind = _parse_mark(part)
            part = forms[0]
            marks.append(Mark(len(text), len(text) + len(part), forms, referents, kind))
        text += part
    return _with_notes(text, marks, source, notes)


def parse_labels(text: str, source: str, labels: str, notes: str) -> Marked:
    """Parses `offset:m|f WHO;…`, where `text` has one of the forms at each offset."""
    marks = []
    for each in filter(None, labels.split(";")):
        offset, mark = each.split(":", 1)
        forms, referents, kind = _parse_mark(mark)
        present = max((form for form in forms if text.startswith(form, int(offset))), key=len)
        marks.append(Mark(int(offset), int(offset) + len(present), forms, referents, kind))
    return _with_notes(text, marks, source, notes)


def _parse_mark(mark: str) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    match = _MARK.fullmatch(mark)
    if not match:
        raise ValueError(f"cannot read the mark {mark!r}")
    forms, referents = tuple(match["forms"].split("|")), tuple(match["who"].split())
    if len(forms) != 2 ** len(referents) and not (len(forms) == 1 and match["flag"]):
        raise ValueError(f"the mark {mark!r} has the wrong number of forms")
    return forms, referents, _KINDS[match["flag"]]


def _without_full_stop(mark: Mark) -> Mark:
    """The full stop of "Sr." is a word of its own to the model."""
    if not all(form.endswith(".") for form in mark.forms):
        return mark
    return replace(mark, end=mark.end - 1, forms=tuple(form[:-1] for form in mark.forms))


def _with_notes(text: str, marks: list[Mark], source: str, notes: str) -> Marked:
    marks = [_without_full_stop(mark) for mark in marks]
    known = {who for mark in marks for who in mark.referents}
    fixed = {who: gender for who, gender in re.findall(r"([A-F])=([mf])", notes) if who in known}
    return Marked(text, tuple(marks), source, fixed, "keep" in notes and bool(source))
