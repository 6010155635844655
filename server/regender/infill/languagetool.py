"""A client of LanguageTool's HTTP API: POST /v2/check."""

import json
import threading
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from http.client import HTTPException
from itertools import accumulate
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import Request, urlopen

from regender_client import InputError, RegenderError, UnavailableError

_GAP = "\n\n"  # Each sentence is a paragraph.
_REQUEST_BYTES = 20_000
_TIMEOUT = 20.0
_MINUTE = 60.0
# LanguageTool's own service allows so many requests and bytes a minute, without and with a key.
_HOSTED = ("languagetool.org", "languagetoolplus.com")
_FREE, _PREMIUM = (20, 75_000), (80, 300_000)
_CAUSES = {
    400: "it refused the request",
    401: "it refused the key",
    403: "it refused the key, the address or the rate",
    404: "the address is not that of its API",
    413: "its limit on a text's length is too low",
    429: "its rate limit is reached",
}
# These rules judge a sentence by its neighbours, which here come from other texts.
_ACROSS_SENTENCES = "REPETITIONS_STYLE"


def _unavailable(cause: str) -> UnavailableError:
    return UnavailableError(f"LanguageTool is unavailable: {cause}", "LANGUAGETOOL_UNAVAILABLE")


class Allowance:
    """So many requests and bytes in any minute."""

    def __init__(self, requests: int, size: int) -> None:
        self._requests, self._size = requests, size
        self._sent: deque[tuple[float, int]] = deque()
        self._lock = threading.Lock()

    def take(self, size: int, now: float) -> bool:
        with self._lock:
            while self._sent and self._sent[0][0] <= now - _MINUTE:
                self._sent.popleft()
            total = size + sum(each for _, each in self._sent)
            if allowed := len(self._sent) < self._requests and total <= self._size:
                self._sent.append((now, size))
            return allowed


class LanguageTool:
    def __init__(self, url: str | None, key_file: Path | None, lang: str) -> None:
        try:
            address = urlsplit(url or "")
        except ValueError:
            address = urlsplit("")
        if address.scheme not in ("http", "https") or not address.hostname:
            raise InputError(
                "this preset sends the text to LanguageTool: set REGENDER_LANGUAGETOOL_URL to the "
                "http or https address of a server",
                "LANGUAGETOOL_NOT_SET",
            )
        root = address.path.rstrip("/").removesuffix("/check").removesuffix("/v2")
        self._url = address._replace(path=root + "/v2/check").geturl()
        self._fields = {"language": lang, "disabledCategories": _ACROSS_SENTENCES}
        self._fields |= _account(key_file) if key_file else {}
        hosted = ".".join(address.hostname.split(".")[-2:]) in _HOSTED
        self._allowance = Allowance(*(_PREMIUM if key_file else _FREE)) if hosted else None

    def check(self, sentences: Sequence[str]) -> list[bool | RegenderError]:
        """Says whether each sentence is free of errors. Nothing more is sent after a failure."""
        verdicts: list[bool | RegenderError] = []
        try:
            for lot in _lots(sentences):
                # Offsets count UTF-16 units.
                ends = [*accumulate(len((each + _GAP).encode("utf-16-le")) // 2 for each in lot)]
                faulty = {bisect_right(ends, offset) for offset in self._offsets(_GAP.join(lot))}
                verdicts += [i not in faulty for i in range(len(lot))]
        except UnavailableError as error:
            verdicts += [error] * (len(sentences) - len(verdicts))
        return verdicts

    def _offsets(self, text: str) -> list[int]:
        if self._allowance and not self._allowance.take(len(text.encode()), time.monotonic()):
            raise _unavailable(_CAUSES[429])
        body = urlencode(self._fields | {"text": text}).encode()
        # An error's body may quote the text or the key, so it is never read.
        try:
            with urlopen(Request(self._url, body), timeout=_TIMEOUT) as response:
                answer = json.load(response)
            offsets = [int(match["offset"]) for match in answer["matches"]]
            incomplete = answer.get("warnings", {}).get("incompleteResults")
        except HTTPError as error:
            error.close()
            cause = _CAUSES.get(error.code, "it failed")
            raise _unavailable(f"{cause} (HTTP {error.code})") from None
        except (OSError, HTTPException) as error:
            cause = type(getattr(error, "reason", error)).__name__
            raise _unavailable(f"it did not answer ({cause})") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise _unavailable("its answer is not that of /v2/check") from None
        if incomplete:
            raise _unavailable("it checked only a part of the text in time")
        return offsets


def _account(key_file: Path) -> dict[str, str]:
    try:
        username, key = key_file.read_text(encoding="utf-8").split()
    except (OSError, ValueError):
        message = f"{key_file} must hold a LanguageTool user name and an API key, one a line"
        raise InputError(message, "LANGUAGETOOL_NOT_SET") from None
    return {"username": username, "apiKey": key}


def _lots(sentences: Sequence[str]) -> Iterator[list[str]]:
    lot: list[str] = []
    size = 0
    for sentence in sentences:
        fitting = sentence.encode(errors="replace")[:_REQUEST_BYTES]
        if lot and size + len(fitting) > _REQUEST_BYTES:
            yield lot
            lot, size = [], 0
        lot.append(fitting.decode(errors="ignore"))
        size += len(fitting) + len(_GAP)
    if lot:
        yield lot
