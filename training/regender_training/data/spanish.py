"""Spanish word classes and silver labels, from two lexicons and the English source."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from regender.languages.lists import english_genders
from regender.text import words as splitting
from regender_training.data.corpora import Corpora, Sentence
from regender_training.data.grammar import Forms, Grammar, read_lexicon
from regender_training.data.pairs import english_person
from regender_training.marked import UNSURE, Mark, Marked

_ARTICLES = [
    tuple(pair.split("/"))
    for pair in "el/la un/una este/esta ese/esa aquel/aquella nuestro/nuestra otro/otra los/las "
    "unos/unas estos/estas esos/esas muchos/muchas nuestros/nuestras algunos/algunas".split()
]
_PRONOUNS = [
    tuple(pair.split("/"))
    for pair in "él/ella ellos/ellas lo/la nosotros/nosotras vosotros/vosotras uno/una buen/buena "
    "mal/mala primer/primera algún/alguna ningún/ninguna éste/ésta todos/todas ambos/ambas "
    "mío/mía tuyo/tuya suyo/suya mismo/misma primero/primera segundo/segunda ninguno/ninguna "
    "cuántos/cuántas algunos/algunas".split()
]
_LINKS = dict.fromkeys("soy estoy estuve fui estaré seré quedé".split(), "I")
_LINKS |= dict.fromkeys("eres estás estuviste fuiste eras estabas pareces sos seas".split(), "U")
_DEGREES = {"muy", "tan", "demasiado", "bastante", "más", "realmente", "completamente", "siempre"}
_HAVE = set("he has ha hemos han había habías habían habría hubiera haya haber".split())
_CLITIC = re.compile(
    r"\w+(?:r|ndo|me|te|se|nos)l[oa]s?|\w*[áéí]\w+l[oa]s?|(?:haz|pon|di|ten)l[oa]s?"
)
_PARTICIPLE = re.compile(r"\w{2,}[aií]d[oa]s?")
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


def plural(word: str) -> str:
    if word[-1] in "aeiouáéó":
        return word + "s"
    if word[-1] == "z":
        return word[:-1] + "ces"
    return (word[:-2] + word[-2:].translate(_UNSTRESSED) if word[-1] in "ns" else word) + "es"


def _both_numbers(entries: Sequence[Forms]) -> list[list[Forms]]:
    # Words such as "joven" gain an accent in the plural.
    regular = [each for each in entries if not each[0].endswith("en")]
    return [list(entries), [tuple(map(plural, each)) for each in regular]]


class SpanishGrammar(Grammar):
    def __init__(self, lexicons: Path, corpora: Corpora) -> None:
        self._corpora = corpora
        counts = Counter(w for s in corpora.everything() for w in re.findall(r"\w+", s.text))
        people = read_lexicon(lexicons / "es-people.txt")
        adjectives: list[Forms] = [
            tuple(row) for row in read_lexicon(lexicons / "es-adjectives.txt")
        ]
        nouns = self._dictionary("noms")
        all_adjectives: list[Forms] = [
            f for f in self._dictionary("adjectius").get("A", []) if len(f) == 2
        ]
        all_adjectives += adjectives
        singles = {gender: {f[0] for f in nouns[gender] if len(f) == 1} for gender in "MF"}
        doubtful = singles["M"] | singles["F"]

        clear = [(m, f) if m != f else (m,) for m, f, *flag in people if not flag]
        irregular = [f for f in clear if len(f) == 2 and f[0][:-1] != f[1][: len(f[0]) - 1]]
        agents = re.compile(r".*(dor|tor|ero|ario|logo|grafo|ista|ante|ente|ata|ita|eta)")
        rare = [f for f in nouns["MF"] if agents.fullmatch(f[0]) and not doubtful & set(f)]
        rare = [f for f in rare if len(f) == 2 or counts[f[0]] or f[0].endswith("ista")]
        self.nouns = _both_numbers(clear * 4 + irregular * 12 + rare)
        used = [f for f in all_adjectives if counts[f[0]] + counts[f[1]] and f[0][-2:] != "do"]
        self.modifiers = _both_numbers(adjectives * 2 + [f for f in used if len(f[0]) > 6])

        persons = [tuple(row[:2]) for row in people] + nouns["MF"]
        self._persons = {w for each in _both_numbers(persons) for forms in each for w in forms}
        self._adjectives = {w: f for each in _both_numbers(all_adjectives) for f in each for w in f}
        self._clear = {w: f for each in _both_numbers(clear) for f in each for w in f}
        verbs = {line.split("=")[0] for line in corpora.lines("lexicon/verbs*")}
        others = {line.split(" ")[0] for line in corpora.lines("lexicon/resta*")}
        taken = self._persons | self._adjectives.keys() | verbs | others
        taken |= {word for forms in _PRONOUNS for word in forms}
        self._things: set[str] = set()
        self.unmarked = [[(f[i],) for f in adjectives if f[i] not in doubtful] for i in (0, 1)]
        for gender, other in ("MF", "FM"):
            things = sorted(w for w in singles[gender] - singles[other] - taken if counts[w])
            self._things |= {*things, *map(plural, things)}
            # A noun that is also a verb form ("trabajo") cannot be swapped blindly.
            safe = [
                w for w in things if not any(w[:-1] + end in verbs for end in ("ar", "er", "ir"))
            ]
            self.unmarked += _both_numbers([(w,) for w in safe if len(w) > 4 and w[-1] != "s"])
        self._pairs = {f for each in _both_numbers(persons) for f in each} | {
            *_ARTICLES,
            *_PRONOUNS,
        }
        self._small = {w for forms in _ARTICLES + _PRONOUNS for w in forms} | {"del", "al"}

    def _dictionary(self, name: str) -> dict[str, list[Forms]]:
        entries: dict[str, list[Forms]] = {}
        for line in self._corpora.lines(f"lexicon/{name}-fdic*"):
            if entry := re.match(r"([a-záéíóúñü]{3,}(?: [a-záéíóúñü]+)?)=categories: (\w+);", line):
                entries.setdefault(entry[2], []).append(tuple(entry[1].split()))
        return entries

    def repair(self, sentence: Marked) -> Marked:
        marks = []
        for mark in sentence.marks:
            before = re.search(r"\b(de|a) $", sentence.text[: mark.start], re.IGNORECASE)
            if before and mark.forms == ("el", "la"):
                forms = (before[1] + "l", before[0] + "la")
                mark = replace(mark, start=before.start(), forms=forms)
            marks.append(mark)
        return replace(sentence, marks=tuple(marks))

    def is_pair(self, masculine: str, feminine: str) -> bool:
        pair = (masculine, feminine)
        regular = re.sub(r"o(s?)$", r"a\1", masculine) == feminine
        inflects = _PARTICIPLE.fullmatch(masculine) or _CLITIC.fullmatch(masculine)
        return (
            pair in self._pairs
            or self._adjectives.get(masculine) == pair
            or bool(regular and inflects)
        )

    def is_predicate(self, word: str) -> bool:
        return word[-1] != "s" and word in self._adjectives and word not in self._persons

    def may_mark(self, word: str) -> bool:
        listed = word in self._persons or word in self._adjectives or word in self._small
        return listed or bool(_CLITIC.fullmatch(word) or _PARTICIPLE.fullmatch(word))

    def subject(self, words: list[str]) -> str | None:
        found = {_LINKS[word] for word in words if word in _LINKS}
        return found.pop() if len(found) == 1 else None

    def silver(self) -> Iterator[Marked]:
        for number, sentence in enumerate(self._corpora.translations()):
            marked = self._label(sentence) if sentence.source else None
            if marked and (marked.marks or number % 6 == 0):
                yield marked

    def _label(self, sentence: Sentence) -> Marked | None:
        """Gives up unless a rule accounts for every word that may mark someone."""
        written = splitting.split(sentence.text)
        words = [word.lower() for word in written]
        found: dict[int, tuple[Forms, str, str] | None] = {}
        for i, word in enumerate(words):
            before = words[i - 1] if i else ""
            link = words[i - 2] if i > 1 and before in _DEGREES else before
            article = next((pair for pair in _ARTICLES if before in pair), None)
            forms = self._clear.get(word, ())
            if word in self._things:
                found |= {i: None} | ({i - 1: None} if before in self._small else {})
            elif (before in _HAVE and word[-1] == "o") or (
                before in self._things and word not in self._persons and word not in self._small
            ):
                found[i] = None
            elif link in _LINKS and self.is_predicate(word):
                if english_person(sentence.source) == _LINKS[link]:
                    found[i] = (self._adjectives[word], _LINKS[link], "")
            elif article and len(forms) == 2 and article.index(before) == forms.index(word):
                alone = not any(found.values()) and english_person(sentence.source) == UNSURE
                if (
                    alone
                    and not self.subject(words)
                    and not {"es", "era", "fue", "como"} & {*words}
                ):
                    found |= {i - 1: (article, "A", ""), i: (forms, "A", "mention")}
        if any(self.may_mark(word) and i not in found for i, word in enumerate(words)):
            return None
        if not any(found.values()) and english_genders(splitting.split(sentence.source)):
            return None
        spans = splitting.locate(sentence.text, written)
        marks = []
        for i, label in sorted(found.items()):
            if label:
                forms = tuple(f.capitalize() if written[i].istitle() else f for f in label[0])
                marks.append(Mark(*spans[i], forms, (label[1],), label[2]))
        return Marked(sentence.text, tuple(marks))
