"""What `model.py` runs inside Triton's Python backend."""

from pathlib import Path
from typing import Any

import numpy as np
import triton_python_backend_utils as triton

from regender.tagger import encoding
from regender.tagger.folder import ModelFolder
from regender.tier.model import TaggerModel


class TritonTagger:
    def initialize(self, args: dict[str, str]) -> None:
        if not np.__version__.startswith("1."):
            raise triton.TritonModelException(
                "Triton returns empty outputs unless numpy is below 2"
            )
        folder = ModelFolder.open(Path(args["model_repository"], args["model_version"], "tagger"))
        on_gpu = args["model_instance_kind"] == "GPU"
        self._model = TaggerModel(folder, int(args["model_instance_device_id"]) if on_gpu else None)
        self._model.run([encoding.window([])])  # Warms up.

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


def _windows(request: Any) -> list[bytes]:
    windows: list[bytes] = (
        triton.get_input_tensor_by_name(request, "WINDOW").as_numpy()[:, 0].tolist()
    )
    return windows


def _failure(message: str, code: Any) -> Any:
    return triton.InferenceResponse(error=triton.TritonError(message, code))
