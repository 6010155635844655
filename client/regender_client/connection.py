"""What the two clients share: the channel's settings, and the meaning of its errors."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import grpc

from regender_client import errors, wire
from regender_client.security import File, Security

_SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "healthCheckConfig": {"serviceName": wire.SERVICE},
    "methodConfig": [
        {
            "name": [
                {"service": wire.SERVICE, "method": method}
                for method in ("Rewrite", "RewriteBatch", "Variants", "VariantsBatch", "Info")
            ],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.1s",
                "maxBackoff": "1s",
                "backoffMultiplier": 2.5,
                "retryableStatusCodes": ["UNAVAILABLE", "RESOURCE_EXHAUSTED"],
            },
        }
    ],
}
# Also used toward Triton.
CHANNEL_OPTIONS: list[tuple[str, int | str]] = [
    ("grpc.max_receive_message_length", -1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.enable_http_proxy", 0),  # Text goes to the address given, and nowhere else.
]
_KEEPALIVE = [
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
]
_ERRORS = {kind.code: kind for kind in errors.RegenderError.__subclasses__()}
# Without a reason from the server, these mean that the call was cut on the way: by a server that
# stops, by a proxy's reset, or by a write that raced the end of a stream.
_CUT = ("CANCELLED", "INTERNAL", "UNKNOWN")


class Connection:
    _channels: Any  # The module that makes channels.
    _closed = False

    def __init__(
        self,
        target: str = "127.0.0.1:50051",
        *,
        timeout: float = 60.0,
        retry: bool = True,
        tls: bool | None = None,
        ca_file: File | None = None,
        cert_file: File | None = None,
        key_file: File | None = None,
        token_file: File | None = None,
    ) -> None:
        """`timeout` is a call's deadline, and how long a stream waits for its next answer.

        With `retry`, a unary call that finds the server away or overloaded is tried five times.
        """
        self.target = target
        self.timeout = timeout
        self._retry = retry
        self._security = Security(tls, ca_file, cert_file, key_file, token_file)
        self._credentials = self._security.credentials(target)
        self._opened()

    def _opened(self) -> None:
        """Lets a subclass make its channel."""

    def _channel(self) -> Any:
        config = ("grpc.service_config", json.dumps(_SERVICE_CONFIG))
        options = [*CHANNEL_OPTIONS, *_KEEPALIVE, config, ("grpc.enable_retries", int(self._retry))]
        if self._credentials:
            return self._channels.secure_channel(self.target, self._credentials, options)
        return self._channels.insecure_channel(self.target, options)

    def _seconds(self, timeout: float | None) -> float:
        return self.timeout if timeout is None else timeout

    @contextmanager
    def _call(self, timeout: float | None) -> Iterator[dict[str, Any]]:
        """Yields the keywords of a unary call, and translates its failure."""
        if self._closed:
            raise closed_error()
        try:
            yield {"timeout": self._seconds(timeout), "metadata": self._security.metadata()}
        except grpc.RpcError as error:
            raise translate(error, self.target) from None


def closed_error() -> errors.RegenderError:
    return errors.RegenderError("the client is closed", "CLIENT_CLOSED")


def translate(error: grpc.RpcError, target: str) -> errors.RegenderError:
    kind = _ERRORS.get(error.code().name, errors.RegenderError)
    pairs: Any = error.trailing_metadata() or ()
    trailers = dict(iter(pairs))
    if wire.REASON_KEY in trailers:
        return kind(str(error.details()), str(trailers[wire.REASON_KEY]))
    if error.code().name in _CUT:
        kind = errors.UnavailableError
    if kind is errors.OverloadedError and "larger than max" in str(error.details()):
        message = f"the message is past the limit of {wire.MAX_MESSAGE_BYTES} bytes: use a stream"
        return errors.InputError(message, "MESSAGE_TOO_LARGE")
    return kind(f"no answer from {target}: {error.details()}")
