"""SRT and WebVTT: a text is what one speaker says, over as many cues as its sentence takes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from html import unescape
from itertools import pairwise
from typing import TextIO

from regender.formats.cues import Cue, read_cues
from regender.formats.part import Part
from regender.formats.passage import Passage, Piece, cut, passage_parts, read_document, text_of
from regender_client import InputError, Item
from regender_client.types import Options

_MOST_CUES = 6  # In one text. Some subtitles have no punctuation at all.
_LONGEST_PAUSE_S = 3.0  # Within a sentence.

_TAG = r"</?\w[^<>\r\n]*+>|\{\\[^{}\r\n]*+\}"
_SPECIAL = re.compile(rf"({_TAG}|[\r\n]+|\\N|&#?\w{{1,30}};)")
_UNSEEN = rf"(?:(?!<v[\s.])(?:{_TAG})|&(?:lrm|rlm);|[ \t\u200e\u200f\u202a-\u202e]){{0,20}}+"
_OPENING = r"(?:[-‐–—](?![-\d])|>>|&gt;&gt;)"
_TURN = re.compile(
    r"<v(?:\.[^\s<>]*+)?\s(?P<voice>[^<>\r\n]*+)>"
    rf"|(?<![^\r\n]){_UNSEEN}(?:(?P<dash>{_OPENING}){_UNSEEN})?"
    r"(?:(?P<label>[^\W\d_][\w .'’-]{0,30}+):(?!\S)|(?(dash)|(?!)))"
    rf"|(?<=[.!?؟…>])[ \t]{_UNSEEN}(?P<inline>{_OPENING})"
    r"|(?P<closed></v>)"
)
_DASH_LAST = re.compile(rf"\s-{_UNSEEN}(?![^\r\n])")  # Right-to-left lines are often stored so.
_ENDED = re.compile(r"""(?:[!?؟♪\])]|(?<!\.)\.)[\s"'»”“\u200e\u200f\u202c]*\Z""")
_DOTS = ("...", "…")
_LANGUAGE = re.compile(r"\ufeff?WEBVTT.*\n(?:\S.*\n)*?Language:[ \t]*(\S+)")


@dataclass(slots=True)
class _Turn:
    """What one speaker says in one cue."""

    cue: Cue
    start: int
    end: int
    pieces: list[Piece]
    text: str
    voice: str
    marked: bool  # A dash says that the speaker has changed.
    withheld: bool = False


def parts(file: TextIO, webvtt: bool, voices: Mapping[str, Options]) -> Iterator[Part]:
    """`voices` gives the genders of those who speak under a name."""
    document = read_document(file)
    lang = named[1] if (named := _LANGUAGE.match(document)) else None
    genders = {_fold(name): options for name, options in voices.items()}
    turns = [turn for cue in read_cues(document, webvtt) for turn in _turns(document, cue, genders)]
    heard = {turn.voice for turn in turns}
    for name in voices:
        if _fold(name) not in heard:
            raise InputError(f'--voice: no cue has the voice "{name}"')
    passages = (
        _passage(document, sentence, lang, genders.get(sentence[0].voice, {}))
        for sentence in _sentences(turns)
    )
    yield from passage_parts(document, passages)


def _fold(name: str) -> str:
    return " ".join(unescape(name).split()).casefold()


def _read(raw: str) -> Piece:
    if raw[0] == "&":
        return Piece(raw, unescape(raw))
    is_break = raw[0] in "\r\n\\" or raw.lower().startswith("<br")
    return Piece(raw, " " if is_break else "", kept=True)


def _turns(document: str, cue: Cue, genders: Mapping[str, Options]) -> list[_Turn]:
    turns: list[_Turn] = []
    start, voice, marked = cue.start, "", False

    def close(end: int) -> bool:
        pieces = cut(document[start:end], _SPECIAL, _read)
        text = text_of(pieces)
        if spoken := any(map(str.isalpha, text)):
            turns.append(_Turn(cue, start, end, pieces, text, voice, marked))
        return spoken

    for mark in _TURN.finditer(document, cue.start, cue.end):
        label = mark["label"] or ""
        named = mark["voice"] or (label if label.isupper() or _fold(label) in genders else "")
        dash = bool(mark["dash"] or mark["inline"])
        if named or dash or mark["closed"]:
            if close(mark.start()) or mark["closed"]:
                voice, marked = "", False
            start = mark.start("label") if label and not named else mark.end()
            voice, marked = _fold(named) or voice, marked or dash
    close(cue.end)
    unknown = [turn for turn in turns if turn.voice not in genders]
    speakers = {turn.voice or turn.start for turn in unknown}
    # Where one speaker has a name, the flags are for the other.
    if len(speakers) > 1 or len(_DASH_LAST.findall(document, cue.start, cue.end)) > 1:
        for turn in unknown:
            turn.withheld = True
    return turns


def _sentences(turns: Iterable[_Turn]) -> Iterator[list[_Turn]]:
    sentence: list[_Turn] = []
    for turn in turns:
        if sentence and not (len(sentence) < _MOST_CUES and _continues(sentence[-1], turn)):
            yield sentence
            sentence = []
        sentence.append(turn)
    if sentence:
        yield sentence


def _continues(before: _Turn, after: _Turn) -> bool:
    if after.marked or before.voice != after.voice or before.withheld or after.withheld:
        return False
    if after.cue.begins - before.cue.ends > _LONGEST_PAUSE_S:
        return False
    ending, beginning = before.text.rstrip(), after.text.lstrip()
    if ending.endswith(_DOTS):
        return beginning.startswith(_DOTS) or beginning[0].islower()
    return not _ENDED.search(ending[-20:])


def _passage(document: str, turns: list[_Turn], lang: str | None, genders: Options) -> Passage:
    pieces = list(turns[0].pieces)
    for before, after in pairwise(turns):
        pieces = _without_dots(pieces[::-1], last=True)[::-1]
        pieces.append(Piece(document[before.end : after.start], " ", kept=True))
        pieces += _without_dots(after.pieces, last=False)
    item = Item(text_of(pieces), lang, genders.get("speaker"), genders.get("addressee"))
    withheld = "the cue has two speakers that --voice does not name" if turns[0].withheld else ""
    return Passage(turns[0].start, pieces, item, withheld)


def _without_dots(pieces: list[Piece], last: bool) -> list[Piece]:
    """Hides the dots that carry a sentence over to the next cue. They are in the first text."""
    i = next(i for i, piece in enumerate(pieces) if piece.text.strip())
    raw = pieces[i].raw
    if raw != pieces[i].text:
        return pieces
    text = raw.rstrip(" .…") if last else raw.lstrip(" .…")
    dots = raw[len(text) :] if last else raw[: len(raw) - len(text)]
    return [*pieces[:i], Piece(dots, "", kept=True), Piece(text, text), *pieces[i + 1 :]]
