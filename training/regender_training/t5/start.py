"""Makes a new T5 that already copies, which a random one takes thousands of steps to learn.

One encoder head notes each piece's predecessor. One decoder layer looks for the piece whose
predecessor it has just written, and writes that. The other weights start small and random.
"""

from typing import Any

import torch
from transformers import T5Config, T5ForConditionalGeneration

from regender.t5.prompt import Pieces
from regender_training.t5.pairs import SENTINELS

_PREVIOUS, _SECOND_PREVIOUS = 1, 2  # Their buckets of relative position.
_FOCUS, _MATCH, _COPY, _QUIET = 6.0, 12.0, 2.0, 0.2


@torch.no_grad()
def new_model(shape: dict[str, Any], pieces: Pieces) -> Any:
    settings: dict[str, Any] = {"vocab_size": pieces.size + SENTINELS, "decoder_start_token_id": 0}
    config = T5Config(**shape | settings)
    model: Any = T5ForConditionalGeneration(config)
    for name, weight in model.named_parameters():
        if name.endswith((".o.weight", ".wo.weight")):
            weight *= _QUIET
    size, width = config.d_kv, config.d_model
    own, previous = torch.eye(width)[:size], torch.eye(width)[-size:]  # Parts of the state.
    model.shared.weight[:, -size:] = 0
    model.shared.weight[0] = model.shared.weight[pieces.before[-1]]

    noting = model.encoder.block[0].layer[0].SelfAttention
    noting.relative_attention_bias.weight[[_PREVIOUS, _SECOND_PREVIOUS], [0, -1]] = _FOCUS
    noting.v.weight[:size] = own
    noting.o.weight[:, :size] = previous.T
    recalling = model.decoder.block[0].layer[0].SelfAttention
    recalling.relative_attention_bias.weight[_PREVIOUS, -1] = _FOCUS

    finding = model.decoder.block[0].layer[1].EncDecAttention
    finding.q.weight[:] = own.repeat(config.num_heads, 1) * _MATCH / size
    finding.k.weight[:] = previous.repeat(config.num_heads, 1)
    finding.v.weight[:] = torch.eye(*finding.v.weight.shape)
    finding.o.weight[:] = torch.eye(*finding.o.weight.shape) * _COPY
    return model
