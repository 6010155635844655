import re

import pytest

from regender.formats.part import Withheld
from regender.formats.passage import Passage, Piece, cut, passage_parts, text_of
from regender_client import Edit, Item, Result

READINGS = {"\n": " ", "<x/>": "\ufffc"}


def read(raw):
    return Piece(raw, "ó") if raw == "&o;" else Piece(raw, READINGS.get(raw, ""), kept=True)


def spliced(raw, old, new):
    pieces = cut(raw, re.compile(r"(<.*?>|\n|&o;)"), read)
    text = text_of(pieces)
    part, _ = passage_parts(raw, [Passage(0, pieces, Item(text))])
    edit = Edit(text.index(old), text.index(old) + len(old), new, [])
    return part.render(Result(text.replace(old, new), "rewritten", [edit]))


@pytest.mark.parametrize(
    ("raw", "old", "new", "expected"),
    [
        ("<b>c</b>ansado", "cansado", "cansada", "<b>c</b>ansada"),
        ("<b>doctor</b>.", "doctor", "doctora", "<b>doctora</b>."),
        ("y <b>l</b>", "l", "el", "y <b>el</b>"),
        ("el\n<b>jefe</b>", "el jefe", "la jefa", "la\n<b>jefa</b>"),
        ("campe&o;n", "campeón", "campeona", "campeona"),
        ("an&o;nimo", "anónimo", "anónima", "an&o;nima"),
        ("del\njefe", "del", "de la", "de la\njefe"),
        ("de\nla jefa", "de la", "del", "del\njefa"),
    ],
)
def test_edits_go_around_markup(raw, old, new, expected):
    assert spliced(raw, old, new) == expected


@pytest.mark.parametrize(
    ("raw", "old", "new"),
    [("de\nla\njefa", "de la", "del"), ("a<x/>b c", "a\ufffcb", "d"), ("jefe", "jefe", "<jefa")],
)
def test_an_edit_that_would_damage_markup_is_withheld(raw, old, new):
    with pytest.raises(Withheld):
        spliced(raw, old, new)
