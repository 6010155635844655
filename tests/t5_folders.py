"""T5 folders that have learned nothing."""

import json
import shutil

import torch
from transformers import AutoConfig, AutoModelForSeq2SeqLM

from regender.t5.folder import MANIFEST, PIECES, SHIPPED, content_hash


def untrained(folder, kind="t5"):
    """Has the shipped vocabulary, and in practice never ends a sentence."""
    torch.manual_seed(1)
    size = AutoConfig.from_pretrained(SHIPPED).vocab_size
    shape = {"d_model": 64, "d_kv": 16, "num_heads": 2, "d_ff": 96, "num_layers": 2}
    config = AutoConfig.for_model(kind, vocab_size=size, decoder_start_token_id=0, **shape)
    AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)
    shutil.copy(SHIPPED / PIECES, folder)
    manifest = json.loads((SHIPPED / MANIFEST).read_bytes()) | {"hash": content_hash(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return folder
