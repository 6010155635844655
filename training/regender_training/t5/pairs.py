"""What each stage teaches: an input and its output, as word pieces."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from regender.t5.prompt import END, TARGETS, Pieces
from regender.tagger import scripts
from regender.tagger.scripts import Script
from regender.text import words as splitting
from regender_training.marked import Mark
from regender_training.tagger.corpus import Corpus, Reading

Pair = tuple[list[int], list[int]]

SENTINELS = 100
_HIDDEN, _MEAN_SPAN = 0.15, 3


def plain_words(corpus: Corpus, text: str) -> list[str]:
    return splitting.split(corpus.language.plain(text))


def corrupt(ids: list[int], first_sentinel: int, rng: Random) -> Pair:
    """Hides spans. The output gives each after the sentinel that stands in its place."""
    shown: list[int] = []
    hidden: list[int] = []
    starts = {rng.randrange(len(ids)) for _ in range(round(len(ids) * _HIDDEN / _MEAN_SPAN) or 1)}
    sentinel, end = first_sentinel, -1
    for i, piece in enumerate(ids):
        if i in starts and i > end:
            shown.append(sentinel)
            hidden.append(sentinel)
            sentinel -= 1
            end = i + rng.randint(1, min(2 * _MEAN_SPAN - 1, len(ids) // 4 or 1))
        (hidden if i < end else shown).append(piece)
    return [*shown, END], [*hidden, END]


def _standard(corpus: Corpus, mark: Mark, genders: dict[str, str]) -> Mark:
    """Spells the other form as the tagger learns to."""
    if len(mark.forms) != 2:
        return mark
    feminine = genders[mark.referents[0]] == "f"
    word, form = (corpus.language.plain(mark.forms[i]) for i in (feminine, not feminine))
    form = corpus.noise.counterpart(word, form, "m" if feminine else "f")
    return replace(mark, forms=(form, word) if feminine else (word, form))


def _served(corpus: Corpus, readings: Iterable[Reading]) -> Iterator[Reading]:
    for sentence, genders in readings:
        marks = tuple(_standard(corpus, mark, genders) for mark in sentence.marks)
        yield replace(sentence, marks=marks), genders


def rewrites(
    corpus: Corpus, readings: Iterable[Reading], pieces: Pieces, rng: Random
) -> Iterator[Pair]:
    for sentence, genders in _served(corpus, readings):
        target = rng.choice(TARGETS)
        wanted = genders | dict(zip("IU", target.lower(), strict=True))
        old, new = (
            pieces.sentence(plain_words(corpus, sentence.render(each).text))
            for each in (genders, wanted)
        )
        yield pieces.prompt(old, target), [*new, END]


def learn_inflections(corpus: Corpus) -> dict[str, list[Script]]:
    """Returns the scripts that give each gender: those of several words, or of a common one."""
    pairs: Counter[tuple[str, str, str]] = Counter()
    for sentence, genders in _served(corpus, (each for n in (0, 1) for each in corpus.epoch(n))):
        for mark in sentence.marks:
            for who in mark.referents:
                other = "f" if genders[who] == "m" else "m"
                pairs[mark.form(genders), mark.form(genders | {who: other}), other] += 1
    uses: dict[str, Counter[Script]] = {"m": Counter(), "f": Counter()}
    for (word, form, gender), count in pairs.items():
        if word != form:
            uses[gender].update(dict.fromkeys(scripts.derive(word, form), min(count, 8)))
    return {
        gender: [script for script, n in uses[gender].items() if n > max(4, uses[other][script])]
        for gender, other in ("mf", "fm")
    }
