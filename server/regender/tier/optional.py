"""Runs the optional engines' models on threads of this process."""

from concurrent.futures import Future, ThreadPoolExecutor

from regender.engine import EngineSettings, Model
from regender.engines import model_source, open_model
from regender.lazy import Lazy


class OptionalModels:
    def __init__(self, settings: EngineSettings, threads: int) -> None:
        self._sources: Lazy[str, tuple[str, str]] = Lazy(lambda name: model_source(name, settings))
        self._models: Lazy[tuple[str, str], Model] = Lazy(lambda source: open_model(*source))
        # Each has threads of its own, which its loading may block for minutes.
        self._pools: dict[str, ThreadPoolExecutor] = {}
        self._threads = threads

    def submit(self, name: str, rows: list[bytes]) -> Future[list[bytes]]:
        pool = self._pools.get(name) or self._pools.setdefault(
            name, ThreadPoolExecutor(self._threads, name)
        )
        return pool.submit(self._run, name, rows)

    def load(self, name: str) -> Model:
        return self._models[self._sources[name]]

    def _run(self, name: str, rows: list[bytes]) -> list[bytes]:
        model = self.load(name)
        from regender.tier.cores import one_core  # Needs torch, which the model has found.

        with one_core():
            return model.run(rows)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)
