"""Opens a command's input and output. Both keep line ends and undecodable bytes."""

import codecs
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from regender_client import InputError

STANDARD = Path("-")


def _as_text(file: BinaryIO, encoding: str) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(file, codecs.lookup(encoding).name, "surrogateescape", newline="")
    except LookupError:
        raise InputError(f"unknown --encoding {encoding}") from None


def open_input(path: Path, encoding: str) -> TextIO:
    """The file is left open: a thread may still be waiting on it when the command ends."""
    name = sys.stdin.fileno() if path == STANDARD else path
    return _as_text(open(name, "rb", closefd=path != STANDARD), encoding)


@contextmanager
def open_output(path: Path | None, encoding: str) -> Iterator[TextIO]:
    """A file appears only when it is complete, so it can also be the input."""
    if path is None or path == STANDARD or (path.exists() and not path.is_file()):
        name = sys.stdout.fileno() if path in (None, STANDARD) else str(path)
        with _as_text(open(name, "wb", closefd=isinstance(name, str)), encoding) as file:
            yield file
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no such folder")
    with tempfile.TemporaryDirectory(prefix=".regender-", dir=path.parent) as folder:
        partial = Path(folder, path.name)
        with _as_text(partial.open("wb"), encoding) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
