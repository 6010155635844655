"""The asyncio client. Its methods are those of `Client`."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable
from functools import cached_property
from typing import Any, Self, Unpack

import grpc

from regender_client import wire
from regender_client.connection import Connection, closed_error
from regender_client.errors import RegenderError
from regender_client.tasks import TaskStream
from regender_client.types import (
    Info,
    Item,
    Options,
    Result,
    Variants,
    as_item,
    as_items,
    check_many,
)
from regender_client.v1 import regender_pb2 as pb
from regender_client.v1.regender_pb2_grpc import RegenderServiceStub
from regender_client.window import Entry

Texts = Iterable[str | Item] | AsyncIterable[str | Item]


class AsyncClient(Connection):
    _channels = grpc.aio
    _open: Any = None

    @cached_property
    def _stub(self) -> Any:
        """A channel belongs to the loop that makes it, so it is made at the first call."""
        if self._closed:
            raise closed_error()
        self._open = self._channel()
        return RegenderServiceStub(self._open)  # type: ignore[no-untyped-call]

    async def rewrite(
        self, text: str | Item, *, timeout: float | None = None, **options: Unpack[Options]
    ) -> Result:
        request = pb.RewriteRequest(item=wire.write_item(as_item(text, options)))
        with self._call(timeout) as call:
            return wire.read_result((await self._stub.Rewrite(request, **call)).result)

    async def batch(
        self,
        texts: Iterable[str | Item],
        *,
        timeout: float | None = None,
        **options: Unpack[Options],
    ) -> list[Result]:
        entries = [Entry.of(item) for item in as_items(texts, options)]
        request = pb.RewriteBatchRequest(items=[entry.message for entry in entries])
        with self._call(timeout) as call:
            response = await self._stub.RewriteBatch(request, **call)
        return list(map(Entry.result, entries, response.results))

    def stream(
        self, texts: Texts, *, timeout: float | None = None, **options: Unpack[Options]
    ) -> AsyncIterator[Result]:
        """Also takes an async iterable. A plain one is read on the loop, so it must not block."""
        check_many(texts)
        stream = TaskStream(self._stub, self.target, self._security, self._seconds(timeout))
        return stream.run(_items(texts, options))

    async def variants(
        self, text: str | Item, *, timeout: float | None = None, **options: Unpack[Options]
    ) -> Variants:
        request = pb.VariantsRequest(item=wire.write_item(as_item(text, options)))
        with self._call(timeout) as call:
            return wire.read_variants(await self._stub.Variants(request, **call))

    async def batch_variants(
        self,
        texts: Iterable[str | Item],
        *,
        timeout: float | None = None,
        **options: Unpack[Options],
    ) -> list[Variants | RegenderError]:
        entries = [Entry.of(item) for item in as_items(texts, options)]
        request = pb.VariantsBatchRequest(items=[entry.message for entry in entries])
        with self._call(timeout) as call:
            response = await self._stub.VariantsBatch(request, **call)
        return list(map(Entry.variants, entries, response.results))

    async def info(self, *, timeout: float | None = None) -> Info:
        with self._call(timeout) as call:
            return wire.read_info(await self._stub.Info(pb.InfoRequest(), **call))

    async def close(self) -> None:
        self._closed = True
        if self._open:
            await self._open.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


async def _items(texts: Texts, options: Options) -> AsyncIterator[Item]:
    if isinstance(texts, AsyncIterable):
        async for text in texts:
            yield as_item(text, options)
    else:
        for item in as_items(texts, options):
            yield item
