"""Drives a stream with asyncio tasks."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Callable
from contextlib import suppress
from typing import Any

import grpc

from regender_client.connection import closed_error, translate
from regender_client.errors import RegenderError, UnavailableError
from regender_client.security import Security
from regender_client.types import Item, Result
from regender_client.window import Entry, Window


class TaskStream:
    def __init__(self, stub: Any, target: str, security: Security, timeout: float) -> None:
        self._stub = stub
        self._target = target
        self._security = security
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
                if results:
                    window.resume()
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

    async def _write(self, call: Any, attempt: int, answered: asyncio.Event) -> None:
        # The reading side reports why a stream was cut.
        with suppress(grpc.RpcError, grpc.aio.InternalError, asyncio.InvalidStateError):
            while True:
                await self._until(lambda: self._window.may_send(attempt))
                request = self._window.request(attempt)
                if request is None:
                    await call.done_writing()
                    return
                await call.write(request)
                # A write that races the server's refusal would hide its status.
                await answered.wait()

    async def _talk(self) -> None:
        while True:
            failure: RegenderError = UnavailableError("the server ended the stream")
            try:
                await self._attempt()
            except grpc.RpcError as error:
                failure = translate(error, self._target)
            except RegenderError as error:
                failure = error
            except (grpc.aio.UsageError, asyncio.CancelledError):
                failure = closed_error()
            again = self._window.rewind(failure)
            self._changed.set()
            if not again:
                return
            await asyncio.sleep(self._window.pause)

    async def _attempt(self) -> None:
        metadata = self._security.metadata()
        call = self._stub.RewriteStream(metadata=metadata)
        answered = asyncio.Event()
        writer = asyncio.create_task(self._write(call, self._window.attempt, answered))
        try:
            async for response in call:
                self._window.receive(response)
                answered.set()
                self._changed.set()
        finally:
            writer.cancel()
            call.cancel()
