"""Readiness, which rests on real inferences, and the mending of a broken model tier."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from grpc_health.v1 import health_pb2
from grpc_health.v1._async import HealthServicer

from regender.front import metrics
from regender.tagger import encoding
from regender.tier.base import Tier
from regender_client import RegenderError, UnavailableError, wire

LIVENESS = "liveness"  # A health service that serves as long as the event loop runs.

_log = logging.getLogger(__name__)
_PERIOD_S = 1.0
_RETRY_S = 0.2
_STATUS = health_pb2.HealthCheckResponse


class _Health(HealthServicer):  # type: ignore[misc]
    """Can end its watches, which would keep a stopping server waiting."""

    def __init__(self) -> None:
        super().__init__()
        self.watches: set[asyncio.Future[None]] = set()
        self.ended = False

    async def Watch(self, request: object, context: object) -> None:
        if self.ended:
            return
        watch = asyncio.ensure_future(super().Watch(request, context))
        self.watches.add(watch)
        try:
            await asyncio.wait([watch])
        finally:
            self.watches.discard(watch)
            watch.cancel()


class Monitor:
    def __init__(self, tier: Tier, models: Iterable[str]) -> None:
        self.servicer = _Health()
        self._tier = tier
        self._models = list(models)
        self._problem: RegenderError | None = UnavailableError("the models are loading")
        self._suspects: set[str] = set()
        self._alarm = asyncio.Event()
        self._draining = False

    def check(self) -> None:
        if self._problem:
            reason = self._problem.reason if self._problem.retryable else ""
            raise UnavailableError(str(self._problem), reason)

    def suspect(self, model: str) -> None:
        """Says that a call has failed. One probe may miss a dead instance among live ones."""
        self._suspects.add(model)
        self._alarm.set()

    async def probe(self) -> RegenderError | None:
        """Runs every model once, and publishes the outcome."""
        problem = None
        for model in self._models:
            try:
                await self._tier.run(model, [encoding.window([])])
            except RegenderError as error:
                problem = error
                if error.reason != "WRONG_MODEL":  # Only the operator can mend that.
                    self._suspects.add(model)
        await self._publish(problem)
        return problem

    async def watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._alarm.wait(), _RETRY_S if self._problem else _PERIOD_S)
            if self._suspects:
                await self._recover()
            await self.probe()

    async def drain(self) -> None:
        """Tells balancers to go elsewhere. Calls that still come are answered."""
        self._draining = True
        await self._publish(self._problem)

    def end_watches(self) -> None:
        self.servicer.ended = True
        for watch in self.servicer.watches:
            watch.cancel()

    async def _recover(self) -> None:
        metrics.RECOVERIES.inc()
        await self._publish(self._problem or UnavailableError("the model tier is restarting"))
        try:
            await self._tier.recover(sorted(self._suspects))
        except RegenderError as error:
            _log.error("%s", error)
        self._suspects.clear()
        self._alarm.clear()

    async def _publish(self, problem: RegenderError | None) -> None:
        if str(problem) != str(self._problem):
            _log.log(logging.ERROR if problem else logging.INFO, "%s", problem or "ready")
        self._problem = problem
        ready = not problem and not self._draining
        metrics.READY.set(ready)
        await self.servicer.set(LIVENESS, _STATUS.SERVING)
        for service in ("", wire.SERVICE):
            await self.servicer.set(service, _STATUS.SERVING if ready else _STATUS.NOT_SERVING)
