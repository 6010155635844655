"""Sends a file's parts through a rewriter, and writes them out in order."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, TextIO, TypeVar

from regender.cli.files import display_name
from regender.formats.part import Part, Withheld
from regender_client import InputError, Item, RegenderError

Thing = TypeVar("Thing")

_MOST_MESSAGES = 20
_BLANK = Item("")  # Keeps the place of a part that has no item.


def progress(
    things: Iterable[Thing], shown: bool = True, total: int | None = None
) -> AbstractContextManager[Iterable[Thing]]:
    """Shows progress on a terminal, once the work has proved long."""
    if not (shown and sys.stderr.isatty()):
        return nullcontext(things)
    from tqdm import tqdm

    return tqdm(things, total=total, unit=" texts", delay=1, leave=False)


class Run:
    def __init__(self, path: Path) -> None:
        self.name = display_name(path)
        self.failures = 0
        self.withheld = 0  # By the format, not by the model.
        self._pending: deque[Part] = deque()

    def write(
        self, parts: Iterable[Part], answer: Callable[[Iterable[Item]], Iterator[Any]], out: TextIO
    ) -> None:
        """`answer` yields a result, or an error, for each item."""
        with progress(answer(self._items(parts)), not out.isatty()) as answers:
            for each in answers:
                part = self._pending.popleft()
                error: RegenderError | None = part.error
                if part.item:
                    error = (
                        each if isinstance(each, RegenderError) else getattr(each, "error", None)
                    )
                if error:
                    self._report(part.line, error)
                try:
                    out.write(self._rendered(part, each))
                except UnicodeEncodeError:
                    cause = f"the new letters cannot be written in {out.encoding}"
                    raise InputError(f"{self.name}, line {part.line}: {cause}") from None
                if not self._pending:
                    out.flush()

    def finish(self) -> None:
        if self.withheld > _MOST_MESSAGES:
            print(f"regender: {self.withheld:,} texts were withheld in all", file=sys.stderr)
        if self.failures > _MOST_MESSAGES:
            print(f"regender: {self.failures:,} texts failed in all", file=sys.stderr)
        if self.failures:
            sys.exit(1)

    def _items(self, parts: Iterable[Part]) -> Iterator[Item]:
        try:
            for part in parts:
                self._pending.append(part)
                yield part.item or _BLANK
        except UnicodeError:
            raise InputError(
                f"{self.name} is not in the encoding given: check --encoding"
            ) from None
        except InputError as error:
            raise InputError(f"{self.name}, {error}") from None

    def _rendered(self, part: Part, answer: Any) -> str:
        try:
            return part.render(answer) if part.item and part.render else part.raw
        except Withheld as cause:
            self.withheld += 1
            if self.withheld <= _MOST_MESSAGES:
                message = f"regender: {self.name}, line {part.line}: withheld: {cause}"
                print(message, file=sys.stderr)
            return part.raw

    def _report(self, line: int, error: RegenderError) -> None:
        self.failures += 1
        if self.failures <= _MOST_MESSAGES:
            print(f"regender: {self.name}, line {line}: {error}", file=sys.stderr)
