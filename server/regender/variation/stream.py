"""Streams variants from either back end. The service has only a unary call for them."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from regender.chunks import eager_chunks
from regender_client import AuthError, Item, OverloadedError, RegenderError, Variants
from regender_client.types import Options, as_items

if TYPE_CHECKING:
    from regender.local import Rewriter
    from regender_client import Client

Found = Variants | RegenderError

_CALLS = 8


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
    with ThreadPoolExecutor(_CALLS, "variants") as pool:
        for chunk, _ in eager_chunks(items):
            yield from pool.map(partial(_call, client), chunk)


def _call(client: "Client", item: Item) -> Found:
    """Returns a failure of the item, and raises a failure of the server."""
    deadline = time.monotonic() + client.timeout
    while True:
        try:
            return client.variants(item)
        except OverloadedError:
            # A few long texts of our own can fill the server's queue.
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
        except RegenderError as error:
            if error.retryable or isinstance(error, AuthError):
                raise
            return error
