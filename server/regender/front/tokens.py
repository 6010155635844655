"""Checks bearer tokens against a file, which may change while the server runs."""

import hmac
import time
from contextlib import suppress
from pathlib import Path

from regender_client import AuthError, InputError
from regender_client.security import read_tokens

_REREAD_S = 1.0


class Tokens:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._tokens = read_tokens(path)
        self._read_at = time.monotonic()

    def check(self, authorization: str) -> None:
        if time.monotonic() - self._read_at > _REREAD_S:
            self._read_at = time.monotonic()
            with suppress(InputError):  # The file may be missing for a moment while it is replaced.
                self._tokens = read_tokens(self._path)
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer":
            raise AuthError("the server needs a bearer token")
        if not any(hmac.compare_digest(token.encode(), each.encode()) for each in self._tokens):
            raise AuthError("the bearer token is wrong")
