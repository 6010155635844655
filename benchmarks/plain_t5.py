"""The T5 paper's method, written plainly on `transformers`: batched `generate`."""

from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM

from regender.languages import LANGUAGES
from regender.t5.folder import PIECES
from regender.t5.prompt import Pieces
from regender.text import words

_BATCH = 32


class PlainT5:
    def __init__(self, folder: Path) -> None:
        self._pieces = Pieces((folder / PIECES).read_bytes())
        self._model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32)

    def rewrite(self, asked: list[tuple[str, str]]) -> list[list[int]]:
        """Takes texts with their targets, and returns the pieces of each output."""
        prompts = [
            self._pieces.prompt(
                self._pieces.sentence(words.split(LANGUAGES["ar"].plain(text))), target
            )
            for text, target in asked
        ]
        outputs = []
        for i in range(0, len(prompts), _BATCH):
            rows = [torch.tensor(prompt) for prompt in prompts[i : i + _BATCH]]
            ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
            batch = self._model.generate(
                ids, attention_mask=ids > 0, max_new_tokens=2 * ids.shape[1]
            )
            outputs += [[n for n in row if n] for row in batch.tolist()]
        return outputs
