"""Groups a lazy input into chunks, without waiting for a chunk to fill."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator

from regender_client import Item

_CHUNK_ITEMS = 256
_CHUNK_LENGTH = 30_000


def text_length(item: Item) -> int:
    return len(item.text) if isinstance(item.text, str) else 0


class _Reader(threading.Thread):
    def __init__(self, items: Iterable[Item]) -> None:
        super().__init__(daemon=True)
        self._items = items
        self.changed = threading.Condition()
        self.chunks: deque[list[Item]] = deque()
        self.ended = self.closed = False
        self.error: BaseException | None = None

    def run(self) -> None:
        length = 0
        try:
            for item in self._items:
                with self.changed:
                    if (
                        not self.chunks
                        or len(self.chunks[-1]) == _CHUNK_ITEMS
                        or length > _CHUNK_LENGTH
                    ):
                        self.changed.wait_for(lambda: len(self.chunks) < 2 or self.closed)
                        self.chunks.append([])
                        self.changed.notify()
                        length = 0
                    self.chunks[-1].append(item)
                length += text_length(item)
                if self.closed:
                    return
        except BaseException as error:
            self.error = error
        with self.changed:
            self.ended = True
            self.changed.notify()


def eager_chunks(items: Iterable[Item]) -> Iterator[tuple[list[Item], bool]]:
    """Yields what has arrived, and whether another chunk is ready."""
    reader = _Reader(items)
    reader.start()
    try:
        while True:
            with reader.changed:
                reader.changed.wait_for(lambda: reader.chunks or reader.ended)
                if not reader.chunks:
                    break
                chunk, more = reader.chunks.popleft(), bool(reader.chunks)
                reader.changed.notify()
            yield chunk, more
    finally:
        with reader.changed:
            reader.closed = True
            reader.changed.notify()
    if reader.error:
        raise reader.error
