"""What the front asks of a model tier."""

from abc import ABC, abstractmethod


class Tier(ABC):
    name: str
    calls: int  # How many calls keep it busy.

    @abstractmethod
    async def run(self, lang: str, windows: list[bytes]) -> list[bytes]:
        """Returns each window's proposals, or raises a `RegenderError`.

        An `UnavailableError` means that the tier is broken. Any other may be the windows' fault.
        """

    async def start(self) -> None:
        """Starts whatever the tier owns."""

    async def recover(self, langs: list[str]) -> None:
        """Tries to mend the models that have failed."""

    async def close(self) -> None:
        """Stops whatever the tier owns."""
