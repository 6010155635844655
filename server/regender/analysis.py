"""What an engine finds in a text: who is in it, and which spans show their gender."""

from dataclasses import dataclass, field

OTHER = {"m": "f", "f": "m"}
MEMBERS = {"we": "speaker", "you_plural": "addressee"}  # Each group, and who is always in it.


@dataclass(slots=True, eq=False)
class Referent:
    role: str  # speaker, addressee, person, we, you_plural or thing
    gender: str = "m"
    id: str = ""
    word: str = ""  # The word that first mentions it.
    words: list[str] = field(default_factory=list)  # Every word that mentions it or agrees with it.
    confidence: float = 1.0
    fixed_by: str = ""  # "name" or "source"
    withheld: str = ""  # Why it must stay: "low_confidence", "unknown_form" or "protected".


@dataclass(slots=True)
class Slot:
    start: int
    end: int
    forms: list[str]  # m, f; or mm, fm, mf, ff.
    referents: list[Referent]
    genders: list[str]  # The gender that the span has now, for each referent.
    confidence: float = 1.0

    def form(self, genders: list[str]) -> str:
        return self.forms[(genders[0] == "f") + 2 * (genders[1:] == ["f"])]


@dataclass(slots=True)
class Analysis:
    referents: list[Referent]
    slots: list[Slot]  # In text order, never overlapping.
