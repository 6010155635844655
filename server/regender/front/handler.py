"""Answers items, apart from any transport. Short calls have a lane of their own."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from prometheus_client import Histogram

from regender.engines import ENGINES, TAGGER
from regender.front import metrics
from regender.front.batcher import Batcher
from regender.front.consultant import Consultant
from regender.front.health import Monitor
from regender.front.settings import Settings
from regender.pipeline import Pipeline, Proposals, Work
from regender.tier.base import Tier
from regender_client import InputError, Item, OverloadedError, RegenderError, Result, Variants

Answer = TypeVar("Answer")

QUEUE_FULL = "the server's queue is full: try again, or use a stream"
_QUICK_COST = 500
_ITEM_COST = 8  # What even an empty item counts for, in code points.


class _Lane:
    def __init__(self, name: str, batcher: Batcher, thread: ThreadPoolExecutor | None) -> None:
        self.batcher = batcher
        self.admitted = 0  # The cost of all that is not yet answered.
        self.unary = 0  # The part of it that is not from streams.
        self._thread = thread
        metrics.QUEUE.labels(name).set_function(lambda: self.admitted)

    async def compute(
        self, stage: Histogram, step: Callable[..., Answer], *arguments: Any
    ) -> Answer:
        """Long work leaves the event loop, so that short calls are not held up."""

        def timed() -> Answer:
            started = time.perf_counter()
            answer = step(*arguments)
            stage.observe(time.perf_counter() - started)
            return answer

        if self._thread:
            return await asyncio.get_running_loop().run_in_executor(self._thread, timed)
        return timed()


class Handler:
    def __init__(
        self, pipeline: Pipeline, tier: Tier, monitor: Monitor, settings: Settings
    ) -> None:
        self.info = pipeline.info(tier.name)
        self._pipeline = pipeline
        self._monitor = monitor
        self._max_queue = settings.max_queue
        self._quick, self._bulk = (
            _Lane(name, Batcher(tier, settings.batch_tokens, monitor.suspect), thread)
            for name, thread in (("quick", None), ("bulk", ThreadPoolExecutor(1, "text")))
        )
        # A slow engine fills a lane of its own, and not the tagger's.
        self._slow = {
            engine: _Lane(engine, self._bulk.batcher, ThreadPoolExecutor(1, "text"))
            for engine in ENGINES
            if engine != TAGGER
        }
        self._consultant = Consultant(pipeline, tier)

    def check_count(self, count: int) -> None:
        if count > self.info.max_items:
            message = f"the message has {count:,} items, past the limit of {self.info.max_items:,}"
            raise InputError(message, "TOO_MANY_ITEMS")

    def is_full_for(self, size: int) -> bool:
        """Judges a short call by its bytes, which are about as many as its cost, or more."""
        share = min(size, self._max_queue // 2)
        return size <= _QUICK_COST and self._quick.unary + share > self._max_queue

    async def rewrite(self, items: Sequence[Item], stream: Hashable = None) -> list[Result]:
        """A stream is never refused for load: it is read only as fast as it is answered."""
        return await self._answer(items, stream, True, self._results)

    async def variants(self, items: Sequence[Item]) -> list[Variants | RegenderError]:
        """Each text may come back many times over, so they share one limit."""
        limit = self.info.max_text_length
        length = sum(len(item.text) for item in items if len(item.text) <= limit)
        if length > limit:
            message = f"the texts have {length:,} code points in all; the limit is {limit:,}"
            raise InputError(message, "TEXT_TOO_LONG")
        return await self._answer(items, None, False, self._pipeline.variants)

    async def _answer(
        self,
        items: Sequence[Item],
        stream: Hashable,
        needs_target: bool,
        finish: Callable[[Work, Proposals], Answer],
    ) -> Answer:
        self._monitor.check()
        cost = sum(map(self._cost, items))
        lane = self._quick if cost <= _QUICK_COST else self._bulk
        engines = (item.engine.partition(":")[0] for item in items if item.engine)
        lane = next(filter(None, map(self._slow.get, engines)), lane)
        # One long text never fills a lane.
        unary = 0 if stream else min(cost, self._max_queue // 2)
        if unary and lane.unary + unary > self._max_queue:
            raise OverloadedError(QUEUE_FULL)
        lane.admitted += cost
        lane.unary += unary
        try:
            work = await lane.compute(metrics.PREPARE, self._pipeline.prepare, items, needs_target)
            caller = stream or id(work)
            proposals = {
                model: await lane.batcher.run(model, windows, caller)
                for model, windows in work.windows.items()
            }
            for model in work.questions:
                await self._consultant.consult(work, model, caller)
            return await lane.compute(metrics.FINISH, finish, work, proposals)
        finally:
            lane.admitted -= cost
            lane.unary -= unary

    def _cost(self, item: Item) -> int:
        length = len(item.text) + len(item.source or "") + len(item.context or "")
        length += sum(len(key) + _ITEM_COST for key in item.referents or ())
        return _ITEM_COST + min(length, self.info.max_text_length)

    def _results(self, work: Work, proposals: Proposals) -> list[Result]:
        results = self._pipeline.results(work, proposals)
        langs = (getattr(job, "lang", "none") for job in work.jobs)
        for labels, count in Counter(zip(langs, (r.status for r in results), strict=True)).items():
            metrics.ITEMS.labels(*labels).inc(count)
        return results
