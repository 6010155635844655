"""Chooses a word's other form from the model's edit scripts and the forms seen in training."""

from collections.abc import Callable, Sequence

from regender.tagger import scripts
from regender.tagger.scripts import FIRST_SCRIPT, KEEP, UNKNOWN, Script

_SEEN_BONUS = 0.02  # Shared among the forms that training has seen for the word.
_UNSEEN_WEIGHT = 0.5  # For any other form of such a word.
_MISFIT_WEIGHT = 0.2  # For a script that does not fit the word.


class Inflector:
    def __init__(self, inventory: list[Script], seen: dict[str, dict[str, list[str]]]) -> None:
        self._inventory = inventory
        self._seen = seen

    def choose(
        self,
        word: str,
        gender: str,
        classes: Sequence[int],
        scores: Sequence[float],
        mend: Callable[[str], str] = str,
    ) -> tuple[str, float]:
        """Returns the likeliest form of a plain, lower-case word, and its probability."""
        seen = self._seen[gender].get(word, ())
        forms = dict.fromkeys(map(mend, seen), _SEEN_BONUS / len(seen)) if seen else {}
        doubt = 1e-6
        for number, score in zip(classes, scores, strict=True):
            if score < 1e-3:
                break
            form = word if number == KEEP else None
            if number >= FIRST_SCRIPT:
                form = scripts.apply(word, self._inventory[number - FIRST_SCRIPT])
                score *= _UNSEEN_WEIGHT if seen and form not in seen else 1
            if form:
                form = mend(form)
                forms[form] = forms.get(form, 0) + score
            elif not seen:
                doubt += score if number == UNKNOWN else score * _MISFIT_WEIGHT
        best = max(forms, key=forms.__getitem__, default=word)
        return best, forms.get(best, 0) / (sum(forms.values()) + doubt)


def combine(word: str, first: str, second: str) -> str | None:
    """Returns the word with both changes made, if they touch different letters."""
    return scripts.apply(word, scripts.derive(word, first)[0], scripts.derive(word, second)[0])
