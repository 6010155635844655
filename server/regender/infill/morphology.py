"""Tags words with Stanza or Classla."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import torch

from regender.extras import needing
from regender.infill.sentences import Sentence
from regender.tier.cores import one_core
from regender_client import RegenderError

Tag = tuple[str, dict[str, str]]  # The part of speech, and the features.

_BATCH_WORDS = 2000
# We split the words ourselves, so that their offsets and their scripts stay known.
_OPTIONS = {"processors": "tokenize,pos", "tokenize_pretokenized": True, "use_gpu": False}


def _stanza(lang: str, folder: Path | None) -> Any:
    import stanza

    if folder:
        return stanza.Pipeline(lang, str(folder), download_method=None, **_OPTIONS)
    return stanza.Pipeline(lang, download_method="reuse_resources", **_OPTIONS)


def _classla(lang: str, folder: Path | None) -> Any:
    import classla

    if not folder:
        folder = Path(classla.resources.common.DEFAULT_MODEL_DIR)
        if not all(any(folder.glob(f"{lang}/{part}/*.pt")) for part in ("pos", "pretrain")):
            classla.download(lang, str(folder), processors=_OPTIONS["processors"])
    return classla.Pipeline(lang, str(folder), **_OPTIONS)


_LOADERS: dict[str, Callable[[str, Path | None], Any]] = {"stanza": _stanza, "classla": _classla}


class Morphology:
    def __init__(self, library: str, lang: str, folder: Path | None) -> None:
        logging.getLogger(library).disabled = True  # Its messages may quote a text.
        with needing("engines", "the infill engine"):
            __import__(library)
        try:
            self._pipeline = _LOADERS[library](lang, folder)
            pretrain = self._pipeline.processors["pos"].pretrain
        except Exception as error:
            model = f"in {folder}" if folder else "from its official download"
            raise RegenderError(
                f"cannot load {library}'s tagger for {lang} {model} ({type(error).__name__}): set "
                f"REGENDER_{library.upper()}_DIR to a folder of its official models, or to one "
                f"made by `regender train {library}`",
                "MODEL_MISSING",
            ) from None
        self._vocabulary = pretrain.vocab if pretrain else ()
        self._lock = threading.Lock()

    def knows(self, word: str) -> bool:
        """Does the tagger have a vector for this lower-case word?"""
        return word in self._vocabulary

    def tags(self, sentences: Iterable[list[str]]) -> Iterator[list[Tag]]:
        for batch in _batches(sentences):
            with self._lock, one_core(), torch.no_grad():
                document = self._pipeline(batch)
            for sentence in document.sentences:
                yield [(word.upos, _features(word.feats)) for word in sentence.words]

    def tag(self, sentences: list[Sentence]) -> None:
        found = self.tags([word.text for word in sentence] for sentence in sentences)
        for sentence, tags in zip(sentences, found, strict=True):
            for word, tag in zip(sentence, tags, strict=True):
                word.upos, word.feats = tag


def _batches(sentences: Iterable[list[str]]) -> Iterator[list[list[str]]]:
    batch, size = [], 0
    for sentence in sentences:
        batch.append(sentence)
        size += len(sentence)
        if size >= _BATCH_WORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _features(feats: str | None) -> dict[str, str]:
    pairs = (each.partition("=") for each in (feats or "").split("|"))
    return {name: value for name, _, value in pairs if value}
