"""Spanish as it is typed in a hurry."""

from dataclasses import replace
from random import Random

from regender_training.marked import Marked
from regender_training.noise.base import Noise

_UNACCENTED = str.maketrans("áéíóú¿¡", "aeiou  ")


class SpanishNoise(Noise):
    def vary(self, sentence: Marked, rng: Random) -> Marked:
        """Drops accents, though not from the marks: the model must still write those right."""
        if rng.random() < 0.04:
            sentence = replace(sentence, text=sentence.text.translate(_UNACCENTED))
        return super().vary(sentence, rng)

    def last_word(self, form: str) -> str:
        return "el" if form in ("del", "al") else super().last_word(form)
