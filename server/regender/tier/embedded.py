"""Runs the models on threads of this process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from regender.engine import EngineSettings
from regender.tagger.folder import ModelFolder
from regender.tier.base import Tier
from regender.tier.model import TaggerModel
from regender.tier.optional import OptionalModels
from regender_client.errors import RegenderError


class EmbeddedTier(Tier):
    name = "embedded"

    def __init__(
        self, models: dict[str, ModelFolder], threads: int, engines: EngineSettings
    ) -> None:
        self.calls = threads
        self._taggers = {folder.name: TaggerModel(folder) for folder in models.values()}
        self._optional = OptionalModels(engines, threads)
        # One set of threads for each of the tagger's lanes.
        self._pool = ThreadPoolExecutor(2 * threads, "model")

    async def run(self, model: str, rows: list[bytes]) -> list[bytes]:
        try:
            if tagger := self._taggers.get(model):
                return await asyncio.wrap_future(self._pool.submit(tagger.run, rows))
            return await asyncio.wrap_future(self._optional.submit(model, rows))
        except RegenderError:
            raise
        except Exception as error:
            raise RegenderError(f"{model} failed ({type(error).__name__})") from None

    async def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._optional.close()
