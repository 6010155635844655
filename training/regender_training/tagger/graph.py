"""Writes the network as an int8 ONNX graph, with fused operators and no padding outside attention.

Activation scales are fixed here. Scales taken at run time would make one sentence's answer depend
on the others in its batch.
"""

from typing import Any

import numpy as np
import numpy.typing as npt
from onnx import TensorProto, helper, numpy_helper

from regender.tagger.encoding import FEATURES
from regender.tier.floats import SCALE
from regender_training.tagger.network import Network

Ranges = dict[str, tuple[float, float]]  # The input of each linear layer.

_FUSED = "com.microsoft"
_WEIGHT_LIMIT = 64  # Seven bits: CPUs without VNNI overflow on eight.
_INPUTS: dict[str, list[int | str]] = {
    "pieces": ["pieces"],
    "features": ["pieces", FEATURES],
    "positions": ["pieces"],
    "segments": ["pieces"],
    "first": ["words"],
    "last": ["words"],
    "spread": ["windows", "longest"],
    "real": ["pieces"],
}


class _Builder:
    def __init__(self, network: Network, ranges: Ranges) -> None:
        self._weights = {name: value.cpu().numpy() for name, value in network.state_dict().items()}
        self._ranges = ranges
        self.nodes: list[Any] = []
        self.constants: dict[str, Any] = {}

    def op(self, kind: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], domain=domain, **attributes))
        return output

    def constant(self, name: str, value: npt.ArrayLike | None = None) -> str:
        array = self._weights[name] if value is None else np.asarray(value)
        self.constants[name] = numpy_helper.from_array(array, name)
        return name

    def _quantised(self, name: str, value: npt.NDArray[np.float32], axis: int, limit: int) -> str:
        scale = np.maximum(np.abs(value).max(axis, keepdims=True), 1e-8) / limit
        self.constant(name + SCALE, scale[0] if axis == 0 else scale)
        return self.constant(name, np.round(value / scale).astype(np.int8))

    def embed(self, name: str) -> str:
        table = f"{name}.weight"
        if len(self._weights[table]) < 1000:
            return self.op("Gather", self.constant(table), name)
        rows = self.op("Gather", self._quantised(table, self._weights[table], 1, 127), name)
        floats = self.op("Cast", rows, to=TensorProto.FLOAT)
        return self.op("Mul", floats, self.op("Gather", table + SCALE, name))

    def linear(self, name: str, x: str) -> str:
        low, high = self._ranges[name]
        step = self.constant(f"{name}.step", np.float32((high - low) / 255))
        zero = self.constant(f"{name}.zero", np.uint8(round(-low / (high - low) * 255)))
        weight = self._quantised(
            f"{name}.weight", self._weights[f"{name}.weight"].T, 0, _WEIGHT_LIMIT
        )
        inputs = (self.op("QuantizeLinear", x, step, zero), weight, step, weight + SCALE, zero, "")
        return self.op(
            "MatMulIntegerToFloat", *inputs, self.constant(f"{name}.bias"), domain=_FUSED
        )

    def norm(self, name: str, x: str, skip: str) -> str:
        weight, bias = self.constant(f"{name}.weight"), self.constant(f"{name}.bias")
        return self.op(
            "SkipLayerNormalization", x, skip, weight, bias, domain=_FUSED, epsilon=1e-12
        )

    def attend(self, qkv: str, heads: int, width: int) -> str:
        names = [f"{qkv}.{part}" for part in "qkv"]
        self.nodes.append(helper.make_node("Split", [qkv], names, axis=1))
        q, k, v = (self.op("Gather", name, "spread") for name in names)
        seen = self.op("MultiHeadAttention", q, k, v, "", "lengths", domain=_FUSED, num_heads=heads)
        return self.op(
            "Gather", self.op("Reshape", seen, self.constant("flat", [-1, width])), "real"
        )


def build_graph(network: Network, ranges: Ranges) -> bytes:
    b = _Builder(network, ranges)
    spelling = b.op("ReduceSum", b.embed("features"), b.constant("one", [1]), keepdims=0)
    x = b.op("Sum", b.embed("pieces"), b.embed("positions"), b.embed("segments"))
    x = b.norm("input_norm", x, b.linear("spelling", spelling))
    for i in range(len(network.layers)):
        name = f"layers.{i}"
        seen = b.attend(b.linear(f"{name}.qkv", x), network.heads, network.pieces.embedding_dim)
        x = b.norm(f"{name}.mix_norm", b.linear(f"{name}.mix", seen), x)
        inner = b.op("Gelu", b.linear(f"{name}.up", x), domain=_FUSED)
        x = b.norm(f"{name}.down_norm", b.linear(f"{name}.down", inner), x)
    ends = b.op("Concat", b.op("Gather", x, "first"), b.op("Gather", x, "last"), axis=1)
    own = b.linear("word_spelling", b.op("Gather", spelling, "first"))
    output = b.linear(
        "output", b.op("Gelu", b.op("Add", b.linear("word", ends), own), domain=_FUSED)
    )

    describe = helper.make_tensor_value_info
    inputs = [describe(name, TensorProto.INT64, shape) for name, shape in _INPUTS.items()]
    inputs.append(describe("lengths", TensorProto.INT32, ["windows"]))
    outputs = [describe(output, TensorProto.FLOAT, ["words", network.output.out_features])]
    graph = helper.make_graph(b.nodes, "tagger", inputs, outputs, list(b.constants.values()))
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
    return bytes(helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString())
