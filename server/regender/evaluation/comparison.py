"""Writes the Markdown page that compares every engine and preset."""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from regender.engines import DEFAULT, ENGINES, presets
from regender.evaluation import papers, sets
from regender.evaluation.report import read_set
from regender.evaluation.sets import Figures, Rewrite, Row
from regender.languages import LANGUAGES
from regender_client import InputError, Item, RegenderError

Rewriters = Callable[[str], Rewrite]  # By engine.

TITLE = """# The engines compared

Made by `regender evaluate --compare`. [Accuracy](accuracy.md) defines the measures, and
[Engines](engines.md#figures) says with which models and on what machine this page was made.
*Texts a second* is over the whole set, after loading."""

_TARGETS = {name: name for name in ("P", "R", "F0.5", "BLEU")}
_TARGETS["Neutral changed %"] = "neutral changed %"
_FLIPS = {
    "Word accuracy": "flip word accuracy",
    "Rows that change": "flip word accuracy, rows that change",
    "Other rows": "flip word accuracy, other rows",
    "Wrong words": "flip word errors",
    "Other rows altered %": "flip, other rows changed %",
}
_PAPER_NOTES = {
    "ar": "The paper's figures are on APGC v2.1's dev set, from other and far larger models.",
    "es": "The paper's three word accuracies are on another test set, its Spanish 1, with BETO "
    "and Stanza's official model.",
    "sr": "The paper's three word accuracies are on another test set, with Classla's official "
    "model.",
}


class _Timed:
    def __init__(self, rewrite: Rewrite) -> None:
        self._rewrite = rewrite
        self._warm = False
        self.texts, self.seconds = 0, 0.0

    def __call__(self, items: list[Item]) -> list[str]:
        if not self._warm:
            self._rewrite(items[:1])
            self._warm = True
        started = time.perf_counter()
        outputs = self._rewrite(items)
        self.texts += len(items)
        self.seconds += time.perf_counter() - started
        return outputs


def section(path: Path, lang: str, rewriters: Rewriters) -> Iterator[str]:
    """Yields the lines about one set."""
    kind, rows = read_set(path)
    flips = lang in papers.INFILLING
    if kind != "targets" or (flips and "flip" not in rows[0]):
        raise InputError(f"{path} must have the four targets{', and flip' * flips}")
    columns = _FLIPS if flips else _TARGETS
    beside = ["The paper †"] * flips
    name = path.name.removesuffix(".gz").removesuffix(".jsonl")
    yield f"\n## {LANGUAGES[lang].name}: `{name}`, {len(rows):,} rows\n"
    yield _line(["Engine", *columns, "Texts a second", *beside])
    yield _line(["---"] * (len(columns) + 2 + flips))
    nothing = _measure(rows, flips, lambda items: [item.text for item in items])
    yield _line(["changing nothing", *_cells(nothing, columns), "", *[""] * flips])
    notes = []
    for engine in _engines(lang):
        rewrite = _Timed(rewriters(engine))
        try:
            cells = _cells(_measure(rows, flips, rewrite), columns)
            cells.append(f"{rewrite.texts / rewrite.seconds:,.{int(flips)}f}")
        except RegenderError as error:
            cells = ["not run", *[""] * len(columns)]
            notes.append(f"`{engine}` was not run: {error}.")
        if flips:
            cells.append(" / ".join(map(str, papers.INFILLING[lang].get(engine, ()))))
        yield _line([f"`{engine}`", *cells])
    for system, figures in ({} if flips else papers.APGC).items():
        yield _line([f"{system} †", *map(str, figures), "", ""])
    yield from (f"\n{note}" for note in [f"† {_PAPER_NOTES[lang]}", *notes])


def _engines(lang: str) -> Iterator[str]:
    for engine in (name for name in ENGINES if lang in ENGINES[name]):
        for preset in presets(engine, lang):
            yield engine if preset == DEFAULT else f"{engine}:{preset}"


def _measure(rows: list[Row], flips: bool, rewrite: Rewrite) -> Figures:
    if flips:
        return sets.flip(rows, rewrite)
    return sets.four_targets(rows, sets.answer_targets(rows, rewrite))


def _cells(figures: Figures, columns: dict[str, str]) -> list[str]:
    values = map(figures.__getitem__, columns.values())
    return [str(value) if isinstance(value, int) else f"{value:.2f}" for value in values]


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
