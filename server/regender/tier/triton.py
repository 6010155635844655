"""Reaches the models on a Triton server."""

import asyncio
import json
from contextlib import suppress
from typing import Any

import numpy as np
from google.protobuf.json_format import MessageToJson
from tritonclient.grpc import InferInput, aio
from tritonclient.utils import InferenceServerException

from regender.tagger.folder import ModelFolder
from regender.tier.base import Tier
from regender_client.connection import CHANNEL_OPTIONS
from regender_client.errors import InputError, RegenderError, UnavailableError
from regender_client.security import Security

_CALL_TIMEOUT_S = 10
_LOAD_TIMEOUT_S = 60
# A replica that is stopping answers NOT_FOUND. The next attempt goes to the next replica.
_EVERY_REPLICA = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "methodConfig": [
        {
            "name": [{"service": "inference.GRPCInferenceService", "method": "ModelInfer"}],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.005s",
                "maxBackoff": "0.02s",
                "backoffMultiplier": 2,
                "retryableStatusCodes": ["UNAVAILABLE", "NOT_FOUND"],
            },
        }
    ],
}
_ANY_REPLICA = {"loadBalancingConfig": [{"pick_first": {"shuffleAddressList": True}}]}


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
        self._address = address
        self._crashed: set[str] = set()  # The languages that may have lost a model process.
        self._credentials = security.credentials(address)
        self._client = self._connect(_EVERY_REPLICA)

    async def run(self, lang: str, windows: list[bytes]) -> list[bytes]:
        tensor = InferInput("WINDOW", [len(windows), 1], "BYTES")
        tensor.set_data_from_numpy(np.array(windows, object)[:, None])
        try:
            answer = await self._client.infer(
                f"tagger_{lang}",
                [tensor],
                client_timeout=_CALL_TIMEOUT_S,
                headers=self._headers(),
            )
        except InferenceServerException as error:
            if error.status() == "StatusCode.INTERNAL":
                self._crashed.add(lang)
            raise _translate(error, lang) from None
        served, ours = answer.as_numpy("MODEL")[0, 0].decode(), self._models[lang].hash
        if served != ours:
            raise WrongModelError(
                f"Triton's tagger_{lang} is model {served}, but the front's is {ours}"
            )
        proposals: list[bytes] = answer.as_numpy("PROPOSALS")[:, 0].tolist()
        return proposals

    async def recover(self, langs: list[str]) -> None:
        """Reloads the models, which Triton allows under explicit model control.

        The replica is drawn at random: in strict turns with the probes, a broken one could be
        missed every time.
        """
        async with self._connect(_ANY_REPLICA) as client:
            for lang in langs:
                with suppress(InferenceServerException, TimeoutError):
                    async with asyncio.timeout(_LOAD_TIMEOUT_S):
                        await self._reload(client, lang)

    async def _reload(self, client: Any, lang: str) -> None:
        """Triton reloads only a model that has changed, so a counter in its config is raised.

        Fronts that do so at once send the same number, and cause one reload.
        """
        name, headers = f"tagger_{lang}", self._headers()
        if not await client.is_model_ready(name, headers=headers):
            await client.load_model(name, headers)
        elif lang in self._crashed:
            config = (await client.get_model_config(name, headers=headers)).config
            reloads = config.parameters["reloads"]
            reloads.string_value = str(int(reloads.string_value or 0) + 1)
            changed = MessageToJson(config, preserving_proto_field_name=True)
            await client.load_model(name, headers, changed)
        self._crashed.discard(lang)

    async def close(self) -> None:
        await self._client.close()

    def _connect(self, config: object) -> Any:
        options = [*CHANNEL_OPTIONS, ("grpc.service_config", json.dumps(config))]
        return aio.InferenceServerClient(
            self._address, creds=self._credentials, channel_args=options
        )

    def _headers(self) -> dict[str, str]:
        """Has the token for a proxy, and for Triton's `--grpc-restricted-protocol=…:token=…`."""
        try:
            headers = dict(self._security.metadata())
        except InputError:  # Not the caller's input.
            raise UnavailableError("the token for Triton cannot be read") from None
        if headers:
            headers["triton-grpc-protocol-token"] = headers["authorization"].removeprefix("Bearer ")
        return headers


def _translate(error: InferenceServerException, lang: str) -> RegenderError:
    """Triton's own message is not passed on, since it may hold a traceback."""
    status = str(error.status()).removeprefix("StatusCode.")
    kind = RegenderError if status == "INVALID_ARGUMENT" else UnavailableError
    if status == "UNAVAILABLE" and "handshake" in str(error.message()).lower():
        status += " (the TLS handshake failed)"
    return kind(f"Triton did not run tagger_{lang}: {status}")
