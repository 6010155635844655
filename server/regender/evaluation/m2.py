"""The M² measure of the APGC papers, over the four targets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

_FOLD = str.maketrans("أإآٱىة", "اااايه")
_MERGE_GAP = 2

Run = tuple[int, int, tuple[str, ...]]  # Words of the input, and what replaces them.


@dataclass(frozen=True)
class Score:
    right: int
    proposed: int
    gold: int

    @property
    def precision(self) -> float:
        return 100 * self.right / self.proposed if self.proposed else 100.0

    @property
    def recall(self) -> float:
        return 100 * self.right / self.gold if self.gold else 100.0

    @property
    def f05(self) -> float:
        p, r = self.precision, self.recall
        return 1.25 * p * r / (0.25 * p + r) if p + r else 0.0


def fold(text: str) -> list[str]:
    return text.translate(_FOLD).split()


def _changes(old: Sequence[str], new: Sequence[str]) -> list[Run]:
    """Word by word where the lengths agree."""
    if len(old) == len(new):
        return [(i, i + 1, (new[i],)) for i in range(len(old)) if old[i] != new[i]]
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(i, j, tuple(new[k:m])) for kind, i, j, k, m in opcodes if kind != "equal"]


def _runs(changes: list[Run]) -> list[Run]:
    runs: list[Run] = []
    for start, end, words in changes:
        if runs and runs[-1][1] == start:
            runs[-1] = (runs[-1][0], end, runs[-1][2] + words)
        else:
            runs.append((start, end, words))
    return runs


def score(triples: Iterable[tuple[str, str, str]]) -> Score:
    """Scores (input, output, gold) sentences."""
    right = wrong = wanted = 0
    for texts in triples:
        text, output, gold = map(fold, texts)
        changes = _changes(text, output)
        hits = []
        for start, end, words in _runs(_changes(text, gold)):
            wanted += 1
            inside = [change for change in changes if start <= change[0] and change[1] <= end]
            if _runs(inside) == [(start, end, words)]:
                hits += inside
                right += 1
        last, skipped = None, 0
        for change in changes:
            if change in hits:
                last = None
                continue
            skipped += 0 if last is None else change[0] - last
            if last is None or skipped > _MERGE_GAP:
                wrong, skipped = wrong + 1, 0
            last = change[1]
    return Score(right, right + wrong, wanted)
