"""Runs the optional engines on threads, and batches what they ask of the model tier."""

import asyncio
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor

from regender.engines import OPTIONAL_MODELS
from regender.front.batcher import Batcher
from regender.pipeline import Pipeline, Work
from regender.tier.base import Tier
from regender.tier.packing import OPTIONAL_BATCH_TOKENS
from regender_client import UnavailableError

_CALLS_AT_ONCE = 16  # For each model. Most of them wait for it.


class Consultant:
    def __init__(self, pipeline: Pipeline, tier: Tier) -> None:
        self._pipeline = pipeline
        self._tier = tier
        self._threads = {name: ThreadPoolExecutor(_CALLS_AT_ONCE, name) for name in OPTIONAL_MODELS}
        # Their failures say nothing of the server's health, which is the tagger's.
        self._batchers = {
            name: Batcher(tier, OPTIONAL_BATCH_TOKENS, lambda _: None) for name in OPTIONAL_MODELS
        }

    async def consult(self, work: Work, model: str, caller: Hashable) -> None:
        loop = asyncio.get_running_loop()
        gone: asyncio.Future[list[bytes]] = loop.create_future()

        async def run(rows: list[bytes]) -> list[bytes]:
            self._tier.expect(model, self._pipeline.engines[model].hash)
            answers = asyncio.create_task(self._batchers[model].run(model, rows, caller))
            await asyncio.wait([answers, gone], return_when=asyncio.FIRST_COMPLETED)
            if answers.cancel():
                raise UnavailableError("the caller has gone")
            return answers.result()

        def ask(rows: list[bytes]) -> list[bytes]:
            return asyncio.run_coroutine_threadsafe(run(rows), loop).result() if rows else []

        try:
            await loop.run_in_executor(
                self._threads[model], self._pipeline.consult, work, model, ask
            )
        finally:
            gone.cancel()
