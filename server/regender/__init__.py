"""Rewrites the grammatical gender of a text to fit the people in it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regender.local import Rewriter

__all__ = ["Rewriter"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """Imports ONNX Runtime only for programs that run a model."""
    if name != "Rewriter":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from regender.local import Rewriter

    return Rewriter
