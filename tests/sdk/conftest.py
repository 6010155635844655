import asyncio
import threading
from collections.abc import Sequence

import pytest

from regender_client import AsyncClient, Client


class Blocking:
    """Calls an `AsyncClient` as if it were a `Client`, so that each test covers both."""

    def __init__(self, *arguments, **options):
        self._client = AsyncClient(*arguments, **options)
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def _wait(self, make):
        async def call():
            return await make()

        return asyncio.run_coroutine_threadsafe(call(), self._loop).result()

    def __getattr__(self, name):
        return lambda *a, **k: self._wait(lambda: getattr(self._client, name)(*a, **k))

    def stream(self, texts, **options):
        async def start():
            source = texts if isinstance(texts, Sequence) else _without_blocking(texts)
            return self._client.stream(source, **options)

        results = self._wait(start)
        try:
            while result := self._wait(lambda: anext(results, None)):
                yield result
        finally:
            if self._loop.is_running():
                self._wait(results.aclose)

    def __enter__(self):
        self._wait(self._client.__aenter__)
        return self

    def __exit__(self, *_):
        self._wait(self._client.__aexit__)
        self._wait(lambda: asyncio.sleep(0.01))  # Lets cancelled tasks end.
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def _without_blocking(texts):
    while (text := await asyncio.to_thread(next, texts, None)) is not None:
        yield text


@pytest.fixture(params=[Client, Blocking], ids=["sync", "async"])
def connect(request):
    return request.param


@pytest.fixture
def sdk(connect, server):
    with connect(server.address) as connected:
        yield connected
