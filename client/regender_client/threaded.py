"""Drives a stream with threads: one reads the input, and one talks to the server."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import grpc

from regender_client.connection import closed_error, translate
from regender_client.errors import RegenderError, UnavailableError
from regender_client.security import Security
from regender_client.types import Item, Result
from regender_client.v1 import regender_pb2 as pb
from regender_client.window import Entry, Window


class ThreadedStream:
    def __init__(self, stub: Any, target: str, security: Security, timeout: float) -> None:
        self._stub = stub
        self._target = target
        self._security = security
        self._window = Window(timeout)
        self._changed = threading.Condition()
        self._call: Any = None

    def run(self, items: Iterable[Item]) -> Iterator[Result]:
        window = self._window
        jobs: list[Callable[[], None]] = [lambda: self._read(items), self._talk]
        for job in jobs:
            threading.Thread(target=job, daemon=True).start()
        try:
            while True:
                with self._changed:
                    self._changed.wait_for(window.may_take, window.patience())
                    results = window.take()
                    self._changed.notify_all()
                if results is None:
                    return
                yield from results
                if results:
                    window.resume()
        finally:
            with self._changed:
                window.closed = True
                self._changed.notify_all()
            if self._call:
                self._call.cancel()

    def _read(self, items: Iterable[Item]) -> None:
        window = self._window
        try:
            for entry in map(Entry.of, items):
                with self._changed:
                    window.add(entry)
                    self._changed.notify_all()
                    self._changed.wait_for(window.may_read)
                    if window.closed:
                        return
        except BaseException as error:
            window.input_error = error
        with self._changed:
            window.ended = True
            self._changed.notify_all()

    def _requests(self, attempt: int) -> Iterator[pb.RewriteStreamRequest]:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._window.may_send(attempt))
                request = self._window.request(attempt)
            if request is None:
                return
            yield request

    def _talk(self) -> None:
        while True:
            failure: RegenderError = UnavailableError("the server ended the stream")
            try:
                self._attempt()
            except grpc.RpcError as error:
                failure = translate(error, self._target)
            except RegenderError as error:
                failure = error
            except ValueError:
                failure = closed_error()
            with self._changed:
                again = self._window.rewind(failure)
                self._changed.notify_all()
            if not again:
                return
            time.sleep(self._window.pause)

    def _attempt(self) -> None:
        metadata = self._security.metadata()
        self._call = self._stub.RewriteStream(self._requests(self._window.attempt), None, metadata)
        for response in self._call:
            with self._changed:
                self._window.receive(response)
                self._changed.notify_all()
