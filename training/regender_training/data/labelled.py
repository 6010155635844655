"""Reads the model-written sentences, and joins model-made labels to their public sentences."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from regender.languages.lists import english_genders
from regender.text import words
from regender_client.errors import InputError
from regender_training.data import notation
from regender_training.data.corpora import Corpora, Sentence
from regender_training.marked import Marked


def written(folder: Path) -> Iterator[Marked]:
    for path in sorted(folder.glob("*.txt")):
        yield from read_written(path)


def read_written(path: Path) -> Iterator[Marked]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8") from error
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.startswith("#"):
            try:
                yield notation.parse_written(line)
            except ValueError as error:
                raise InputError(f"{path}, line {number}: {error}") from error


def labelled(folder: Path, corpora: Corpora) -> Iterator[Marked]:
    sentences: dict[str, list[Sentence]] = {}
    for sentence in corpora.everything():
        sentences.setdefault(notation.key(sentence.text), []).append(sentence)
    for path in sorted(folder.glob("*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines():
            key, labels, notes, *_ = [*line.split("\t"), "", ""]
            versions = [
                notation.parse_labels(s.text, s.source, labels, notes)
                for s in sentences.get(key, [])
            ]
            if versions:
                yield _best_source(versions)


def _best_source(versions: list[Marked]) -> Marked:
    """A sentence may have several English originals. Takes one that bears out the notes."""
    for version in versions:
        stated = english_genders(words.split(version.source))
        if version.source and stated >= set(version.fixed.values()):
            return version
    return replace(versions[0], source="", fixed={}, needs_source=False)
