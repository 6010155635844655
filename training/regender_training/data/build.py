"""Writes one training file for each kind of source."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from regender.jsonl import read_rows
from regender.languages import LANGUAGES
from regender_client.errors import InputError
from regender_training.data import labelled, notation
from regender_training.data.corpora import Corpora
from regender_training.data.grammar import Grammar
from regender_training.data.pairs import natural_pairs
from regender_training.data.quote import quotations
from regender_training.data.serbian import SerbianGrammar
from regender_training.data.spanish import SpanishGrammar
from regender_training.data.swap import Swapper
from regender_training.marked import Marked
from regender_training.noise.base import respell

GRAMMARS: dict[str, type[Grammar]] = {"es": SpanishGrammar, "sr": SerbianGrammar}
_SWAPS = 6
_UNLABELLED = ("unlabelled", "fiction")


def build(lang: str, data: Path, checkout: Path, out: Path) -> dict[str, int]:
    """Returns the number of sentences in each file."""
    labels = checkout / "training"
    for needed in (data / "tatoeba.train.jsonl.gz", labels / "written" / lang):
        if not needed.exists():
            raise InputError(f"{needed} is missing")
    cases = [row["text"] for _, row in read_rows(checkout / "tests" / "cases.jsonl")]
    corpora = Corpora(data, LANGUAGES[lang], cases)
    grammar = GRAMMARS[lang](labels / "lexicon", corpora)
    rng = Random(1)
    swapper = Swapper(grammar, rng)
    seen: set[str] = set()

    def reported(sentence: Marked) -> bool:
        versions = [sentence.render(dict.fromkeys(sentence.referents, g)).text for g in "mf"]
        return corpora.is_reported(sentence.text, sentence.source, *versions)

    def clean(sentences: Iterable[Marked]) -> list[Marked]:
        kept = []
        for sentence in sentences:
            sentence = grammar.repair(respell(sentence, grammar.normalise))
            family = notation.key(sentence.render(dict.fromkeys(sentence.referents, "m")).text)
            if family not in seen and not reported(sentence):
                seen.add(family)
                kept.append(swapper.with_names(replace(sentence, family=family)))
        return kept

    files = {
        "written": clean(labelled.written(labels / "written" / lang)),
        "labelled": clean(labelled.labelled(labels / "labelled" / lang, corpora)),
        "pairs": clean(natural_pairs(corpora, grammar)),
        "silver": clean(grammar.silver()),
    }
    seeds = [each for each in files["written"] + files["labelled"] if not each.needs_source]
    swapped = (
        (seed, swapper.swap(seed)) for seed in seeds for _ in range(_SWAPS if seed.marks else 1)
    )
    files["swapped"] = [new for old, new in swapped if new.text != old.text and not reported(new)]
    quoted = quotations(labels / "lexicon" / f"{lang}-quotes.txt", seeds, rng)
    files["swapped"] += map(swapper.with_names, quoted)
    texts = (each.text for each in corpora.everything() if not corpora.is_reported(each.text))
    files["unlabelled"] = [Marked(text) for text in texts]
    if novels := [row["text"] for row in corpora.rows("fiction.train")]:
        files["fiction"] = [Marked(text) for text in novels if not corpora.is_reported(text)]
    out.mkdir(parents=True, exist_ok=True)
    for name, sentences in files.items():
        rng.shuffle(sentences)
        rows = ({"text": s.text} if name in _UNLABELLED else s.to_row() for s in sentences)
        lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        (out / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
    return {name: len(sentences) for name, sentences in files.items()}
