"""Reads certificates and tokens from files, for every gRPC channel that Regender opens."""

import re
import ssl
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import grpc

from regender_client.errors import InputError

File = str | PathLike[str]
_LOCAL = re.compile(r"(?:dns:///)?(?:localhost|127(?:\.\d+){3}|\[::1\]):\d+|unix:.*")


def read_file(path: File | None) -> bytes | None:
    try:
        return None if path is None else Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_tokens(path: File) -> list[str]:
    """Returns the tokens of a file, which has one on each line."""
    tokens = (read_file(path) or b"").decode("utf-8-sig", "replace").split()
    if not tokens or not all(token.isascii() and token.isprintable() for token in tokens):
        raise InputError(f"{path} must hold a token of printable ASCII characters")
    return tokens


def check_certificates(ca: File | None, cert: File | None, key: File | None) -> None:
    """gRPC reports a bad file only as a failure to connect or to bind."""
    if (cert is None) != (key is None):
        raise InputError("a certificate and its key must be given together")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if ca:
            context.load_verify_locations(ca)
        if cert:
            context.load_cert_chain(cert, key, password="")
    except OSError as error:
        names = ", ".join(str(path) for path in (ca, cert, key) if path)
        raise InputError(f"cannot use the PEM files {names}: {error.strerror}") from error


@dataclass(frozen=True)
class Security:
    tls: bool | None = None  # By default, TLS is used if any certificate is given.
    ca_file: File | None = None
    cert_file: File | None = None
    key_file: File | None = None
    token_file: File | None = None

    def credentials(self, target: str) -> grpc.ChannelCredentials | None:
        if not (self.tls or self.ca_file or self.cert_file or self.key_file):
            if self.token_file and self.tls is None and not _LOCAL.fullmatch(target):
                raise InputError(
                    f"the token would reach {target} unencrypted: set tls to true, or to false"
                )
            return None
        check_certificates(self.ca_file, self.cert_file, self.key_file)
        files = (self.ca_file, self.key_file, self.cert_file)
        return grpc.ssl_channel_credentials(*map(read_file, files))

    def metadata(self) -> tuple[tuple[str, str], ...]:
        """Reads the token anew, so that it can be rotated."""
        if not self.token_file:
            return ()
        return (("authorization", f"Bearer {read_tokens(self.token_file)[0]}"),)
