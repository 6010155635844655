"""The blocking client. It can be shared between threads."""

from collections.abc import Iterable, Iterator
from typing import Self, Unpack

import grpc

from regender_client import wire
from regender_client.connection import Connection
from regender_client.errors import RegenderError
from regender_client.threaded import ThreadedStream
from regender_client.types import Info, Item, Options, Result, Variants, as_item, as_items
from regender_client.v1 import regender_pb2 as pb
from regender_client.v1.regender_pb2_grpc import RegenderServiceStub
from regender_client.window import Entry


class Client(Connection):
    _channels = grpc

    def _opened(self) -> None:
        self._open = self._channel()
        self._stub = RegenderServiceStub(self._open)  # type: ignore[no-untyped-call]

    def rewrite(
        self, text: str | Item, *, timeout: float | None = None, **options: Unpack[Options]
    ) -> Result:
        """Rewrites one text, or raises."""
        request = pb.RewriteRequest(item=wire.write_item(as_item(text, options)))
        with self._call(timeout) as call:
            return wire.read_result(self._stub.Rewrite(request, **call).result)

    def batch(
        self,
        texts: Iterable[str | Item],
        *,
        timeout: float | None = None,
        **options: Unpack[Options],
    ) -> list[Result]:
        """Rewrites texts in one call. A failed item has its own text, and `error` set."""
        entries = [Entry.of(item) for item in as_items(texts, options)]
        request = pb.RewriteBatchRequest(items=[entry.message for entry in entries])
        with self._call(timeout) as call:
            return list(
                map(Entry.result, entries, self._stub.RewriteBatch(request, **call).results)
            )

    def stream(
        self,
        texts: Iterable[str | Item],
        *,
        timeout: float | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Result]:
        """Yields one result for each text, in order, across lost connections.

        `texts` is read lazily, on another thread. A failed item has its own text, and `error` set.
        """
        stream = ThreadedStream(self._stub, self.target, self._security, self._seconds(timeout))
        return stream.run(as_items(texts, options))

    def variants(
        self, text: str | Item, *, timeout: float | None = None, **options: Unpack[Options]
    ) -> Variants:
        """Spells a text out for every combination of genders that the options leave open."""
        request = pb.VariantsRequest(item=wire.write_item(as_item(text, options)))
        with self._call(timeout) as call:
            return wire.read_variants(self._stub.Variants(request, **call))

    def batch_variants(
        self,
        texts: Iterable[str | Item],
        *,
        timeout: float | None = None,
        **options: Unpack[Options],
    ) -> list[Variants | RegenderError]:
        """Spells texts out in one call. A failed item has its error in its place."""
        entries = [Entry.of(item) for item in as_items(texts, options)]
        request = pb.VariantsBatchRequest(items=[entry.message for entry in entries])
        with self._call(timeout) as call:
            response = self._stub.VariantsBatch(request, **call)
        return list(map(Entry.variants, entries, response.results))

    def info(self, *, timeout: float | None = None) -> Info:
        with self._call(timeout) as call:
            return wire.read_info(self._stub.Info(pb.InfoRequest(), **call))

    def close(self) -> None:
        self._closed = True
        self._open.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
