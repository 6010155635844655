"""Derives float weights from a quantised graph, for a GPU and for further training."""

import numpy as np
import numpy.typing as npt
import onnx
from onnx import helper, numpy_helper

SCALE = ".scale"  # An int8 tensor's scales are stored under its name and this.


def float_weights(model: onnx.ModelProto) -> dict[str, npt.NDArray[np.float32]]:
    stored = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    return {
        name: value * stored[name + SCALE] if name + SCALE in stored else value
        for name, value in stored.items()
    }


def float_graph(graph: bytes) -> bytes:
    """Replaces each quantised product with a plain one."""
    model = onnx.load_from_string(graph)
    weights = float_weights(model)
    nodes, unquantised = [], {}
    for node in model.graph.node:
        if node.op_type == "QuantizeLinear":
            unquantised[node.output[0]] = node.input[0]
        elif node.op_type == "MatMulIntegerToFloat":
            x, weight, *_, bias = node.input
            name = f"{weight}.float"
            model.graph.initializer.append(numpy_helper.from_array(weights[weight], name))
            nodes.append(helper.make_node("Gemm", [unquantised[x], name, bias], node.output))
        else:
            nodes.append(node)
    used = {name for node in nodes for name in node.input}
    kept = [each for each in model.graph.initializer if each.name in used]
    old = model.graph
    model.graph.CopyFrom(helper.make_graph(nodes, old.name, old.input, old.output, kept))
    return bytes(model.SerializeToString())
