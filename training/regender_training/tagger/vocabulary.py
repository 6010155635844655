"""Chooses the word pieces that a tagger reads and the edit scripts that it writes."""

from collections import Counter
from dataclasses import dataclass, field

from regender.tagger.encoding import model_spelling
from regender.tagger.folder import PIECES
from regender.tagger.scripts import Script
from regender.text import words as splitting
from regender_training.tagger.config import Config
from regender_training.tagger.corpus import Corpus
from regender_training.tagger.examples import learn_scripts, make_examples
from regender_training.tagger.pretrained import Pretrained


@dataclass(frozen=True)
class Vocabulary:
    pieces: bytes  # A SentencePiece model.
    scripts: list[Script]
    forms: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # Those of the base.


def choose_vocabulary(config: Config, corpus: Corpus) -> Vocabulary:
    if folder := config.base_folder():
        return Vocabulary(folder.read(PIECES), folder.scripts, folder.forms())
    readers = [corpus, corpus.read_as(config.of_teacher(0))] if config.teachers else [corpus]
    examples = [each for one in readers for n in (0, 1) for each in make_examples(one, n)]
    counts = Counter(word for example in examples for word in example.words + example.source)
    counts.update(word for text in corpus.unlabelled() for word in splitting.split(text))
    words: Counter[str] = Counter()
    for word, count in counts.items():
        words[model_spelling(corpus.language, word)] += count
    pieces = Pretrained(config.base).cut_pieces(words, config.vocabulary)
    return Vocabulary(pieces, learn_scripts(examples))
