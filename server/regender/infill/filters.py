"""The paper's ways to choose among the masked LM's candidates."""

from collections.abc import Callable

from rapidfuzz.distance import Levenshtein

from regender.infill.morphology import Tag
from regender.infill.presets import Preset
from regender.infill.sentences import Word

_LO_LA = {"lo": "la", "la": "lo"}
_OPPOSITE = {"m": "Fem", "f": "Masc"}
_PENALTY = 2
_LENGTHS: dict[str, Callable[[str, str], float]] = {
    "acer": lambda word, candidate: len(candidate),
    "ocer": lambda word, candidate: len(word),
}


def error_rate(distance: str, word: str, candidate: str) -> float:
    edits = Levenshtein.distance(word, candidate)
    if distance == "ccer+":
        edits += _PENALTY * ((len(word) != len(candidate)) + (word[0] != candidate[0]))
    length = _LENGTHS.get(distance, lambda a, b: (len(a) + len(b)) / 2)
    return edits / length(word, candidate)


def interchanged(preset: Preset, word: Word) -> str | None:
    """Returns the form of a word that the LM is not asked about."""
    return _LO_LA.get(word.low) if preset.lo_la and word.upos == "PRON" else None


def needs_tags(preset: Preset, word: Word) -> bool:
    return preset.same_tags or (preset.pronouns_by_tags and word.upos == "PRON")


def ranked(preset: Preset, word: Word, candidates: list[str]) -> list[str]:
    """Puts the nearest other word first. The LM's order breaks ties."""
    if not preset.distance or (preset.pronouns_by_tags and word.upos == "PRON"):
        return candidates
    rates = {each: error_rate(preset.distance, word.low, each.lower()) for each in candidates}
    return sorted((each for each in rates if 0 < rates[each] < 1), key=rates.__getitem__)


def is_counterpart(word: Word, tag: Tag) -> bool:
    return tag == (word.upos, word.feats | {"Gender": _OPPOSITE[word.gender]})
