"""Runs the models on threads of this process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from regender.tagger.folder import ModelFolder
from regender.tier.base import Tier
from regender.tier.model import TaggerModel
from regender_client.errors import RegenderError


class EmbeddedTier(Tier):
    name = "embedded"

    def __init__(self, models: dict[str, ModelFolder], threads: int) -> None:
        self.calls = threads
        self._models = {lang: TaggerModel(folder) for lang, folder in models.items()}
        # One set of threads for each of the front's lanes.
        self._pool = ThreadPoolExecutor(2 * threads, "model")

    async def run(self, lang: str, windows: list[bytes]) -> list[bytes]:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._pool, self._models[lang].run, windows)
        except Exception as error:
            raise RegenderError(f"tagger_{lang} failed ({type(error).__name__})") from None

    async def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
