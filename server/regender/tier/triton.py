"""Reaches the models on a Triton server."""

import asyncio
from contextlib import suppress

import numpy as np
from tritonclient.grpc import InferInput, aio
from tritonclient.utils import InferenceServerException

from regender.tagger.folder import ModelFolder
from regender.tier.base import Tier
from regender_client.connection import CHANNEL_OPTIONS
from regender_client.errors import UnavailableError
from regender_client.security import Security

_CALL_TIMEOUT_S = 10
_LOAD_TIMEOUT_S = 60


class WrongModelError(UnavailableError):
    reason = "WRONG_MODEL"


class TritonTier(Tier):
    name = "triton"

    def __init__(
        self, models: dict[str, ModelFolder], address: str, calls: int, security: Security
    ) -> None:
        self.calls = calls
        self._models = models
        self._security = security
        options = [*CHANNEL_OPTIONS, ("grpc.lb_policy_name", "round_robin")]
        credentials = security.credentials(address)
        self._client = aio.InferenceServerClient(address, creds=credentials, channel_args=options)

    async def run(self, lang: str, windows: list[bytes]) -> list[bytes]:
        tensor = InferInput("WINDOW", [len(windows), 1], "BYTES")
        tensor.set_data_from_numpy(np.array(windows, object)[:, None])
        try:
            answer = await self._client.infer(
                f"tagger_{lang}",
                [tensor],
                client_timeout=_CALL_TIMEOUT_S,
                headers=dict(self._security.metadata()),
            )
        except InferenceServerException as error:
            # Triton's own message may hold a traceback.
            status = str(error.status()).removeprefix("StatusCode.")
            raise UnavailableError(f"Triton did not run tagger_{lang}: {status}") from None
        served, ours = answer.as_numpy("MODEL")[0, 0].decode(), self._models[lang].hash
        if served != ours:
            raise WrongModelError(
                f"Triton's tagger_{lang} is model {served}, but the front's is {ours}"
            )
        proposals: list[bytes] = answer.as_numpy("PROPOSALS")[:, 0].tolist()
        return proposals

    async def recover(self, langs: list[str]) -> None:
        """Reloads the models, which Triton allows under explicit model control."""
        headers = dict(self._security.metadata())
        for lang in langs:
            with suppress(InferenceServerException, TimeoutError):
                async with asyncio.timeout(_LOAD_TIMEOUT_S):
                    await self._client.load_model(f"tagger_{lang}", headers)

    async def close(self) -> None:
        await self._client.close()
