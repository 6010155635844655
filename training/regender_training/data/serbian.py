"""Serbian word classes and silver labels, from tagged corpora and the lexicon."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from regender.languages.serbian import latin
from regender.text import words as splitting
from regender_training.data.corpora import Corpora
from regender_training.data.declension import decline, feminine_modifier
from regender_training.data.grammar import Forms, Grammar, read_lexicon
from regender_training.marked import UNSURE, Mark, Marked

Tagged = list[tuple[str, str, str]]  # Each word, its lemma and its MULTEXT-East tag.

_LINKS = dict.fromkeys(("sam", "nisam", "jesam", "bih"), "I")
_LINKS |= dict.fromkeys(("si", "nisi", "jesi"), "U")
_PRONOUNS = {("on", "ona"), ("oni", "one"), ("ga", "je"), ("mu", "joj"), ("njega", "nju")}
_INFLECTED = re.compile(r"\w+(?:[aeiu]o|l[aei]|[nt][aei]?|og|om|oj|im)|n?j[eiou]\w*|sv[ie]|koj\w+")
_AGENT = re.compile(r".*(ik|ac|ar|er|or|ač|telj|ant|ent|ist|ista|anin|og|ica|ka|inja|at|an|ak)")
_GENDERED_TAG = re.compile(r"Vmp-[sp][mf]|Vap-[sp][mf]|A..[mf]|P..[mf]|Ps3|Ml.[mf]|Np")


def _participle(word: str, lemma: str) -> str | None:
    """Returns the feminine of a masculine past participle."""
    if word.endswith("ao") and lemma.endswith(("ći", "sti")):
        whole = word.endswith(("pao", "krao"))
        return word[:-1] + "la" if whole else (word[:-2] + "la").replace("stla", "sla")
    if word.endswith("io") and lemma.endswith("eti"):
        return lemma[:-2] + "la"
    return word[:-1] + "la" if word[:-1] == lemma[:-2] or word.endswith("eo") else None


class SerbianGrammar(Grammar):
    def __init__(self, lexicons: Path, corpora: Corpora) -> None:
        self._tagged: list[Tagged] = [
            # COMtext has five columns, with the tag in the fourth.
            [(t[1], t[2].lower(), t[3 if len(t) == 5 else 4]) for t in tokens]
            for tokens in corpora.tagged("tagged/*.conllu.gz")
        ]
        self._tagged += [
            [(t[1], t[3].lower(), t[5]) for t in tokens if len(t) > 5]
            for tokens in corpora.tagged("tagged/*.conllup.gz")
        ]
        tags: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for word, lemma, tag in (token for sentence in self._tagged for token in sentence):
            tags[word.lower()][lemma, tag] += 1
        readings = [(word, *reading) for word, each in tags.items() for reading in each]

        people = read_lexicon(lexicons / "sr-people.txt")
        self._paradigms = {row[0]: decline(row) for row in reversed(people)}
        cells: dict[str, list[Forms]] = defaultdict(list)
        for row in people:
            irregular = row[0][:3] != row[4][:3]
            for cell, forms in decline(row).items():
                cells[cell] += [forms] * (4 if irregular else 1)
        self.nouns = [
            cells[cell] for cell in ("sn", "sg", "sd", "sa", "sv", "si", "pn", "pg", "pd", "pa")
        ]
        self._persons = {w for each in cells.values() for forms in each for w in forms}
        self._persons |= {lemma for _, lemma, tag in readings if tag == "Ncmsay"}

        self._participles = {
            word: form
            for word, lemma, tag in readings
            if tag == "Vmp-sm" and word.isalpha() and (form := _participle(word, lemma))
        } | self._attested_participles(corpora)
        participles: list[Forms] = sorted(self._participles.items())
        adjectives: list[Forms] = [
            tuple(row) for row in read_lexicon(lexicons / "sr-adjectives.txt")
        ]
        self._adjectives = {forms[0]: forms[1] for forms in adjectives}
        plurals: list[list[Forms]] = [
            [(f[:-1] + "i", f[:-1] + "e") for _, f in each] for each in (participles, adjectives)
        ]
        # "Bio" carries the predicates around it, and "sam" and "rad" have uses of their own.
        self.modifiers = [
            [
                forms
                for forms in each
                if forms[1][:-1] not in ("bil", "sam", "rad", "postal", "ostal")
            ]
            for each in (participles, adjectives, *plurals)
        ]
        alike: dict[str, list[Forms]] = defaultdict(list)
        for word, each in tags.items():
            lemma, tag = next(iter(each))
            thing = (
                tag.startswith("Nc") and lemma not in self._persons and not _AGENT.fullmatch(lemma)
            )
            if (
                len(each) == 1
                and word.isalpha()
                and (thing or tag.startswith(("Agp", "App", "Vmp")))
            ):
                alike[tag] += [(word,)] if lemma not in ("biti", "čovek", "čovjek") else []
        self.unmarked = list(alike.values())

    def _attested_participles(self, corpora: Corpora) -> dict[str, str]:
        """Finds participles whose feminine and plural both occur, in one spelling only."""
        texts = [row["text"] for row in corpora.rows("fiction.train")]
        texts += [sentence.text for sentence in corpora.translations()]
        seen = set(re.findall(r"\w+", latin(" ".join(texts)).lower()))
        found = {}
        for word in seen:
            if len(word) > 4 and word.endswith(("ao", "eo", "io", "uo")):
                stems = {word[:-1], word[:-2] + {"a": "", "i": "je"}.get(word[-2], word[-2])}
                stems = {stem for stem in stems if stem + "la" in seen}
                if len(stems) == 1 and (stem := stems.pop()) + "li" in seen:
                    found[word] = stem + "la"
        return found

    def normalise(self, text: str) -> str:
        return latin(text)

    def is_pair(self, masculine: str, feminine: str) -> bool:
        listed = feminine in (self._participles.get(masculine), self._adjectives.get(masculine))
        regular = masculine[-2:] in ("ao", "eo", "io", "uo") and feminine == masculine[:-1] + "la"
        plural = masculine.endswith("li") and feminine == masculine[:-1] + "e"
        return listed or regular or plural or (masculine, feminine) in _PRONOUNS

    def is_predicate(self, word: str) -> bool:
        return word in self._adjectives or word[-2:] in ("ao", "eo", "io", "uo")

    def may_mark(self, word: str) -> bool:
        listed = (
            word in self._persons or word in self._adjectives or word in ("ga", "mu", "moj", "tvoj")
        )
        possible = listed or _INFLECTED.fullmatch(word) or word.startswith(("on", "moj", "tvoj"))
        return bool(possible) and word not in _LINKS

    def subject(self, words: list[str]) -> str | None:
        found = {_LINKS[word] for word in words if word in _LINKS}
        return found.pop() if len(found) == 1 else None

    def silver(self) -> Iterator[Marked]:
        for sentence in self._tagged:
            if 3 < len(sentence) <= 22 and all(len(splitting.split(t[0])) == 1 for t in sentence):
                marked = self._label(sentence)
                if marked.referents not in ([UNSURE], []) or not marked.marks:
                    yield marked

    def _label(self, sentence: Tagged) -> Marked:
        """Labels what the tags and the lexicon agree on, and leaves other gendered words open."""
        found: dict[int, tuple[Forms, str, str] | None] = {}
        has_link = any(re.match("Va.[12]", tag) for *_, tag in sentence)
        quoted = any(word in '"„“”«»' for word, *_ in sentence)
        for i, (word, lemma, tag) in enumerate(sentence):
            word = word.lower()
            near = [
                t[0].lower() for t in sentence[max(0, i - 1) : i + 2] if re.match("Va.[12]s", t[2])
            ]
            if tag in ("Vmp-sm", "Vap-sm") and (who := self.subject(near)) and not quoted:
                if form := _participle(word, lemma):
                    found[i] = ((word, form), who, "")
            elif tag.startswith("Nc"):
                cell = tag[3:5].replace("l", "d")
                forms = self._paradigms.get(lemma, {}).get(cell, ())
                first = i
                while first and re.match(f"(A..|P[^p].|Ml.){tag[2:5]}", sentence[first - 1][2]):
                    first -= 1
                phrase = [t[0].lower() for t in sentence[first:i]]
                modifiers = [feminine_modifier(each, cell) for each in phrase]
                if any(each.startswith(("njeg", "njen", "njez")) for each in phrase):
                    found[i] = ((word,), UNSURE, "")
                elif lemma not in self._persons and not _AGENT.fullmatch(lemma):
                    found |= dict.fromkeys(range(first, i + 1))
                elif forms[:1] == (word,) and all(modifiers) and not has_link and cell[1] != "v":
                    # Who is who is not known, so only a sentence's first person is labelled.
                    who = (
                        UNSURE if any(x and x[1] == "A" for x in found.values()) or quoted else "A"
                    )
                    found[i] = (forms, who, "mention" if who == "A" else "")
                    for j, (old, new) in enumerate(zip(phrase, modifiers, strict=True), first):
                        found[j] = ((old, new), who, "") if new and new != old else None
                else:
                    found[i] = ((word,), UNSURE, "")
        text, marks = "", []
        for i, (word, _, tag) in enumerate(sentence):
            text += " " if i and word not in ".,!?:;)" else ""
            label = found.get(i, ((word,), UNSURE, "") if _GENDERED_TAG.match(tag) else None)
            if label:
                cased = (word, *(f.capitalize() if word.istitle() else f for f in label[0][1:]))
                marks.append(Mark(len(text), len(text) + len(word), cased, (label[1],), label[2]))
            text += word
        return Marked(text, tuple(marks))
