"""The server's life: start, serve, drain."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

from regender.front import listen
from regender.front.handler import Handler
from regender.front.health import Monitor
from regender.front.service import Service
from regender.front.settings import Settings
from regender.front.tokens import Tokens
from regender.pipeline import Pipeline
from regender.tagger.folder import ModelFolder, find_models
from regender.tier.base import Tier

_log = logging.getLogger(__name__)
_SWITCH_INTERVAL_S = 0.0005  # A model thread needs the interpreter only briefly, but at once.


def _make_tier(settings: Settings, models: dict[str, ModelFolder]) -> Tier:
    """Imports only the back end in use."""
    if settings.triton == "local":
        from regender.tier.local import LocalTritonTier

        return LocalTritonTier(models, settings.threads, settings.triton_calls, settings.engines)
    if settings.triton:
        from regender.tier.triton import TritonTier

        return TritonTier(models, settings.triton, settings.triton_calls, settings.triton_security)
    from regender.tier.embedded import EmbeddedTier

    return EmbeddedTier(models, settings.threads, settings.engines)


async def serve(settings: Settings) -> None:
    """Runs until SIGTERM or SIGINT."""
    running = asyncio.create_task(_run(settings))
    for stop in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(
            stop, lambda: running.cancelling() or running.cancel()
        )
    with suppress(asyncio.CancelledError):
        await running


async def _run(settings: Settings) -> None:
    tls = listen.credentials(settings)
    tokens = Tokens(settings.token_file) if settings.token_file else None
    models = find_models(settings.models)
    pipeline = Pipeline(models, settings.limits, settings.engines)
    for lang in models:
        pipeline.tagger(lang)
    async with AsyncExitStack() as cleanup:
        tier = _make_tier(settings, models)
        cleanup.push_async_callback(tier.close)
        await tier.start()
        monitor = Monitor(tier, (folder.name for folder in models.values()))
        problem = await monitor.probe()
        if problem and problem.reason == "WRONG_MODEL":
            raise problem
        service = Service(Handler(pipeline, tier, monitor, settings), tokens, settings.max_streams)
        servers, addresses = await listen.listen(settings, tls, service, monitor)
        watching = asyncio.create_task(monitor.watch())
        cleanup.callback(watching.cancel)
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        gc.freeze()
        fields = addresses | {"backend": tier.name, "threads": settings.threads}
        _log.info("listening", extra={"fields": fields})
        try:
            await asyncio.shield(watching)
        finally:
            _log.info("draining")
            await monitor.drain()
            await asyncio.sleep(settings.drain_delay)
            await asyncio.gather(
                *(each.stop(settings.grace) for each in servers), _end(service, monitor)
            )


async def _end(service: Service, monitor: Monitor) -> None:
    """Ends the calls that would otherwise stay open for the whole grace period."""
    service.end_streams()
    monitor.end_watches()
