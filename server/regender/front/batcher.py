"""Batches windows across callers, by a budget of tokens. Callers take turns."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Hashable

from regender.front import metrics
from regender.tier.base import Tier
from regender.tier.packing import MOST_WINDOWS, token_bytes
from regender_client import UnavailableError


class _Job:
    def __init__(self, model: str, windows: list[bytes]) -> None:
        self.model = model
        self.windows = windows
        self.token_bytes = token_bytes(model)
        # Windows of like length go together, to spare padding.
        self.unsent = sorted(range(len(windows)), key=lambda i: len(windows[i]))
        self.answers = [b""] * len(windows)
        self.missing = len(windows)
        self.queued: float | None = time.perf_counter()
        self.done: asyncio.Future[list[bytes]] = asyncio.get_running_loop().create_future()


_Batch = list[tuple[_Job, int]]


class Batcher:
    """Never waits for a batch to fill: a batch is what gathered while the tier was busy."""

    def __init__(self, tier: Tier, budget: int, on_failure: Callable[[str], None]) -> None:
        self._tier = tier
        self._budget = budget
        self._on_failure = on_failure
        self._queues: dict[Hashable, deque[_Job]] = {}
        self._running: dict[asyncio.Task[None], _Batch] = {}

    async def run(self, model: str, windows: list[bytes], caller: Hashable) -> list[bytes]:
        job = _Job(model, windows)
        queue = self._queues.setdefault(caller, deque())
        queue.append(job)
        self._dispatch()
        try:
            return await job.done
        except asyncio.CancelledError:
            if job in queue:  # Or the jobs of callers who have gone would pile up at a stuck tier.
                queue.remove(job)
                if not queue:
                    del self._queues[caller]
            for task, batch in self._running.items():
                if all(each.done.done() for each, _ in batch):
                    task.cancel()
            raise

    def _dispatch(self) -> None:
        while self._queues and len(self._running) < self._tier.calls:
            if batch := self._take():
                task = asyncio.create_task(self._send(batch))
                self._running[task] = batch
                task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        self._dispatch()

    def _take(self) -> _Batch:
        batch: _Batch = []
        room = self._budget
        for caller in list(self._queues):
            queue = self._queues[caller]
            if batch and queue[0].model != batch[0][0].model:
                continue
            while queue and (not batch or queue[0].model == batch[0][0].model):
                job = queue[0]
                while job.unsent and not job.done.done() and room > 0 and len(batch) < MOST_WINDOWS:
                    batch.append((job, job.unsent.pop()))
                    room -= len(job.windows[batch[-1][1]]) // job.token_bytes
                if job.unsent and not job.done.done():
                    break
                queue.popleft()
            del self._queues[caller]
            if queue:
                self._queues[caller] = queue  # To the back of the line.
            if room <= 0 or len(batch) == MOST_WINDOWS:
                break
        return batch

    async def _send(self, batch: _Batch) -> None:
        started = time.perf_counter()
        for job, _ in batch:
            if job.queued:
                metrics.WAIT.observe(started - job.queued)
                job.queued = None
        metrics.BATCH_WINDOWS.observe(len(batch))
        metrics.BATCH_TOKENS.observe(
            sum(len(job.windows[i]) // job.token_bytes for job, i in batch)
        )
        await self._answer(batch)
        metrics.MODEL.observe(time.perf_counter() - started)

    async def _answer(self, batch: _Batch) -> None:
        model = batch[0][0].model
        try:
            answers = await self._tier.run(model, [job.windows[i] for job, i in batch])
            answered = list(zip(batch, answers, strict=True))
        except Exception as error:
            jobs = dict.fromkeys(job for job, _ in batch)
            broken = isinstance(error, UnavailableError)
            if broken:
                self._on_failure(model)
            for job in jobs:
                if job.done.done():
                    continue
                if broken or len(jobs) == 1:
                    job.done.set_exception(error)
                else:  # The fault may lie in one caller's windows.
                    await self._answer([entry for entry in batch if entry[0] is job])
            return
        for (job, i), answer in answered:
            job.answers[i] = answer
            job.missing -= 1
            if not job.missing and not job.done.done():
                job.done.set_result(job.answers)
