"""Reads the training files and deals out each epoch's sentences."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path
from random import Random
from zlib import crc32

from regender.jsonl import read_rows
from regender.languages import LANGUAGES
from regender.languages.lists import english_genders
from regender.text import words
from regender_client.errors import InputError
from regender_training.data.labelled import read_written
from regender_training.marked import Marked
from regender_training.noise import NOISE
from regender_training.noise.base import join
from regender_training.tagger.config import DEFAULTS, Config
from regender_training.tagger.sure import self_labelled
from regender_training.targets import from_targets

Reading = tuple[Marked, dict[str, str]]  # A sentence and the gender of each referent.


class Corpus:
    def __init__(self, config: Config, folder: Path) -> None:
        self._config = config
        self._folder = folder
        self.language = LANGUAGES[config.lang]
        self.noise = NOISE[config.lang]()
        self.reported = {
            self.outline(text)
            for name in config.reported
            if (folder / name).exists()
            for _, row in read_rows(folder / name)
            for text in row.values()
            if isinstance(text, str)
        }
        self.files: dict[str, list[Marked]] = {}
        self.held_out: list[Marked] = []
        teacher = config.of_teacher(0)
        for name in config.files | config.polish | teacher.files | teacher.polish:
            self.files[name] = []
            for sentence in self._sentences(name):
                # Versions of one sentence share their masculine text, so they stay together.
                key = (
                    sentence.family or sentence.render(dict.fromkeys(sentence.referents, "m")).text
                )
                held = crc32(key.encode()) % 1000 < config.held_out * 1000
                (self.held_out if held else self.files[name]).append(sentence)
            if not self.files[name]:
                raise InputError(f"{folder / name} has no rows to train on")

    def _sentences(self, name: str) -> Iterator[Marked]:
        path, base = _find(name, self._folder), self._config.base_folder()
        if not (base and name in self._config.self_labelled):
            return _read(path)
        labelled = self_labelled(path, base)
        return (each for each in labelled if self.outline(each.text) not in self.reported)

    def outline(self, text: str) -> str:
        """Ignores capitals, spaces and punctuation."""
        return "".join(filter(str.isalpha, self.language.plain(text))).lower()

    def read_as(self, config: Config) -> "Corpus":
        """Returns the same sentences, dealt out by a teacher's settings."""
        other = copy(self)
        other._config = config
        return other

    def unlabelled(self) -> Iterator[str]:
        if self._config.unlabelled:
            rows = read_rows(self._folder / self._config.unlabelled)
            yield from (str(row.get("text", "")) for _, row in rows)

    def epoch(self, number: int) -> Iterator[Reading]:
        """Yields the sentences of one epoch. Successive readings have opposite genders."""
        config = self._config
        rng = Random(f"{config.seed} {number}")
        for name, share in (config.files if number < config.epochs else config.polish).items():
            sentences = self.files[name]
            count = round(share * len(sentences))
            for turn in range(number * count, (number + 1) * count):
                lap, index = divmod(turn, len(sentences))
                sentence = self.noise.vary(sentences[index], rng)
                if rng.random() >= self._source_rate(sentence):
                    sentence = replace(sentence, source="", fixed={})
                if not sentence.source and rng.random() < config.join_rate:
                    for other in rng.choices(sentences, k=rng.choice([1, 1, 2, 3, 6])):
                        if not other.needs_source:
                            sentence = join(sentence, other, _gap(sentence.text))
                draw = Random(f"{index} {lap // 2}")
                genders = {who: "mf"[(draw.randrange(2) + lap) % 2] for who in sentence.referents}
                yield sentence, genders | dict(sentence.fixed)

    def _source_rate(self, sentence: Marked) -> float:
        """Most is learned from English that states a gender, which may be someone else's."""
        if sentence.needs_source:
            return 1
        telling = sentence.marks and english_genders(words.split(sentence.source))
        return self._config.source_rate * (3 if telling else 1)

    def held_out_readings(self) -> Iterator[Reading]:
        rng = Random(self._config.seed)
        for sentence in self.held_out:
            genders = {who: rng.choice("mf") for who in sentence.referents}
            yield sentence, genders | dict(sentence.fixed)


def _gap(text: str) -> str:
    return ". " if text[-1:].isalnum() else " "


def _find(name: str, folder: Path) -> Path:
    """The shipped configs also name files that lie beside them."""
    return DEFAULTS / name if (DEFAULTS / name).exists() else folder / name


def _read(path: Path) -> Iterator[Marked]:
    return read_written(path) if path.suffix == ".txt" else _read_rows(path)


def _read_rows(path: Path) -> Iterator[Marked]:
    for line, row in read_rows(path):
        try:
            yield Marked.from_row(row) if "marks" in row else from_targets(row)
        except KeyError as error:
            raise InputError(f"{path}, line {line}: the row lacks {error}") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{path}, line {line}: {error}") from error
