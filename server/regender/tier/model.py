"""Runs a tagger's graph. The embedded tier and Triton's `model.py` both use this class."""

from itertools import pairwise

import numpy as np
import numpy.typing as npt
import onnxruntime

from regender.tagger import encoding
from regender.tagger.encoding import Batch, Ints
from regender.tagger.folder import ModelFolder
from regender.tagger.labels import (
    BEST_SCRIPTS,
    MARKS,
    POINTER_SIZE,
    PROPOSAL,
    REACH,
    ROLES,
    mark_columns,
)
from regender.tagger.scripts import FIRST_SCRIPT
from regender_client.errors import RegenderError

Floats = npt.NDArray[np.float32]

_WORTH_SENDING = 0.1
_START = encoding.window([])
_PERSON, _FIXED = ROLES.index("person"), ROLES.index("fixed_person")


def graph_inputs(batch: Batch) -> dict[str, npt.NDArray[np.generic]]:
    """Only attention sees padded windows: `spread` pads the pieces and `real` takes them back."""
    steps = np.arange(batch.lengths.max())
    mask = steps < batch.lengths[:, None]
    spread = np.where(mask, (batch.lengths.cumsum() - batch.lengths)[:, None] + steps, 0)
    inputs = batch._asdict() | {"spread": spread, "real": np.flatnonzero(mask)}
    return inputs | {"lengths": batch.lengths.astype(np.int32)}


def open_session(graph: bytes, gpu: int | None = None) -> onnxruntime.InferenceSession:
    """Each run uses one thread, and callers run several at once."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    if gpu is None:
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    cuda = "CUDAExecutionProvider"
    if cuda in onnxruntime.get_available_providers():
        session = onnxruntime.InferenceSession(graph, options, [(cuda, {"device_id": gpu})])
        if cuda in session.get_providers():
            return session
    raise RegenderError("a GPU was asked for, but CUDA is not active: install onnxruntime-gpu")


def _for_gpu(graph: bytes) -> bytes:
    try:
        from regender.tier.floats import float_graph
    except ImportError:
        raise RegenderError("a GPU was asked for: install onnx and onnxruntime-gpu") from None
    return float_graph(graph)


class TaggerModel:
    def __init__(self, folder: ModelFolder, gpu: int | None = None) -> None:
        self.hash = folder.hash
        graph = folder.graph()
        if gpu is not None:
            graph = _for_gpu(graph)
        self._session = open_session(graph, gpu)
        self._cuts = np.cumsum(mark_columns(FIRST_SCRIPT + len(folder.scripts)))[:-1]

    def run(self, windows: list[bytes]) -> list[bytes]:
        """Returns each window's proposals, as `PROPOSAL` records."""
        # A window of any other shape would shift the answers of those after it.
        if any(len(each) % encoding.ROW_BYTES or not each.startswith(_START) for each in windows):
            raise ValueError("a window is malformed")
        batch = encoding.unpack(windows)
        (output,) = self._session.run(None, graph_inputs(batch))
        starts = np.append(np.flatnonzero(batch.positions[batch.first] == 0), len(output))
        marks = output[:, POINTER_SIZE:].reshape(len(output), MARKS, -1)
        labels = _softmax(marks[..., : self._cuts[0]])
        labels[starts[:-1], :, 0] = 1
        word, mark = np.nonzero(labels[..., 0] < 1 - _WORTH_SENDING)
        if not len(word):
            return [b""] * len(windows)
        window = np.searchsorted(starts, word, "right") - 1
        start, end = starts[window], starts[window + 1]
        _, scripts, queries, distances = np.split(marks[word, mark], self._cuts, axis=1)
        records = np.zeros(len(word), PROPOSAL)
        records["word"] = word - start
        records["mention"] = _point(output, queries, distances, word, start, end)
        _choose_roles(records, labels[word, mark])
        _choose_scripts(records, _softmax(scripts))
        packed = records.tobytes()
        ends = (np.searchsorted(word, starts) * PROPOSAL.itemsize).tolist()
        return [packed[low:high] for low, high in pairwise(ends)]


def _softmax(scores: Floats) -> Floats:
    powers: Floats = np.exp(scores - scores.max(-1, keepdims=True))
    powers /= powers.sum(-1, keepdims=True)
    return powers


def _choose_roles(records: npt.NDArray[np.void], labels: Floats) -> None:
    genders = labels[:, 1:].reshape(len(labels), len(ROLES), 2)
    fixed = genders[:, _FIXED].sum(-1)
    genders[:, _PERSON] += genders[:, _FIXED]
    genders[:, _FIXED] = 0
    roles = genders.sum(-1)
    records["role"] = role = roles.argmax(1)
    records["feminine"] = genders[np.arange(len(role)), role].argmax(1)
    records["marked"] = 1 - labels[:, 0]
    records["confidence"] = roles.max(1)
    records["fixed"] = fixed / (roles[:, _PERSON] + 1e-9)


def _choose_scripts(records: npt.NDArray[np.void], scores: Floats) -> None:
    rows = np.arange(len(scores))
    for rank in range(BEST_SCRIPTS):
        records["scripts"][:, rank] = best = scores.argmax(1)
        records["script_scores"][:, rank] = scores[rows, best]
        scores[rows, best] = 0


def _point(
    output: Floats, queries: Floats, distances: Floats, word: Ints, start: Ints, end: Ints
) -> Ints:
    """Returns the place in its window that each word points to."""
    steps = np.arange((end - start).max())
    others = start[:, None] + steps
    keys = output[:, :POINTER_SIZE][np.minimum(others, len(output) - 1)]
    apart = np.clip(others - word[:, None], -REACH, REACH) + REACH
    scores = np.einsum("mwk,mk->mw", keys, queries)
    scores += np.take_along_axis(distances, apart, 1) * (steps > 0)
    places: Ints = np.where(others < end[:, None], scores, -np.inf).argmax(1)
    return places
