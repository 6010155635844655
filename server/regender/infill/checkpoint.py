"""Opens a masked LM's files, in the same way for the front and the model tier."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager

import transformers
from transformers import AutoConfig, AutoTokenizer

from regender_client import RegenderError

_FAMILIES = ("bert", "roberta", "xlm-roberta")
_SHAPE = ("model_type", "hidden_size", "num_hidden_layers", "vocab_size")


@contextmanager
def loading(name: str) -> Iterator[None]:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        yield
    except Exception as error:
        raise missing(name, type(error).__name__) from None


def missing(name: str, cause: str) -> RegenderError:
    return RegenderError(
        f"cannot load the masked LM {name} ({cause}): set REGENDER_INFILL_LM to the folder or the "
        "Hugging Face name of a BERT, RoBERTa or XLM-R model",
        "MODEL_MISSING",
    )


class Checkpoint:
    """All of a model but its weights."""

    def __init__(self, name: str) -> None:
        with loading(name):
            self.config = AutoConfig.from_pretrained(name)
            self.tokenizer = AutoTokenizer.from_pretrained(name)
        if self.config.model_type not in _FAMILIES:
            raise missing(name, f"it is a {self.config.model_type} model")
        vocabulary = self.tokenizer.get_vocab()
        if len(vocabulary) <= len(self.tokenizer.all_special_ids):
            raise missing(name, "it has no vocabulary")
        identity = [[getattr(self.config, key) for key in _SHAPE], sorted(vocabulary.items())]
        self.hash = hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]
