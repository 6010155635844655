"""Names the install command of a library that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from regender_client import InputError

# Classla pins versions of torch and protobuf that it does not need, and that we cannot use.
_CLASSLA = "pip install --no-deps classla==2.2.3"


@contextmanager
def needing(extra: str, what: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        name = (error.name or "").partition(".")[0]
        cure = _CLASSLA if name == "classla" else f'pip install ".[{extra}]" in the checkout'
        raise InputError(f"{what} needs {name}: {cure}", "ENGINE_NOT_INSTALLED") from None
