"""Reaches the models on a Triton server."""

import asyncio
import json
from contextlib import suppress
from typing import Any

import numpy as np
from google.protobuf.json_format import MessageToJson
from tritonclient.grpc import InferInput, aio
from tritonclient.utils import InferenceServerException

from regender.engines import OPTIONAL_MODELS
from regender.tagger.folder import ModelFolder
from regender.tier.base import Tier
from regender_client.connection import CHANNEL_OPTIONS
from regender_client.errors import InputError, RegenderError, UnavailableError
from regender_client.security import Security

_CALL_TIMEOUT_S = 10
_OPTIONAL_TIMEOUT_S = 600  # The first call may download the weights.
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
        self._hashes = {folder.name: folder.hash for folder in models.values()}
        self._security = security
        self._address = address
        self._crashed: set[str] = set()  # The models that may have lost a process.
        self._loading = asyncio.Lock()
        self._credentials = security.credentials(address)
        self._client = self._connect(_EVERY_REPLICA)

    def expect(self, model: str, content_hash: str) -> None:
        self._hashes[model] = content_hash

    async def run(self, model: str, rows: list[bytes]) -> list[bytes]:
        if model not in OPTIONAL_MODELS:
            return await self._infer(model, rows, _CALL_TIMEOUT_S)
        try:
            return await self._infer(model, rows, _OPTIONAL_TIMEOUT_S)
        except UnavailableError as error:
            if isinstance(error, WrongModelError):
                raise
        # Nothing probes these models, so the call that misses one has it loaded.
        async with self._loading:
            await self._load([model])
        return await self._infer(model, rows, _OPTIONAL_TIMEOUT_S)

    async def _infer(self, model: str, rows: list[bytes], timeout: float) -> list[bytes]:
        tensor = InferInput("WINDOW", [len(rows), 1], "BYTES")
        tensor.set_data_from_numpy(np.array(rows, object)[:, None])
        try:
            answer = await self._client.infer(
                model,
                [tensor],
                client_timeout=timeout,
                headers=self._headers(),
            )
        except InferenceServerException as error:
            if error.status() == "StatusCode.INTERNAL":
                self._crashed.add(model)
            raise _translate(error, model) from None
        served, ours = answer.as_numpy("MODEL")[0, 0].decode(), self._hashes[model]
        if served != ours:
            raise WrongModelError(f"Triton's {model} is model {served}, but the front's is {ours}")
        proposals: list[bytes] = answer.as_numpy("PROPOSALS")[:, 0].tolist()
        return proposals

    async def recover(self, models: list[str]) -> None:
        await self._load(models)

    async def _load(self, models: list[str]) -> None:
        """Loads the models, which Triton allows under explicit model control.

        The replica is drawn at random: in strict turns with the probes, a broken one could be
        missed every time.
        """
        async with self._connect(_ANY_REPLICA) as client:
            for model in models:
                with suppress(InferenceServerException, TimeoutError):
                    async with asyncio.timeout(_LOAD_TIMEOUT_S):
                        await self._reload(client, model)

    async def _reload(self, client: Any, name: str) -> None:
        """Triton reloads only a model that has changed, so a counter in its config is raised.

        Fronts that do so at once send the same number, and cause one reload.
        """
        headers = self._headers()
        if not await client.is_model_ready(name, headers=headers):
            await client.load_model(name, headers)
        elif name in self._crashed:
            config = (await client.get_model_config(name, headers=headers)).config
            reloads = config.parameters["reloads"]
            reloads.string_value = str(int(reloads.string_value or 0) + 1)
            changed = MessageToJson(config, preserving_proto_field_name=True)
            await client.load_model(name, headers, changed)
        self._crashed.discard(name)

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


def _translate(error: InferenceServerException, model: str) -> RegenderError:
    """Triton's own message is not passed on, since it may hold a traceback."""
    status = str(error.status()).removeprefix("StatusCode.")
    if status == "UNIMPLEMENTED" and model in OPTIONAL_MODELS:  # The message is our backend's.
        return RegenderError(f"Triton could not load {model}: {error.message()}", "MODEL_MISSING")
    kind = RegenderError if status == "INVALID_ARGUMENT" else UnavailableError
    if status == "UNAVAILABLE" and "handshake" in str(error.message()).lower():
        status += " (the TLS handshake failed)"
    return kind(f"Triton did not run {model}: {status}")
