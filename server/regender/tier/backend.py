"""What each `model.py` runs inside Triton's Python backend."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import triton_python_backend_utils as triton

from regender.engine import EngineSettings, Model
from regender.engines import model_source, open_model
from regender.tagger import encoding
from regender.tagger.folder import ModelFolder
from regender.tier.model import TaggerModel
from regender_client.errors import RegenderError


class _Backend:
    _model: Model

    def initialize(self, args: dict[str, str]) -> None:
        if not np.__version__.startswith("1."):
            raise triton.TritonModelException(
                "Triton returns empty outputs unless numpy is below 2"
            )
        self._name = args["model_name"]
        self._folder = Path(args["model_repository"], args["model_version"])
        on_gpu = args["model_instance_kind"] == "GPU"
        self._gpu = int(args["model_instance_device_id"]) if on_gpu else None

    def execute(self, requests: list[Any]) -> list[Any]:
        wanted = [[] if each.is_cancelled() else _windows(each) for each in requests]
        try:
            everything = [window for windows in wanted for window in windows]
            answers = iter(self._model.run(everything) if everything else [])
        except Exception:
            if len(requests) == 1:
                return [
                    _failure(
                        "the model could not run on these windows", triton.TritonError.INVALID_ARG
                    )
                ]
            # One caller's bad request must not fail the others.
            return [response for each in requests for response in self.execute([each])]
        return [self._response([next(answers) for _ in windows]) for windows in wanted]

    def _response(self, answers: list[bytes]) -> Any:
        if not answers:
            return _failure("cancelled", triton.TritonError.CANCELLED)
        outputs = {"PROPOSALS": answers, "MODEL": [self._model.hash.encode()] * len(answers)}
        tensors = [
            triton.Tensor(name, np.array(rows, object)[:, None]) for name, rows in outputs.items()
        ]
        return triton.InferenceResponse(tensors)


class TritonTagger(_Backend):
    def initialize(self, args: dict[str, str]) -> None:
        super().initialize(args)
        self._model = TaggerModel(ModelFolder.open(self._folder / "tagger"), self._gpu)
        self._model.run([encoding.window([])])  # Warms up.


class TritonOptional(_Backend):
    """Loads at its first request, so that Triton starts without torch or the weights."""

    def execute(self, requests: list[Any]) -> list[Any]:
        if not hasattr(self, "_model"):
            lm = os.getenv("REGENDER_INFILL_LM")
            settings = EngineSettings(infill_lm=lm, t5_dir=self._folder / "t5")
            try:
                self._model = open_model(*model_source(self._name, settings), self._gpu)
            except RegenderError as error:
                return [_failure(str(error), triton.TritonError.UNSUPPORTED) for _ in requests]
        return super().execute(requests)


def _windows(request: Any) -> list[bytes]:
    windows: list[bytes] = (
        triton.get_input_tensor_by_name(request, "WINDOW").as_numpy()[:, 0].tolist()
    )
    return windows


def _failure(message: str, code: Any) -> Any:
    return triton.InferenceResponse(error=triton.TritonError(message, code))
