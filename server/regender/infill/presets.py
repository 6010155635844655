"""The rows of Table 2 in Jain et al., and the improved default."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Preset:
    improved: bool = False  # Not the paper's method: the other fields do not apply.
    distance: str = ""  # "acer", "ocer", "ccer" or "ccer+". Without one, the LM's order stands.
    same_tags: bool = False  # A candidate must have the word's tags, in the other gender.
    pronouns_by_tags: bool = False  # Pronouns are filtered by tags, and not by distance.
    lo_la: bool = False
    languagetool: bool = False


_PLUS = Preset(distance="ccer+")
_LO_LA = replace(_PLUS, lo_la=True)

PRESETS: dict[str, dict[str, Preset]] = {
    "es": {
        "default": Preset(improved=True),
        "baseline": Preset(),
        "pos": Preset(same_tags=True),
        "acer": Preset(distance="acer"),
        "ocer": Preset(distance="ocer"),
        "ccer": Preset(distance="ccer"),
        "ccer+": _PLUS,
        "ccer+lo-la": _LO_LA,
        "ccer+lo-la+languagetool": replace(_LO_LA, languagetool=True),
        "ccer+lo-la+pos": replace(_LO_LA, same_tags=True),
    },
    "sr": {
        "default": Preset(improved=True),
        "baseline": Preset(),
        "ccer+": _PLUS,
        "ccer+pos": replace(_PLUS, same_tags=True),
        "ccer+pos-pronouns": replace(_PLUS, pronouns_by_tags=True),
    },
}
