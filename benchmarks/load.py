"""Loads a one-core server from another core, at rates that do not wait for its answers."""

import asyncio
import os
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

import grpc
import uvloop

from harness import Server, arguments, percentile, row, sentences, serving, table
from regender_client import AsyncClient, Item, wire
from regender_client.v1 import regender_pb2 as pb
from regender_client.v1.regender_pb2_grpc import RegenderServiceStub

_SECONDS = 10
_LOADS = (0.5, 0.9, 1.5, 3)
_IN_FLIGHT = 24  # Sentences: enough to keep the server busy, and too few to be refused.


class Caller:
    """Uses the raw stub, so that a refused call is counted and not retried."""

    def __init__(self, server: Server, texts: list[str], size: int) -> None:
        items = [wire.write_item(Item(text, "ar", "f", "f")) for text in texts]
        self._requests = cycle(
            [
                pb.RewriteBatchRequest(items=items[i - size : i])
                for i in range(size, len(items), size)
            ]
        )
        channel = grpc.aio.insecure_channel(server.address)
        self._stub = RegenderServiceStub(channel)  # type: ignore[no-untyped-call]

    async def call(self, due: float) -> float | None:
        """Returns the time since the call was due, or None if it was refused."""
        try:
            await self._stub.RewriteBatch(next(self._requests))
        except grpc.aio.AioRpcError as error:
            if error.code() != grpc.StatusCode.RESOURCE_EXHAUSTED:
                raise
            return None
        return time.perf_counter() - due

    async def capacity(self, callers: int) -> float:
        """Returns the calls a second that are answered when callers wait their turn."""
        end = time.perf_counter() + _SECONDS

        async def keep_calling() -> int:
            count = 0
            while time.perf_counter() < end:
                count += await self.call(0) is not None
            return count

        return sum(await asyncio.gather(*(keep_calling() for _ in range(callers)))) / _SECONDS

    async def offer(self, rate: float) -> tuple[float, list[float]]:
        """Calls at Poisson intervals. Returns the answers a second, and their latencies."""
        rng, calls = Random(1), []
        started = due = time.perf_counter()
        while due < started + _SECONDS:
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            calls.append(asyncio.create_task(self.call(min(due, time.perf_counter()))))
        answered = [each for each in await asyncio.gather(*calls) if each is not None]
        return len(answered) / (time.perf_counter() - started), answered


def _milliseconds(latencies: list[float]) -> list[str]:
    return [f"{percentile(latencies, share) * 1000:.0f} ms" for share in (0.5, 0.99)]


async def overload(server: Server, texts: list[str]) -> None:
    table("Sentences a call", "Load", "Sentences a second", "Of the peak", "p50", "p99", "Resident")
    for size in (1, 8):
        caller = Caller(server, texts, size)
        capacity = await caller.capacity(_IN_FLIGHT // size)
        runs = [(load, *await caller.offer(load * capacity), server.megabytes()) for load in _LOADS]
        peak = max(capacity, *(rate for _, rate, *_ in runs))
        for load, rate, latencies, memory in runs:
            useful = (f"{rate * size:,.0f}", f"{rate / peak:.0%}")
            row(str(size), f"{load:g}×", *useful, *_milliseconds(latencies), f"{memory:.0f} MB")


async def _stream(server: Server, texts: Iterator[str]) -> None:
    async with AsyncClient(server.address) as client:
        async for result in client.stream(texts, lang="ar", speaker="f"):
            if result.error:
                raise result.error


async def fairness(server: Server, texts: list[str]) -> None:
    table("50 single sentences a second, beside", "p50", "p99")
    longest = " ".join(texts)[:50_000]
    for name, bulk in (
        ("a saturating stream", texts),
        ("a stream of the longest texts", [longest]),
    ):
        stream = asyncio.create_task(_stream(server, cycle(bulk)))
        await asyncio.sleep(1)
        _, latencies = await Caller(server, texts, 1).offer(50)
        stream.cancel()
        row(name, *_milliseconds(latencies))


async def memory(server: Server, texts: list[str]) -> None:
    """Two-word items keep the run short. Each has a new number, so that the caches fill."""
    items = (f"{text.split()[0]} {number}" for number, text in enumerate(cycle(texts)))
    await _stream(server, islice(items, 100_000))
    before = server.megabytes()
    await _stream(server, islice(items, 1_000_000))
    print(f"\nOver a million items, memory went from {before:.0f} to {server.megabytes():.0f} MB.")


def main(data: Path, parts: list[str]) -> None:
    ours, theirs, *_ = sorted(os.sched_getaffinity(0))
    for part in parts:
        cores = os.sched_getaffinity(0)
        with serving(cores=None if part == "memory" else {theirs}) as server:
            os.sched_setaffinity(0, {ours})
            uvloop.run(_PARTS[part](server, sentences(data, "ar")))
        os.sched_setaffinity(0, cores)


_PARTS = {"overload": overload, "fairness": fairness, "memory": memory}

if __name__ == "__main__":
    given = arguments(__doc__, list(_PARTS))
    main(given.data, given.only)
