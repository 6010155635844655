"""Rewrites in the calling process, with no server."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self, TypeVar, Unpack

from regender.admission import BATCH_TOKENS, Limits
from regender.chunks import eager_chunks
from regender.cpus import usable_cpus
from regender.pipeline import Pipeline, Proposals, Work
from regender.tagger.folder import find_models
from regender.tier.model import TaggerModel
from regender.tier.packing import pack
from regender_client import Info, Item, RegenderError, Result, Variants
from regender_client.types import Options, as_item, as_items

Answer = TypeVar("Answer")
_Running = list[tuple[str, list[int], Future[list[bytes]]]]


class Rewriter:
    """Has the methods of `regender_client.Client`. A model is loaded when it is first needed."""

    def __init__(
        self,
        models: Iterable[str | Path] = (),
        *,
        threads: int | None = None,
        limits: Limits | None = None,
    ) -> None:
        self._pipeline = Pipeline(find_models(tuple(map(Path, models))), limits or Limits())
        self._pool = ThreadPoolExecutor(threads or usable_cpus(), "model")
        self._models: dict[str, TaggerModel] = {}
        self._loading = threading.Lock()

    def rewrite(self, text: str | Item, **options: Unpack[Options]) -> Result:
        (result,) = self.batch([text], **options)
        if result.error:
            raise result.error
        return result

    def batch(self, texts: Iterable[str | Item], **options: Unpack[Options]) -> list[Result]:
        work = self._pipeline.prepare(list(as_items(texts, options)))
        return self._pipeline.results(work, _collect(work, self._start(work)))

    def stream(self, texts: Iterable[str | Item], **options: Unpack[Options]) -> Iterator[Result]:
        return self._overlapped(as_items(texts, options), True, self._pipeline.results)

    def variants(self, text: str | Item, **options: Unpack[Options]) -> Variants:
        work = self._pipeline.prepare([as_item(text, options)], needs_target=False)
        (found,) = self._pipeline.variants(work, _collect(work, self._start(work)))
        if isinstance(found, RegenderError):
            raise found
        return found

    def stream_variants(self, items: Iterable[Item]) -> Iterator[Variants | RegenderError]:
        return self._overlapped(items, False, self._pipeline.variants)

    def info(self) -> Info:
        return self._pipeline.info("embedded")

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _overlapped(
        self,
        items: Iterable[Item],
        needs_target: bool,
        finish: Callable[[Work, Proposals], Sequence[Answer]],
    ) -> Iterator[Answer]:
        """Starts the models on the next chunk before finishing this one, if it has arrived."""
        started: deque[tuple[Work, _Running]] = deque()
        for chunk, more in eager_chunks(items):
            work = self._pipeline.prepare(chunk, needs_target)
            started.append((work, self._start(work)))
            while len(started) > more:
                work, running = started.popleft()
                yield from finish(work, _collect(work, running))

    def _start(self, work: Work) -> _Running:
        running = []
        for lang, windows in work.windows.items():
            with self._loading:
                if lang not in self._models:
                    self._models[lang] = TaggerModel(self._pipeline.models[lang])
            for batch in pack(windows, BATCH_TOKENS):
                future = self._pool.submit(self._models[lang].run, [windows[i] for i in batch])
                running.append((lang, batch, future))
        return running


def _collect(work: Work, running: _Running) -> Proposals:
    proposals = {lang: [b""] * len(windows) for lang, windows in work.windows.items()}
    for lang, batch, future in running:
        for i, answer in zip(batch, future.result(), strict=True):
            proposals[lang][i] = answer
    return proposals
