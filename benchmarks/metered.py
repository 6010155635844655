"""The `regender` command, with one more metric: its CPU time outside ONNX Runtime."""

import time
from typing import Any

from onnxruntime import InferenceSession
from prometheus_client import Gauge

from regender.cli.main import main

_run = InferenceSession.run
_inside: list[float] = []


def _timed(*arguments: Any) -> Any:
    started = time.thread_time()
    output = _run(*arguments)
    _inside.append(time.thread_time() - started)
    return output


if __name__ == "__main__":
    InferenceSession.run = _timed
    Gauge("cpu_outside_model", "Seconds.").set_function(lambda: time.process_time() - sum(_inside))
    main()
