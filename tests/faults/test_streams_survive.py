"""Streams through two fronts and a real Triton, while each part is killed in turn.

`pytest tests/faults --items 100000` is the long version.
"""

import asyncio
import math
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from signal import SIGKILL, SIGTERM

import pytest

from regender_client import AsyncClient, Client, Item
from sentences import FEMININE, numbered
from serving import (
    Triton,
    free_port,
    metric,
    model_processes,
    settled,
    several,
    wait_until_ready,
)
from support import Server, eventually

PATIENCE_S = 180
KILLS = [(part, SIGKILL) for part in ("front", "front", "triton", "model")]
ROLLING_RESTART = [(part, SIGTERM) for part in ("front", "front", "triton")]
FAULTS = KILLS + ROLLING_RESTART


class Cluster:
    def __init__(self, cleanup):
        self._cleanup = cleanup
        self._last = None  # The front struck first, until the other has been struck too.
        self.triton = cleanup.enter_context(Triton(instances=2))
        self.fronts = [self._front(free_port()) for _ in range(2)]

    def _front(self, port):
        flags = ("--port", port, "--metrics-port", 0, "--triton", self.triton.address)
        front = self._cleanup.enter_context(Server(*flags))
        wait_until_ready(front)
        return front

    def busy_fronts(self):
        return [i for i, each in enumerate(self.fronts) if metric(each, "queue_code_points")]

    def strike(self, part, how, start_work):
        """Signals a part while it has unanswered items, and replaces it unless it is a model."""
        with self.triton.paused():
            start_work()
            busy = eventually(self.busy_fronts)
            if part == "front":
                # The first victim's streams move to the other front, which is struck next.
                index = busy[0] if self._last is None else 1 - self._last
                eventually(lambda: index in self.busy_fronts())
                self._last = index if self._last is None else None
                self.fronts[index].process.send_signal(how)
            elif part == "model":
                old = model_processes(self.triton.process.pid, "tagger_ar")
                old[0].send_signal(how)
            else:
                os.kill(self.triton.process.pid, how)
        if part == "front":
            old = self.fronts[index]
            assert old.process.wait(60) == (0 if how == SIGTERM else -how)
            self.fronts[index] = self._front(old.address.split(":")[1])
        elif part == "model":
            pid = self.triton.process.pid
            eventually(lambda: len({*model_processes(pid, "tagger_ar")} - {*old}) >= 2, PATIENCE_S)
        else:
            self.triton.process.stop()
            self.triton.start()

    def settle(self):
        """Waits until both fronts are ready, and have stopped mending the tier."""

        def state():
            return all(metric(each, "ready") for each in self.fronts) and 1 + sum(
                metric(each, "recoveries_total") for each in self.fronts
            )

        settled(state)


class Flow:
    """One stream. Its input is let out in parts, and each result is checked as it comes."""

    def __init__(self, total):
        self.total = total
        self.allowed = self.received = 0
        self._abandoned = False
        self._changed = threading.Condition()

    def allow(self, count):
        with self._changed:
            self.allowed = count
            self._changed.notify_all()

    def abandon(self):
        """Ends the input early, so that a failed test ends too."""
        self._abandoned = True
        self.allow(self.total)

    def wait_for(self, number):
        with self._changed:
            self._changed.wait_for(lambda: number < self.allowed)

    def item(self, number):
        assert not self._abandoned
        return Item(numbered(number)[0], id=str(number), **FEMININE)

    def check(self, result):
        expected = (str(self.received), numbered(self.received)[1], None)
        assert (result.id, result.text, result.error) == expected
        self.received += 1

    def run(self, target):
        def items():
            for number in range(self.total):
                self.wait_for(number)
                yield self.item(number)

        with Client(target, timeout=PATIENCE_S) as client:
            for result in client.stream(items()):
                self.check(result)

    def run_async(self, target):
        async def items():
            for number in range(self.total):
                if number >= self.allowed:
                    await asyncio.to_thread(self.wait_for, number)
                yield self.item(number)

        async def main():
            async with AsyncClient(target, timeout=PATIENCE_S) as client:
                async for result in client.stream(items()):
                    self.check(result)

        asyncio.run(main())


@pytest.mark.timeout(3600)
def test_nothing_is_lost_doubled_out_of_order_or_wrong(request):
    total = request.config.getoption("--items")
    flows = [Flow(total // 2), Flow(total - total // 2)]

    def allow(share):
        for flow in flows:
            flow.allow(math.ceil(flow.total * share))

    def caught_up():
        for each in streams:
            if each.done():
                each.result()
        return all(flow.received == flow.allowed for flow in flows)

    with ExitStack() as cleanup:
        cluster = Cluster(cleanup)
        pool = cleanup.enter_context(ThreadPoolExecutor())
        cleanup.callback(lambda: [flow.abandon() for flow in flows])
        target = several(*cluster.fronts)
        streams = [pool.submit(flows[0].run, target), pool.submit(flows[1].run_async, target)]
        for done, (part, how) in enumerate(FAULTS, 1):
            cluster.strike(part, how, partial(allow, done / len(FAULTS)))
            eventually(caught_up, 1800)
            if part != "front":
                cluster.settle()
        for each in streams:
            each.result()
    assert sum(flow.received for flow in flows) == total
