"""Drives a stream with asyncio tasks."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import suppress
from typing import Any

import grpc

from regender_client.connection import translate
from regender_client.errors import RegenderError, UnavailableError
from regender_client.security import Security
from regender_client.types import Item, Result
from regender_client.v1 import regender_pb2 as pb
from regender_client.window import RETRY_PAUSE_S, Entry, Window


class TaskStream:
    def __init__(self, stub: Any, target: str, security: Security, timeout: float) -> None:
        self._stub = stub
        self._target = target
        self._security = security
        self._timeout = timeout
        self._window = Window(timeout)
        self._changed = asyncio.Event()

    async def run(self, items: AsyncIterable[Item]) -> AsyncIterator[Result]:
        window = self._window
        tasks = [asyncio.create_task(self._read(items)), asyncio.create_task(self._talk())]
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(window.patience()):
                        await self._until(window.may_take)
                results = window.take()
                self._changed.set()
                if results is None:
                    return
                for result in results:
                    yield result
        finally:
            window.closed = True
            for task in tasks:
                task.cancel()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def _read(self, items: AsyncIterable[Item]) -> None:
        try:
            async for item in items:
                self._window.add(Entry.of(item))
                self._changed.set()
                await self._until(self._window.may_read)
        except Exception as error:
            self._window.input_error = error
        self._window.ended = True
        self._changed.set()

    async def _write(self, call: Any, attempt: int) -> None:
        # The reading side reports why a stream was cut.
        with suppress(grpc.RpcError, asyncio.InvalidStateError):
            while True:
                await self._until(lambda: self._window.may_send(attempt))
                request = self._window.request(attempt)
                if request is None:
                    await call.done_writing()
                    return
                await call.write(request)

    async def _talk(self) -> None:
        while True:
            failure: RegenderError = UnavailableError("the server ended the stream")
            try:
                await self._attempt()
            except grpc.RpcError as error:
                failure = translate(error, self._target)
                # A write to a cut stream makes the call fail as INTERNAL.
                if type(failure) is RegenderError and "execute_batch" in str(failure):
                    failure = UnavailableError("the stream was cut")
            except RegenderError as error:
                failure = error
            except (grpc.aio.UsageError, asyncio.CancelledError):
                failure = RegenderError("the client is closed")
            again = self._window.rewind(failure)
            self._changed.set()
            if not again:
                return
            await asyncio.sleep(RETRY_PAUSE_S)

    async def _attempt(self) -> None:
        metadata = self._security.metadata()
        info = await self._stub.Info(pb.InfoRequest(), timeout=self._timeout, metadata=metadata)
        self._window.learn(info)
        call = self._stub.RewriteStream(metadata=metadata)
        writer = asyncio.create_task(self._write(call, self._window.attempt))
        try:
            async for response in call:
                self._window.receive(response)
                self._changed.set()
        finally:
            writer.cancel()
            call.cancel()
