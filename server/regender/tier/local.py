"""A Triton tier that owns its Triton."""

import asyncio

from regender.engine import EngineSettings
from regender.tagger import encoding
from regender.tagger.folder import ModelFolder
from regender.tier.process import TritonProcess
from regender.tier.triton import TritonTier
from regender_client.errors import RegenderError, UnavailableError
from regender_client.security import Security

_START_TIMEOUT_S = 120


class LocalTritonTier(TritonTier):
    def __init__(
        self, models: dict[str, ModelFolder], instances: int, calls: int, engines: EngineSettings
    ) -> None:
        self._triton = TritonProcess(models, instances, engines)
        super().__init__(models, self._triton.address, calls, Security())

    async def recover(self, models: list[str]) -> None:
        """Starts Triton afresh, since it does not restart a dead model process."""
        await asyncio.to_thread(self._triton.stop, 0)
        await self.start()

    async def start(self) -> None:
        self._triton.start()
        for _ in range(_START_TIMEOUT_S * 10):
            await asyncio.sleep(0.1)
            if not self._triton.pid:
                raise RegenderError(f"Triton stopped while starting:\n{self._triton.last_words()}")
            try:
                await self.run(next(iter(self._hashes)), [encoding.window([])])
            except UnavailableError:
                continue
            return
        raise RegenderError(f"Triton did not start within {_START_TIMEOUT_S} s")

    async def close(self) -> None:
        await super().close()
        await asyncio.to_thread(self._triton.close)
