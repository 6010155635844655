"""Turns a labelled sentence into what the network should say about each of its words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from regender.languages import Language
from regender.tagger import scripts
from regender.tagger.labels import LABELS, ROLES, label
from regender.tagger.scripts import Script
from regender.text import words as splitting
from regender_training.marked import UNSURE, role_of
from regender_training.noise import Noise
from regender_training.tagger.corpus import Corpus, Reading


@dataclass(slots=True)
class Target:
    word: int  # Counted from 1, as the pointer does.
    mark: int
    labels: list[int]  # Any of these is right.
    respelling: tuple[str, str] | None
    mention: int | None


@dataclass(slots=True)
class Example:
    words: list[str]
    source: list[str]
    targets: list[Target] | None  # None for a text with no labels.


def make_examples(corpus: Corpus, epoch: int | None) -> list[Example]:
    """Returns one epoch's examples, or the held-out ones."""
    readings = corpus.held_out_readings() if epoch is None else corpus.epoch(epoch)
    return [make_example(each, corpus.language, corpus.noise) for each in readings]


def make_example(reading: Reading, language: Language, noise: Noise) -> Example:
    sentence, genders = reading
    sentence = sentence.render(genders)
    words = splitting.split(sentence.text)
    spans = splitting.locate(sentence.text, words)
    # A mark of several words ("de la") is learned on its last; the language joins them again.
    ends = {end: i + 1 for i, (_, end) in enumerate(spans)}
    marks = [mark for mark in sentence.marks if mark.end in ends]
    mentions = {mark.referents[-1]: ends[mark.end] for mark in reversed(marks) if mark.kind}
    openers = {mark.referents[-1]: mark for mark in reversed(marks)}
    targets = []
    for mark in marks:
        index = ends[mark.end]
        word = language.plain(words[index - 1]).lower()
        several = spans[index - 1][0] > mark.start
        for place, who in enumerate(mark.referents):
            other = "f" if genders[who] == "m" else "m"
            form = language.plain(mark.form(genders | {who: other})).lower()
            form = noise.counterpart(word, noise.last_word(form) if several else form, other)
            if mark.kind == "name":
                form = word
            present = "mf" if len(mark.forms) == 1 else genders[who]
            if who == UNSURE:
                labels = [label(role, gender) for role in ROLES for gender in present]
                if len(mark.forms) == 1:
                    targets.append(Target(index, place, list(range(LABELS)), None, None))
                else:
                    targets.append(Target(index, place, labels, (word, form), None))
            elif form != word or mark.kind:
                role = role_of(who)
                role = "fixed_person" if role == "person" and who in sentence.fixed else role
                labels = [label(role, gender) for gender in present]
                # In joined sentences, only someone who has a noun and modifiers is surely new.
                known = len(who) == 1 or (who in mentions and not openers[who].kind)
                mention = mentions.get(who, 0) if known else None
                targets.append(Target(index, place, labels, (word, form), mention))
    return Example(words, splitting.split(sentence.source), targets)


def learn_scripts(examples: Iterable[Example]) -> list[Script]:
    """Explains each respelling by its most widely useful script, and keeps those that recur."""
    pairs = Counter(
        target.respelling
        for example in examples
        for target in example.targets or ()
        if target.respelling and target.respelling[0] != target.respelling[1]
    )
    options = {pair: scripts.derive(*pair) for pair in pairs}
    reach = Counter(script for each in options.values() for script in each)
    uses: Counter[Script] = Counter()
    for pair, count in pairs.items():
        uses[max(options[pair], key=reach.__getitem__)] += count
    return [script for script, count in uses.most_common(800) if count > 1]


class ScriptClasses:
    """Finds every class that gives a word the right spelling."""

    def __init__(self, inventory: list[Script]) -> None:
        self._inventory = list(enumerate(inventory, scripts.FIRST_SCRIPT))
        self.of = cache(self._find)

    def _find(self, word: str, form: str) -> list[int]:
        if word == form:
            return [scripts.KEEP]
        found = [i for i, script in self._inventory if scripts.apply(word, script) == form]
        return found or [scripts.UNKNOWN]
