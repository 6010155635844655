"""Natural pairs: two translations of one sentence that differ only in gender."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import permutations

from regender.text import words
from regender_training.data.corpora import Corpora, Sentence
from regender_training.data.grammar import Grammar
from regender_training.marked import UNSURE, Mark, Marked

_PRONOUNS = {
    "I": re.compile(r"\b(I|[Mm]e|myself)\b"),
    "U": re.compile(r"\b[Yy]ou(rself)?\b"),
    UNSURE: re.compile(r"\b(we|us|s?he|him|her|it|they|them|this|that|who|tom)\b", re.IGNORECASE),
}


def english_person(source: str) -> str:
    """Returns `I` or `U` if the English speaks of nobody else."""
    found = [who for who, pattern in _PRONOUNS.items() if pattern.search(source)]
    return found[0] if len(found) == 1 else UNSURE


def natural_pairs(corpora: Corpora, grammar: Grammar) -> Iterator[Marked]:
    groups = defaultdict(list)
    for sentence in corpora.translations():
        if sentence.source:
            groups[sentence.source].append(grammar.normalise(sentence.text))
    twins = [
        Sentence(one, source, other)
        for source, texts in groups.items()
        for one, other in permutations(list(dict.fromkeys(texts))[:8], 2)
    ]
    for pair in [*corpora.paired(), *twins]:
        if marked := _mark(pair, grammar):
            yield marked


def _mark(pair: Sentence, grammar: Grammar) -> Marked | None:
    old, new = words.split(pair.text), words.split(pair.twin)
    spans = words.locate(pair.text, old)
    changed: dict[int, str] = {}
    for kind, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            if j - i != m - k:
                return None
            changed |= dict(zip(range(i, j), new[k:m], strict=True))
    if not changed or not all(
        grammar.is_pair(old[i].lower(), f.lower()) for i, f in changed.items()
    ):
        return None
    lower = [word.lower() for word in old]
    who = grammar.subject(lower) or UNSURE
    predicates = all(grammar.is_predicate(lower[i]) for i in changed)
    if not predicates or english_person(pair.source) != who:
        who = UNSURE
    # A word that both translations share may still show someone's gender.
    marks = [
        Mark(*spans[i], (word, changed[i]), (who,))
        if i in changed
        else Mark(*spans[i], (word,), (UNSURE,))
        for i, word in enumerate(old)
        if i in changed or grammar.may_mark(lower[i])
    ]
    return Marked(pair.text, tuple(marks))
