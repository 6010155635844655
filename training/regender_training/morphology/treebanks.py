"""Reads tagged sentences from CoNLL-U files, and writes them for the trainers."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from regender.languages import Language
from regender_client import InputError

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS".split()
_DECLARED = re.compile(r"# global\.columns = (.*?)(?:(?<=[A-Z])(1\t.*))?$")
_GLUED_ENTITY = re.compile(r"(?:O|[BI]-[a-z-]+)$")  # ReLDI may lack the tab before that column.
# The treebanks disagree on the other features, and none of them bears on gender.
_KEPT = re.compile(
    r"(?:Case|Gender|Number|Person|Mood|Tense|VerbForm|Voice|PronType|Poss|Gender\[psor\])=[\w,]+"
)


class Token(NamedTuple):
    form: str
    upos: str
    feats: str


Sentence = list[Token]


def _rows(path: Path) -> Iterator[list[dict[str, str]]]:
    columns = _COLUMNS
    rows: list[dict[str, str]] = []
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if declared := _DECLARED.match(line):
                columns, line = declared[1].replace("TOKEN", "FORM").split(), declared[2] or ""
            cells = line.rstrip("\n").split("\t")
            if cells[0].isdigit() and len(cells) >= len(_COLUMNS):
                if len(cells) == len(columns) - 1:
                    cells[-1] = _GLUED_ENTITY.sub("", cells[-1])
                rows.append(dict(zip(columns, cells, strict=False)))
            elif rows and not line.strip():
                yield rows
                rows = []
    if rows:
        yield rows


def read(folder: Path, language: Language) -> list[Sentence]:
    """Reads each sentence once. A word with only an XPOS gets the tags that it has elsewhere."""
    sentences = [rows for path in sorted(folder.rglob("*.conllu*")) for rows in _rows(path)]
    by_xpos: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for row in (row for rows in sentences for row in rows if row["UPOS"] != "_"):
        by_xpos[row["XPOS"]][row["UPOS"], row["FEATS"]] += 1
    by_xpos.pop("_", None)

    def token(row: dict[str, str]) -> Token:
        upos, feats = row["UPOS"], row["FEATS"]
        if upos == "_" and row["XPOS"] in by_xpos:
            upos, feats = by_xpos[row["XPOS"]].most_common(1)[0][0]
        kept = "|".join(filter(_KEPT.fullmatch, feats.split("|"))) or "_"
        return Token("".join(language.plain(row["FORM"]).split()) or "_", upos, kept)

    found: dict[tuple[str, ...], Sentence] = {}
    for tokens in ([*map(token, rows)] for rows in sentences):
        if all(each.upos.isalpha() for each in tokens):
            found[tuple(each.form for each in tokens)] = tokens
    if not found:
        raise InputError(f"{folder} holds no *.conllu or *.conllu.gz file with UPOS tags")
    return list(found.values())


def write(sentences: Iterable[Sentence], path: Path) -> None:
    """The scorers want a tree and Classla wants an XPOS, so both are filled in."""
    with path.open("w", encoding="utf-8") as file:
        for sentence in sentences:
            for i, (form, upos, feats) in enumerate(sentence):
                tree = f"{i}\t{'dep' if i else 'root'}"
                file.write(f"{i + 1}\t{form}\t_\t{upos}\t{upos}\t{feats}\t{tree}\t_\t_\n")
            file.write("\n")
