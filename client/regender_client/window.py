"""The state of a stream, apart from threads and sockets."""

import time
from collections import deque
from dataclasses import dataclass

from regender_client import wire
from regender_client.errors import DeadlineError, InputError, RegenderError, UnavailableError
from regender_client.types import Item, Result, Variants
from regender_client.v1 import regender_pb2 as pb

_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.025, 0.5
_MOST_ITEMS = 1024
_MOST_BYTES = 1 << 20
_MESSAGE_ITEMS = 128
_MESSAGE_BYTES = 32 << 10


@dataclass(slots=True)
class Entry:
    """An item on its way. One that cannot be sent travels blank, to keep its place."""

    item: Item
    message: pb.Item
    error: InputError | None = None

    @classmethod
    def of(cls, item: Item) -> "Entry":
        try:
            return cls(item, wire.write_item(item))
        except InputError as error:
            return cls(item, pb.Item(), error)

    def result(self, answer: pb.Result) -> Result:
        result = Result.failed(self.item, self.error) if self.error else wire.read_result(answer)
        result.id = self.item.id
        return result

    def variants(self, answer: pb.VariantsResult) -> Variants | RegenderError:
        return self.error or wire.read_variants_result(answer)


class Window:
    """Holds every item from when it is read until its result is taken."""

    def __init__(self, timeout: float) -> None:
        self.attempt = 0
        self.pause = _FIRST_PAUSE_S  # Before the next attempt.
        self.ended = False  # The input has no more items.
        self.closed = False  # The caller wants no more results.
        self.input_error: BaseException | None = None
        self._timeout = timeout
        self._message_items = _MESSAGE_ITEMS
        self._unsent: deque[Entry] = deque()
        self._sent: deque[Entry] = deque()
        self._results: list[Result] = []
        self._count = self._bytes = self._numbered = 0
        self._progress = time.monotonic()
        self._failure: RegenderError | None = None

    def may_read(self) -> bool:
        return self.closed or (self._count < _MOST_ITEMS and self._bytes < _MOST_BYTES)

    def add(self, entry: Entry) -> None:
        if not self._waiting():
            self._progress = time.monotonic()
        self._numbered += 1
        entry.message.id = str(self._numbered)
        self._count += 1
        self._bytes += entry.message.ByteSize()
        self._unsent.append(entry)

    def may_send(self, attempt: int) -> bool:
        return bool(self._unsent) or self.ended or self.closed or attempt != self.attempt

    def request(self, attempt: int) -> pb.RewriteStreamRequest | None:
        """Packs what has gathered, however little. None ends the attempt's requests."""
        if self.closed or attempt != self.attempt:
            return None
        items: list[pb.Item] = []
        size = 0
        while self._unsent and len(items) < self._message_items and size < _MESSAGE_BYTES:
            self._sent.append(self._unsent.popleft())
            items.append(self._sent[-1].message)
            size += items[-1].ByteSize()
        return pb.RewriteStreamRequest(items=items) if items else None

    def receive(self, response: pb.RewriteStreamResponse) -> None:
        for answer in response.results:
            if not self._sent or answer.id != self._sent[0].message.id:
                raise RegenderError("the server answered out of order")
            entry = self._sent.popleft()
            self._bytes -= entry.message.ByteSize()
            self._results.append(entry.result(answer))
        self._progress = time.monotonic()
        self._failure = None
        self.pause = _FIRST_PAUSE_S

    def rewind(self, failure: RegenderError) -> bool:
        """Queues the unanswered items again. Returns whether to try once more."""
        self._unsent.extendleft(reversed(self._sent))
        self._sent.clear()
        if failure.reason == "TOO_MANY_ITEMS" and self._message_items > 1:
            # Asking `Info` first would take a turn of the round robin, and skew the streams.
            self._message_items //= 2
            failure = UnavailableError(str(failure))
        else:
            self.pause = min(2 * self.pause, _LONGEST_PAUSE_S)
        self._failure = failure
        self.attempt += 1
        return failure.retryable and not self.closed and not self._finished()

    def resume(self) -> None:
        """The time that the caller spent on its results is not held against the server."""
        self._progress = time.monotonic()

    def may_take(self) -> bool:
        fatal = self._failure is not None and not self._failure.retryable
        return bool(self._results) or self._finished() or fatal

    def patience(self) -> float:
        """Returns how long to wait before looking again."""
        return (
            self._progress + self._timeout - time.monotonic() if self._waiting() else self._timeout
        )

    def take(self) -> list[Result] | None:
        """Returns the results that are ready, or None after the last one."""
        results, self._results = self._results, []
        self._count -= len(results)
        if results:
            return results
        if self._finished():
            if self.input_error:
                raise self.input_error
            return None
        if self._failure and not self._failure.retryable:
            raise self._failure
        if self._waiting() and self.patience() <= 0:
            gave_up = f"gave up after {self._timeout:g} s without an answer"
            raise (
                UnavailableError(f"{gave_up}: {self._failure}")
                if self._failure
                else DeadlineError(gave_up)
            )
        return []

    def _waiting(self) -> bool:
        return bool(self._unsent or self._sent)

    def _finished(self) -> bool:
        return self.ended and not self._waiting()
