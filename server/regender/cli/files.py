"""Opens a command's input and output. Both keep line ends and undecodable bytes."""

import codecs
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from regender_client import InputError

STANDARD = Path("-")
_HEAD_BYTES = 1 << 16
_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_UNMARKED = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}  # These add none.


def display_name(path: Path) -> str:
    return "standard input" if path == STANDARD else str(path)


def _codec(encoding: str) -> str:
    try:
        "".encode(encoding)  # Refuses the codecs that are not for text.
        return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise InputError(f'unknown encoding "{encoding}": name another with --encoding') from None


def _as_text(file: BinaryIO, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(file, _codec(encoding), "surrogateescape", newline="")


def open_input(
    path: Path, encoding: str | None, declared: Callable[[bytes], str | None] | None = None
) -> TextIO:
    """A byte-order mark wins over `encoding`, and that over what `declared` finds in the file.

    The mark is read as U+FEFF, so writing in the returned file's encoding gives the same bytes.
    The file is left open: a thread may still be waiting on it when the command ends.
    """
    name = sys.stdin.fileno() if path == STANDARD else path
    file = io.BufferedReader(io.FileIO(name, closefd=path != STANDARD), _HEAD_BYTES)
    head = file.peek()
    marked = next((codec for codec in _MARKED if head.startswith("\ufeff".encode(codec))), None)
    if not (marked or encoding) and (b"\n\0" in head or b"\0\n" in head):
        cause = "the file is binary or UTF-16: name its encoding with --encoding"
        raise InputError(f"{display_name(path)}: {cause}")
    encoding = marked or encoding or (declared(head) if declared else None) or "utf-8"
    try:
        return _as_text(file, _UNMARKED.get(_codec(encoding), encoding))
    except InputError as error:
        raise InputError(f"{display_name(path)}: {error}") from None


@contextmanager
def open_output(path: Path | None, encoding: str, whole: bool = False) -> Iterator[TextIO]:
    """A file appears only when it is complete, so it can also be the input.

    With `whole`, a pipe or a terminal too gets everything or nothing.
    """
    if path is None or path == STANDARD or (path.exists() and not path.is_file()):
        name = sys.stdout.fileno() if path in (None, STANDARD) else str(path)
        with (
            open(name, "wb", closefd=isinstance(name, str)) as stream,
            _as_text(tempfile.TemporaryFile() if whole else stream, encoding) as file,
        ):
            yield file
            if whole:
                file.seek(0)
                shutil.copyfileobj(file.buffer, stream)  # type: ignore[type-var]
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
