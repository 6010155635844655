"""Chooses the measures for a file by its keys."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from regender.admission import language_of
from regender.evaluation import sets
from regender.evaluation.sets import Figures, Rewrite, Row
from regender.jsonl import read_rows
from regender.languages import LANGUAGES
from regender_client import InputError, Item, Variants

_KINDS = {
    "targets": ("text", *sets.TARGETS),
    "outputs": tuple(sets.TARGETS),
    "gate": ("source", "variants"),
    "geneval": ("m", "f", "source_m"),
    "unlabelled": ("text",),
}


@dataclass(frozen=True)
class Subject:
    lang: str
    rewrite: Rewrite
    variants: Callable[[Item], Variants]
    only_flips: bool


def read_set(path: Path) -> tuple[str, list[Row]]:
    rows = list(read_rows(path))
    kind = next((k for k, keys in _KINDS.items() if rows and rows[0][1].keys() >= set(keys)), None)
    if not kind:
        raise InputError(f"{path} is empty, or its rows are not those of a known set")
    for line, row in rows:
        for key in _KINDS[kind]:
            if not isinstance(row.get(key), dict if key == "variants" else str):
                raise InputError(f'{path}, line {line}: "{key}" is missing or of the wrong type')
    return kind, [row for _, row in rows]


def measure(path: Path, subject: Subject, outputs: Path | None, attach: bool) -> Figures:
    kind, rows = read_set(path)
    if kind == "outputs":
        raise InputError(
            f"{path} holds a system's outputs: evaluate the gold set with --outputs {path}"
        )
    if outputs:
        other, answers = read_set(outputs)
        if kind != "targets" or other not in ("targets", "outputs") or len(answers) != len(rows):
            raise InputError(f"{path} and {outputs} must have the four targets, and as many rows")
        return sets.four_targets(rows, answers)
    language = LANGUAGES[language_of(subject.lang, LANGUAGES)]
    if kind == "gate":
        return sets.gate(rows, subject.rewrite, subject.variants)
    if kind == "geneval":
        return sets.geneval(rows, subject.rewrite)
    if kind == "unlabelled":
        return sets.second_pass(rows, subject.rewrite, "person" in language.roles)
    if subject.only_flips and "flip" in rows[0]:
        return sets.flip(rows, subject.rewrite)
    figures = sets.four_targets(rows, sets.answer_targets(rows, subject.rewrite, attach))
    return figures | (sets.flip(rows, subject.rewrite) if "flip" in rows[0] else {})
