"""Text without labels, on which a tagger learns from its teachers."""

import json
from collections import defaultdict
from pathlib import Path
from random import Random

from regender import Rewriter
from regender.jsonl import read_rows
from regender.text import words as splitting
from regender_client.errors import InputError
from regender_training.marked import Marked
from regender_training.tagger.config import Config
from regender_training.tagger.corpus import Corpus
from regender_training.tagger.examples import Example

FLIPS = "checkpoint-flips.json"
_SPLICED = 0.3  # The share of sentences that take their end from another.
_CROPPED = 0.3  # The share that are cut down to a clause.
_BREAKS = frozenset(",،:;؛«»—")


class Taught:
    def __init__(self, config: Config, corpus: Corpus, data: Path, out: Path) -> None:
        self._config, self._corpus = config, corpus
        held_out = {corpus.outline(each.text) for each in corpus.held_out}
        left_out = corpus.reported | held_out
        self.files: dict[str, list[tuple[str, str]]] = {}  # Each text, and its English.
        for name in config.taught:
            rows = (row for _, row in read_rows(data / name))
            pairs = ((str(row.get("text", "")), str(row.get("source", ""))) for row in rows)
            self.files[name] = [pair for pair in pairs if corpus.outline(pair[0]) not in left_out]
            if not self.files[name]:
                raise InputError(f"{data / name} has no rows to train on")
        self._flips = self._flipped(out / FLIPS)

    def _flipped(self, saved: Path) -> dict[str, str]:
        """Text is mostly masculine, so the shipped tagger flips it. A wrong flip does no harm."""
        if not saved.exists():
            texts = [text for pairs in self.files.values() for text, _ in pairs]
            with Rewriter() as rewriter:
                results = rewriter.stream(texts, lang=self._config.lang, flip=True)
                flips = {t: r.text for t, r in zip(texts, results, strict=True) if r.edits}
            saved.parent.mkdir(parents=True, exist_ok=True)
            partial = saved.with_suffix(".partial")
            partial.write_text(json.dumps(flips))
            partial.replace(saved)
        return dict(json.loads(saved.read_bytes()))

    def examples(self, epoch: int, varied: bool = True) -> list[Example]:
        rng = Random(f"{self._config.seed} {epoch} taught")
        examples: list[Example] = []
        for name, share in self._config.taught.items():
            own = []
            for text, source in rng.choices(self.files[name], k=int(share * len(self.files[name]))):
                text = self._flips.get(text, text) if rng.random() < 0.5 else text
                words = splitting.split(self._corpus.noise.vary(Marked(text), rng).text)
                english = source if rng.random() < self._config.source_rate else ""
                own.append(Example(words, splitting.split(english), None))
            if varied:
                _vary([each for each in own if each.words and not each.source], rng)
            examples += own
        return examples


def _vary(examples: list[Example], rng: Random) -> None:
    """Makes new sentences. Two are spliced at a word that both have, so they mostly still parse."""
    ends: dict[str, list[list[str]]] = defaultdict(list)
    for example in examples:
        i = rng.randrange(len(example.words))
        ends[example.words[i]].append(example.words[i:])
    for example in examples:
        words, draw = example.words, rng.random()
        if draw < _SPLICED:
            if shared := [i for i, word in enumerate(words) if i and word in ends]:
                i = rng.choice(shared)
                example.words = words[:i] + rng.choice(ends[words[i]])
        elif draw < _SPLICED + _CROPPED:
            breaks = [-1, *(i for i, word in enumerate(words) if word in _BREAKS), len(words)]
            i = rng.randrange(len(breaks) - 1)
            example.words = words[breaks[i] + 1 : breaks[i + 1]] or words
