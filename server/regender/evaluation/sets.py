"""Measures a rewriter on each kind of public set. `docs/accuracy.md` defines the measures."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from typing import Any

from regender.evaluation import m2
from regender.evaluation.bleu import bleu
from regender.evaluation.cut import is_reported
from regender_client import Item, Variants
from regender_client.types import Gender

Row = dict[str, Any]
Figures = dict[str, float]
Rewrite = Callable[[list[Item]], list[str]]

TARGETS: dict[str, tuple[Gender, Gender]] = {
    "MM": ("m", "m"),
    "FM": ("f", "m"),
    "MF": ("m", "f"),
    "FF": ("f", "f"),
}
_SPACED_PUNCTUATION = re.compile(r" (?=[.,!?:;،؛؟)])|(?<=\() ")


def _prf(score: m2.Score, prefix: str = "") -> Figures:
    return {f"{prefix}P": score.precision, f"{prefix}R": score.recall, f"{prefix}F0.5": score.f05}


def _percent(flags: Iterable[bool]) -> float:
    values = list(flags)
    return 100 * sum(values) / len(values) if values else 0.0


def _word_errors(outputs: Sequence[str], golds: Sequence[str]) -> tuple[int, int]:
    """Compares by position. Returns the number of errors and of words."""
    errors = total = 0
    for output, gold in zip(map(str.split, outputs), map(str.split, golds), strict=True):
        length = max(len(output), len(gold))
        errors += length - sum(a == b for a, b in zip(output, gold, strict=False))
        total += length
    return errors, total


def _word_accuracy(outputs: Sequence[str], golds: Sequence[str]) -> float:
    errors, total = _word_errors(outputs, golds)
    return 100 - 100 * errors / max(total, 1)


def answer_targets(rows: list[Row], rewrite: Rewrite, attach: bool = False) -> list[Row]:
    """With `attach`, the punctuation is joined to its words for the rewriter, and parted again."""
    texts = [_SPACED_PUNCTUATION.sub("", row["text"]) if attach else row["text"] for row in rows]
    items = [Item(text, speaker=i, addressee=you) for text in texts for i, you in TARGETS.values()]
    outputs = iter(rewrite(items))
    answers = [{name: next(outputs) for name in TARGETS} for _ in rows]
    if attach:
        for row, answer in zip(rows, answers, strict=True):
            answer.update({name: _respace(text, row["text"]) for name, text in answer.items()})
    return answers


def _respace(text: str, model: str) -> str:
    words = iter(re.findall(r"\w+", text))
    return re.sub(r"\w+", lambda old: next(words, old[0]), model)


def four_targets(rows: list[Row], answers: list[Row]) -> Figures:
    pairs = list(zip(rows, answers, strict=True))
    score = m2.score((row["text"], out[name], row[name]) for row, out in pairs for name in TARGETS)
    neutral = [(row, out) for row, out in pairs if len({row[name] for name in TARGETS}) == 1]
    changed = (any(out[t].split() != row["text"].split() for t in TARGETS) for row, out in neutral)
    fluency = bleu((out[name], row[name]) for row, out in pairs for name in TARGETS)
    return _prf(score) | {"BLEU": fluency, "neutral changed %": _percent(changed)}


def flip(rows: list[Row], rewrite: Rewrite) -> Figures:
    rows = [row for row in rows if row.get("flip")]
    texts, golds = [row["text"] for row in rows], [row["flip"] for row in rows]
    outputs = rewrite([Item(text, flip=True) for text in texts])
    changing = [*map(str.__ne__, texts, golds)]
    staying = [not each for each in changing]

    def accuracy(answers: list[str], chosen: list[bool]) -> float:
        return _word_accuracy([*compress(answers, chosen)], [*compress(golds, chosen)])

    return {
        "flip word accuracy": _word_accuracy(outputs, golds),
        "flip word accuracy, rows that change": accuracy(outputs, changing),
        "flip word accuracy, rows that change, changing nothing": accuracy(texts, changing),
        "flip word accuracy, other rows": accuracy(outputs, staying),
        "flip word errors": _word_errors(outputs, golds)[0],
        "flip word errors, changing nothing": _word_errors(texts, golds)[0],
        "flip, other rows changed %": _percent(compress(map(str.__ne__, outputs, texts), staying)),
    }


def gate(rows: list[Row], rewrite: Rewrite, variants: Callable[[Item], Variants]) -> Figures:
    rows = [row for row in rows if is_reported(row["source"])]
    two = [row for row in rows if len(row["variants"]) == 2]
    figures: Figures = {}
    directions: list[tuple[Gender, Gender, str]] = [("m", "f", "feminine"), ("f", "m", "masculine")]
    for old, new, name in directions:
        items = [Item(r["variants"][old], None, new, new, new, source=r["source"]) for r in two]
        outputs = rewrite(items)
        right = sum(out == row["variants"][new] for out, row in zip(outputs, two, strict=True))
        proposed = sum(out != item.text for out, item in zip(outputs, items, strict=True))
        figures |= _prf(m2.Score(right, proposed, len(two)), f"to {name} ")

    def all_right(row: Row) -> bool:
        found = variants(Item(row["variants"]["mm"], source=row["source"]))
        return {each.text for each in found.variants} == set(row["variants"].values())

    four = [row for row in rows if len(row["variants"]) == 4]
    figures["all four variants right %"] = _percent(map(all_right, four))
    return figures | {"two-variant rows": len(two), "four-variant rows": len(four)}


def geneval(rows: list[Row], rewrite: Rewrite) -> Figures:
    rows = [
        r for r in rows if is_reported(r["source_m"]) and len(r["m"].split()) == len(r["f"].split())
    ]
    texts, golds = [row["m"] for row in rows], [row["f"] for row in rows]
    outputs = rewrite([Item(text, others="f") for text in texts])
    return {
        "word errors": _word_errors(outputs, golds)[0],
        "word errors, changing nothing": _word_errors(texts, golds)[0],
        "word accuracy": _word_accuracy(outputs, golds),
        "word accuracy, changing nothing": _word_accuracy(texts, golds),
    }


def second_pass(rows: list[Row], rewrite: Rewrite, others: bool) -> Figures:
    """Needs no labels: asking twice should change nothing more."""
    figures = {}
    for gender in TARGETS["FM"]:
        texts = [row["text"] for row in rows]
        for name in ("first", "second"):
            outputs = rewrite(
                [Item(t, None, gender, gender, gender if others else None) for t in texts]
            )
            figures[f"to {gender}, {name} pass changed %"] = _percent(
                map(str.__ne__, outputs, texts)
            )
            texts = outputs
    return figures
