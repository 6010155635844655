"""What the front asks of a model tier."""

from abc import ABC, abstractmethod


class Tier(ABC):
    name: str
    calls: int  # How many calls keep it busy.

    @abstractmethod
    async def run(self, model: str, rows: list[bytes]) -> list[bytes]:
        """Returns a model's answer to each row, or raises a `RegenderError`.

        An `UnavailableError` means that the model is broken. Any other may be the rows' fault.
        """

    def expect(self, model: str, content_hash: str) -> None:
        """Says which weights the front has prepared its rows for."""

    async def start(self) -> None:
        """Starts whatever the tier owns."""

    async def recover(self, models: list[str]) -> None:
        """Tries to mend the taggers that have failed."""

    async def close(self) -> None:
        """Stops whatever the tier owns."""
