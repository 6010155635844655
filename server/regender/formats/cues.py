"""Finds the cues of an SRT or WebVTT file, and checks all that lies between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from regender.formats.part import broken

_LINE = re.compile(r"[^\r\n]*(?:\r\r\n|\r\n?|\n)|[^\r\n]+")
_TIME = r"(?:(\d{1,9}):)?(\d\d?):(\d\d?)(?:[,.:](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
_LIKE_TIMING = re.compile(r"\d+:\S*\s*-+ ?>|.*-->\s*\d+:\d|\d+:\d\d:\d\d[,.]\d+\s+\S*\s*\d+:\d")
_TIMING_LENGTH = 80  # Only so much of a line can make it look like a timing.
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)")


@dataclass(slots=True)
class Cue:
    begins: float  # In seconds.
    ends: float
    start: int  # Where its text lies in the document.
    end: int


def read_cues(document: str, webvtt: bool) -> Iterator[Cue]:
    found = list(_LINE.finditer(document))
    lines = [each[0].strip().lstrip("\ufeff") for each in found]
    timings = [*map(_TIMING.fullmatch, lines), None]
    first = next((i for i, line in enumerate(lines) if line), None)
    if first is None:
        return
    if webvtt and not lines[first].startswith("WEBVTT"):
        raise broken(first + 1, "not WebVTT: the file does not begin with WEBVTT")
    cue, opening, skipping = None, True, False
    for i, line in enumerate(lines):
        if timing := timings[i]:
            if cue:
                yield cue
            times = timing.groups("0")
            cue = Cue(_seconds(*times[:4]), _seconds(*times[4:]), found[i].end(), found[i].end())
            skipping = False
        elif not line or (skipping and not opening):
            pass
        elif webvtt and opening and _NOT_A_CUE.match(line):
            skipping = True
        elif _LIKE_TIMING.match(line, 0, _TIMING_LENGTH):
            raise broken(i + 1, "the cue's timing is not like 00:00:01.000 --> 00:00:02.000")
        elif timings[i + 1] and (line.isdecimal() or (webvtt and opening)):
            pass  # The cue's number or name.
        elif opening and (webvtt or line.isdecimal()):
            following = lines[i + 1] if i + 1 < len(lines) else ""
            if not _LIKE_TIMING.match(following, 0, _TIMING_LENGTH):
                raise broken(i + 1, "the cue has no timing")
        elif cue:
            cue.end = found[i].start() + len(found[i][0].rstrip("\r\n"))
        # YouTube opens a cue's text with a line of one space.
        opening = not line and not (timings[i - 1] and found[i][0].startswith(" "))
    if cue:
        yield cue
    elif not webvtt:
        raise broken(first + 1, "not SRT: the file has no cue")


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")
