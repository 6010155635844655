"""Starts from a model folder, to fine-tune it further."""

import onnx
import torch

from regender.tagger.folder import ModelFolder
from regender.tagger.scripts import FIRST_SCRIPT
from regender.tier.floats import float_weights
from regender_training.tagger.network import Network


def network_of(folder: ModelFolder) -> Network:
    model = onnx.load_from_string(folder.graph())
    weights = float_weights(model)
    attention = [node for node in model.graph.node if node.op_type == "MultiHeadAttention"]
    pieces, width = weights["pieces.weight"].shape
    inner, heads = len(weights["layers.0.up.bias"]), attention[0].attribute[0].i
    network = Network(
        pieces, FIRST_SCRIPT + len(folder.scripts), len(attention), width, inner, heads
    )
    # The graph stores a linear layer's weights transposed.
    state = {
        name: torch.tensor(
            weights[name].T if name.replace("weight", "step") in weights else weights[name]
        )
        for name in network.state_dict()
    }
    network.load_state_dict(state)
    return network
