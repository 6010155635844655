"""The Python SDK for Regender."""

from importlib import import_module
from typing import TYPE_CHECKING

from regender_client.errors import (
    AuthError,
    DeadlineError,
    InputError,
    OverloadedError,
    RegenderError,
    UnavailableError,
)
from regender_client.types import (
    Edit,
    Info,
    Item,
    LanguageInfo,
    Referent,
    Result,
    Slot,
    Variant,
    Variants,
)

if TYPE_CHECKING:
    from regender_client.aio import AsyncClient
    from regender_client.client import Client

__all__ = [
    "AsyncClient",
    "AuthError",
    "Client",
    "DeadlineError",
    "Edit",
    "Info",
    "InputError",
    "Item",
    "LanguageInfo",
    "OverloadedError",
    "Referent",
    "RegenderError",
    "Result",
    "Slot",
    "UnavailableError",
    "Variant",
    "Variants",
]

_CLIENTS = {"Client": "client", "AsyncClient": "aio"}


def __getattr__(name: str) -> object:
    """Imports gRPC only for programs that make a client."""
    if name not in _CLIENTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_CLIENTS[name]}"), name)
