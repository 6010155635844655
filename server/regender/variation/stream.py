"""Streams variants from either back end. The service has no stream for them."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from regender.chunks import eager_chunks, text_length
from regender_client import Item, OverloadedError, RegenderError, Variants
from regender_client.types import Options, as_items

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client

Found = Variants | RegenderError

_CALLS = 2
_CALL_LENGTH = 1500  # Leaves room in the server's lane for other callers.


def stream_variants(
    backend: "Client | Rewriter", items: Iterable[Item], defaults: Options
) -> Iterator[tuple[Item, Found]]:
    """Yields each item, with the defaults filled in, and its variants or its error, in order."""
    sent: deque[Item] = deque()

    def remembered() -> Iterator[Item]:
        for item in as_items(items, defaults):
            sent.append(item)
            yield item

    if hasattr(backend, "stream_variants"):
        answers = backend.stream_variants(remembered())
    else:
        answers = _remote(backend, remembered())
    for found in answers:
        yield sent.popleft(), found


def _remote(client: "Client", items: Iterable[Item]) -> Iterator[Found]:
    info = client.info()
    room = min(_CALL_LENGTH, info.max_text_length)
    with ThreadPoolExecutor(_CALLS, "variants") as pool:
        for chunk, _ in eager_chunks(items):
            for answers in pool.map(partial(_call, client), _batches(chunk, info.max_items, room)):
                yield from answers


def _batches(items: list[Item], most: int, room: int) -> Iterator[list[Item]]:
    start = length = 0
    for i, item in enumerate(items):
        length += text_length(item)
        if i > start and (length > room or i - start == most):
            yield items[start:i]
            start, length = i, text_length(item)
    yield items[start:]


def _call(client: "Client", items: list[Item]) -> list[Found]:
    deadline = time.monotonic() + client.timeout
    while True:
        try:
            return client.batch_variants(items)
        except OverloadedError:
            # Our own long texts can fill the server's queue.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
