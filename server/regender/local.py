"""Rewrites in the calling process, with no server."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Self, TypeVar, Unpack

from regender.admission import BATCH_TOKENS, Limits
from regender.chunks import eager_chunks
from regender.cpus import usable_cpus
from regender.engine import EngineSettings
from regender.lazy import Lazy
from regender.pipeline import Pipeline, Proposals, Work
from regender.tagger.folder import find_models
from regender.tier.model import TaggerModel
from regender.tier.optional import OptionalModels
from regender.tier.packing import OPTIONAL_BATCH_TOKENS, pack
from regender_client import Info, Item, RegenderError, Result, Variants
from regender_client.types import Options, as_items

Answer = TypeVar("Answer")
_Running = list[tuple[list[int], Future[list[bytes]]]]  # Batches of one model's rows.


class Rewriter:
    """Has the methods of `regender_client.Client`. A model is loaded when it is first needed."""

    def __init__(
        self,
        models: Iterable[str | Path] = (),
        *,
        threads: int | None = None,
        limits: Limits | None = None,
        engines: EngineSettings | None = None,
    ) -> None:
        engines, threads = engines or EngineSettings.from_environment(), threads or usable_cpus()
        self._pipeline = Pipeline(
            find_models(tuple(map(Path, models))), limits or Limits(), engines
        )
        self._pool = ThreadPoolExecutor(threads, "model")
        folders = {folder.name: folder for folder in self._pipeline.models.values()}
        self._taggers: Lazy[str, TaggerModel] = Lazy(lambda name: TaggerModel(folders[name]))
        self._optional = OptionalModels(engines, threads)

    def rewrite(self, text: str | Item, **options: Unpack[Options]) -> Result:
        (result,) = self.batch([text], **options)
        if result.error:
            raise result.error
        return result

    def batch(self, texts: Iterable[str | Item], **options: Unpack[Options]) -> list[Result]:
        work = self._pipeline.prepare(list(as_items(texts, options)))
        return self._pipeline.results(work, self._finish(work, self._start(work)))

    def stream(self, texts: Iterable[str | Item], **options: Unpack[Options]) -> Iterator[Result]:
        return self._overlapped(as_items(texts, options), True, self._pipeline.results)

    def variants(self, text: str | Item, **options: Unpack[Options]) -> Variants:
        (found,) = self.batch_variants([text], **options)
        if isinstance(found, RegenderError):
            raise found
        return found

    def batch_variants(
        self, texts: Iterable[str | Item], **options: Unpack[Options]
    ) -> list[Variants | RegenderError]:
        work = self._pipeline.prepare(list(as_items(texts, options)), needs_target=False)
        return self._pipeline.variants(work, self._finish(work, self._start(work)))

    def stream_variants(self, items: Iterable[Item]) -> Iterator[Variants | RegenderError]:
        return self._overlapped(items, False, self._pipeline.variants)

    def info(self) -> Info:
        return self._pipeline.info("embedded")

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._optional.close()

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
        started: deque[tuple[Work, dict[str, _Running]]] = deque()
        for chunk, more in eager_chunks(items):
            work = self._pipeline.prepare(chunk, needs_target)
            started.append((work, self._start(work)))
            while len(started) > more:
                work, running = started.popleft()
                yield from finish(work, self._finish(work, running))

    def _start(self, work: Work) -> dict[str, _Running]:
        return {
            model: _submit(self._run_tagger, model, rows, BATCH_TOKENS)
            for model, rows in work.windows.items()
        }

    def _run_tagger(self, model: str, rows: list[bytes]) -> Future[list[bytes]]:
        return self._pool.submit(self._taggers[model].run, rows)

    def _finish(self, work: Work, running: dict[str, _Running]) -> Proposals:
        for model in work.questions:
            self._pipeline.consult(work, model, partial(self._ask, model))
        return {model: _collect(batches) for model, batches in running.items()}

    def _ask(self, model: str, rows: list[bytes]) -> list[bytes]:
        self._optional.load(model)  # Even an empty text shows that it is missing.
        return _collect(_submit(self._optional.submit, model, rows, OPTIONAL_BATCH_TOKENS))


def _submit(
    submit: Callable[[str, list[bytes]], Future[list[bytes]]],
    model: str,
    rows: list[bytes],
    budget: int,
) -> _Running:
    return [(batch, submit(model, [rows[i] for i in batch])) for batch in pack(model, rows, budget)]


def _collect(running: _Running) -> list[bytes]:
    answers: dict[int, bytes] = {}
    try:
        for batch, future in running:
            answers.update(zip(batch, future.result(), strict=True))
    finally:
        for _, future in running:
            future.cancel()
    return [answers[i] for i in range(len(answers))]
