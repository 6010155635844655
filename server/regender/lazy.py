"""Loads each heavy thing once, when it is first needed."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Lazy(Generic[Key, Value]):
    """A slow load holds up only those who want the same thing. A failed one is tried again."""

    def __init__(self, load: Callable[[Key], Value]) -> None:
        self._load = load
        self._loaded: dict[Key, Value] = {}
        self._locks: dict[Key, threading.Lock] = {}

    def __getitem__(self, key: Key) -> Value:
        if key not in self._loaded:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._loaded:
                    self._loaded[key] = self._load(key)
        return self._loaded[key]
