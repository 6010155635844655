"""The method of Jain et al., plainly on transformers: one mask at a time, with full logits."""

from collections.abc import Callable

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from regender.engine import EngineSettings
from regender.infill import filters
from regender.infill.engine import Infill
from regender.infill.model import lm_name
from regender.infill.paper import Draft
from regender.infill.presets import PRESETS
from regender.infill.rows import TOP
from regender.infill.sentences import Word
from regender.infill.slots import Speller
from regender.languages import LANGUAGES


def plain_infill(
    lang: str, settings: EngineSettings, preset: str = "ccer+"
) -> Callable[[str], str]:
    """Loads the models, and returns a function that flips a text by one of the paper's presets.

    The tagger and the filters are the engine's own.
    """
    chosen = PRESETS[lang][preset]
    if chosen.improved or chosen.languagetool:
        raise ValueError(f"{preset} has no plain version")
    engine = Infill(lang, settings)
    tokenizer = AutoTokenizer.from_pretrained(lm_name(lang, settings))
    model = AutoModelForMaskedLM.from_pretrained(lm_name(lang, settings)).eval()

    def replacement(draft: Draft, word: Word) -> str | None:
        inputs = tokenizer(" ".join(draft.having(word, tokenizer.mask_token)), return_tensors="pt")
        position = inputs["input_ids"][0].tolist().index(tokenizer.mask_token_id)
        with torch.inference_mode():
            top = model(**inputs).logits[0, position].topk(TOP).indices.tolist()
        candidates = filters.ranked(chosen, word, [*filter(None, map(engine.vocabulary.word, top))])
        if filters.needs_tags(chosen, word):
            tags = engine.morphology.tags(draft.having(word, each) for each in candidates)
            passed = (filters.is_counterpart(word, each[word.index]) for each in tags)
            candidates = [each for each, good in zip(candidates, passed, strict=True) if good]
        return candidates[0] if candidates else None

    def flip(text: str) -> str:
        speller = Speller(text, LANGUAGES[lang])
        output, done = "", 0
        for sentence in engine.read([speller])[0]:
            draft = Draft(sentence, speller)
            for word in draft.gendered:
                form = filters.interchanged(chosen, word) or replacement(draft, word)
                draft.words[word.index] = form or word.text
            output += text[done : sentence[0].span[0]] + draft.text()
            done = sentence[-1].span[1]
        return output + text[done:]

    return flip
