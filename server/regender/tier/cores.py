"""Keeps torch to one core. Its steps here are small, and callers run several at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import torch

_SETTING = threading.Lock()


@contextmanager
def one_core() -> Iterator[None]:
    """Affects only this thread. Torch also takes the count for new threads, so that is undone."""
    with _SETTING:
        usual = torch.get_num_threads()
        torch.set_num_threads(1)
        undo = threading.Thread(target=torch.set_num_threads, args=(usual,))
        undo.start()
        undo.join()
    try:
        yield
    finally:
        torch.set_num_threads(usual)
