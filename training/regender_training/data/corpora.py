"""Reads the public corpora, leaving out every row that is reported on."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from regender.evaluation.cut import is_reported
from regender.jsonl import read_rows
from regender.languages import Language
from regender.text import words

Token = list[str]  # The columns of a CoNLL-U line.


@dataclass(frozen=True)
class Sentence:
    text: str
    source: str = ""
    twin: str = ""  # The same sentence in the feminine, where the corpus has it.


class Corpora:
    def __init__(self, folder: Path, language: Language, also_reported: list[str]) -> None:
        self.folder = folder
        self._language = language
        conversation = list(self.rows("conversation.dev"))
        texts = [text for row in conversation for text in row.values() if isinstance(text, str)]
        for row in self.rows("gate.dev"):
            texts += row["variants"].values() if is_reported(row["source"]) else []
        for row in self.rows("geneval.dev"):
            texts += [row["m"], row["f"]] if is_reported(row["source_m"]) else []
        self._reported = {self._outline(text) for text in texts + also_reported} - {""}

    def is_reported(self, *texts: str) -> bool:
        return any(self._outline(text) in self._reported for text in texts)

    def _outline(self, text: str) -> str:
        """Ignores capitals, punctuation and script."""
        return " ".join(self._language.plain(w).lower() for w in words.split(text) if w.isalpha())

    def rows(self, name: str) -> Iterator[dict[str, Any]]:
        """Yields nothing for a corpus that the language does not have."""
        path = self.folder / f"{name}.jsonl.gz"
        return (row for _, row in (read_rows(path) if path.exists() else ()))

    def lines(self, pattern: str) -> Iterator[str]:
        for path in sorted(self.folder.glob(pattern)):
            with gzip.open(path, "rt", encoding="utf-8") as lines:
                yield from (line.rstrip("\n") for line in lines)

    def tagged(self, pattern: str) -> Iterator[list[Token]]:
        tokens: list[Token] = []
        for line in self.lines(pattern):
            if line[:1].isdigit():
                tokens.append(line.split("\t"))
            elif tokens:
                yield tokens
                tokens = []

    def translations(self) -> Iterator[Sentence]:
        for name in ("tatoeba.train", "gest-mt.train"):
            yield from (Sentence(row["text"], row["source"]) for row in self.rows(name))

    def paired(self) -> Iterator[Sentence]:
        for row in self.rows("cocoa.train"):
            yield Sentence(row["m"], row["source"], row["f"])
        for row in self.rows("gate.dev"):
            if not is_reported(row["source"]):
                versions = sorted(row["variants"].items())
                yield Sentence(versions[-1][1], row["source"], versions[0][1])
        for row in self.rows("geneval.dev"):
            if not is_reported(row["source_m"]):
                yield Sentence(row["m"], row["source_m"], row["f"])

    def everything(self) -> Iterator[Sentence]:
        yield from self.paired()
        yield from self.translations()
        for row in self.rows("geneval-context.dev"):
            if not is_reported(row["source"]):
                yield Sentence(row["original"], row["source"].split("<sep>")[-1].strip())
        for line in self.lines("treebanks/*"):
            if line.startswith("# text = "):
                yield Sentence(line.removeprefix("# text = ").strip())
