"""Corpus BLEU over words, with the spelling folded as for M²."""

import math
from collections import Counter
from collections.abc import Iterable

from regender.evaluation.m2 import fold

_ORDERS = range(1, 5)


def _grams(words: list[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(words[i:] for i in range(size)), strict=False))


def bleu(pairs: Iterable[tuple[str, str]]) -> float:
    """Scores (output, gold) sentences."""
    right: Counter[int] = Counter()
    proposed: Counter[int] = Counter()
    wanted = 0
    for pair in pairs:
        output, gold = map(fold, pair)
        wanted += len(gold)
        for size in _ORDERS:
            count = max(len(output) - size + 1, 0)
            proposed[size] += count
            same = output == gold
            right[size] += count if same else (_grams(output, size) & _grams(gold, size)).total()
    if not all(right[size] for size in _ORDERS):
        return 0.0
    precision = math.prod(right[size] / proposed[size] for size in _ORDERS) ** (1 / len(_ORDERS))
    return float(100 * precision * math.exp(min(0, 1 - wanted / proposed[1])))
