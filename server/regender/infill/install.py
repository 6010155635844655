"""Names the install command of a library that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from regender_client import InputError

_EXTRA = 'pip install ".[engines]" in the checkout'
# Classla pins versions of torch and protobuf that it does not need, and that we cannot use.
_CLASSLA = "pip install --no-deps classla==2.2.3"


@contextmanager
def libraries() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        cure = _CLASSLA if name == "classla" else _EXTRA
        raise InputError(
            f"the infill engine needs {name}: {cure}", "ENGINE_NOT_INSTALLED"
        ) from None
