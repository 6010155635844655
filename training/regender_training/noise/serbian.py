"""Serbian as it is typed without diacritics."""

from random import Random

from regender.languages.serbian import bare, latin
from regender_training.marked import Marked
from regender_training.noise.base import Noise, respell

# Counterparts with a stem of their own. The front strips their diacritics if the text has none.
_STEMS = "ćerk kćer gospođ žen muž muškar dečak dječak devojčic djevojčic nećak mladić".split()


class SerbianNoise(Noise):
    def vary(self, sentence: Marked, rng: Random) -> Marked:
        sentence = respell(sentence, latin)
        return super().vary(respell(sentence, bare) if rng.random() < 0.12 else sentence, rng)

    def counterpart(self, word: str, form: str, gender: str) -> str:
        for stem in _STEMS:
            if form.startswith(bare(stem)) and not word.startswith(bare(stem)):
                return stem + form.removeprefix(bare(stem))
        return form
