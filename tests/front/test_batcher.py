"""The batcher, on the real model behind a gate."""

import asyncio

import pytest

from regender.admission import Limits
from regender.engine import EngineSettings
from regender.front.batcher import Batcher
from regender.pipeline import Pipeline
from regender.tagger.encoding import ROW_BYTES
from regender.tagger.folder import find_models
from regender.tier.embedded import EmbeddedTier
from regender_client import Item, RegenderError
from sentences import FEMININE, TEXTS

MODELS = {"ar": find_models()["ar"]}
A, B, C, D = (
    Pipeline(MODELS, Limits(), EngineSettings())
    .prepare([Item(TEXTS[i], **FEMININE) for i in (0, 1, 3, 4)])
    .windows["tagger_ar"]
)


class GatedTier(EmbeddedTier):
    """Makes one call at a time, and each waits for a pass."""

    def __init__(self):
        super().__init__(MODELS, 1, EngineSettings())
        self.passes = asyncio.Semaphore(0)
        self.batches, self.cancelled = [], []

    async def run(self, model, windows):
        self.batches.append(windows)
        try:
            await self.passes.acquire()
        except asyncio.CancelledError:
            self.cancelled.append(windows)
            raise
        return await super().run(model, windows)

    def open(self, calls=1000):
        for _ in range(calls):
            self.passes.release()

    async def alone(self, window):
        return await super().run("tagger_ar", [window])

    async def called(self, times):
        while len(self.batches) < times:
            await asyncio.sleep(0)


def scenario(test):
    def run():
        async def main():
            tier = GatedTier()
            try:
                await asyncio.wait_for(test(tier), 60)
            finally:
                await tier.close()

        asyncio.run(main())

    return run


async def behind_a_busy_tier(tier, *jobs, budget=320):
    """Starts one caller for each job, while the tier is busy with `D`."""
    batcher = Batcher(tier, budget, on_failure=lambda _: pytest.fail("the tier is not broken"))
    tier.busy = asyncio.create_task(batcher.run("tagger_ar", [D], "busy"))
    await tier.called(1)
    tasks = [asyncio.create_task(batcher.run("tagger_ar", job, n)) for n, job in enumerate(jobs)]
    await asyncio.sleep(0)
    return tasks


@scenario
async def test_one_of_three_batched_callers_is_cancelled(tier):
    a, b, c = await behind_a_busy_tier(tier, [A], [B], [C])
    tier.open(1)
    await tier.called(2)
    b.cancel()
    await asyncio.wait([b])
    tier.open()
    assert [await a, await c] == [await tier.alone(A), await tier.alone(C)]
    assert (tier.batches, tier.cancelled) == ([[D], [A, B, C]], [])


@scenario
async def test_a_caller_who_has_gone_is_skipped(tier):
    a, b, c = await behind_a_busy_tier(tier, [A], [B], [C])
    b.cancel()
    await asyncio.wait([b])
    tier.open()
    await asyncio.gather(a, c)
    assert tier.batches == [[D], [A, C]]


@scenario
async def test_the_model_call_is_cancelled_with_its_last_caller(tier):
    (a,) = await behind_a_busy_tier(tier, [A])
    tier.busy.cancel()
    await tier.called(2)
    tier.open()
    assert await a == await tier.alone(A)
    assert tier.cancelled == [[D]]


@scenario
async def test_a_window_that_breaks_the_model_fails_only_its_caller(tier):
    a, bad, c = await behind_a_busy_tier(tier, [A], [B[:-1]], [C])
    tier.open()
    assert [await a, await c] == [await tier.alone(A), await tier.alone(C)]
    with pytest.raises(RegenderError, match="tagger_ar failed") as caught:
        await bad
    assert not caught.value.retryable


@scenario
async def test_callers_take_turns_within_a_budget_of_tokens(tier):
    bulk, single = await behind_a_busy_tier(tier, [A] * 20, [B], budget=4 * len(A) // ROW_BYTES)
    tier.open()
    assert await bulk == await tier.alone(A) * 20
    assert await single == await tier.alone(B)
    assert tier.batches[1] == [A] * 4
    assert tier.batches[2][0] == B
    assert max(map(len, tier.batches)) <= 5
