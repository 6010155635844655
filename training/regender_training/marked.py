"""A labelled sentence: a text, and the forms that its words take for each gender."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

UNSURE = "?"  # The referent of a mark whose owner, or whose very existence, is unknown.
_ROLES = {
    "I": "speaker",
    "U": "addressee",
    "W": "we",
    "Y": "you_plural",
    "T": "thing",
    "V": "thing",
}


def role_of(referent: str) -> str:
    return _ROLES.get(referent[0], "person")


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    forms: tuple[str, ...]  # One form; or m, f; or mm, fm, mf, ff.
    referents: tuple[str, ...]
    kind: str = ""  # "mention", "name" or neither.

    def form(self, genders: Mapping[str, str]) -> str:
        choice = sum((genders[who] == "f") << i for i, who in enumerate(self.referents))
        return self.forms[choice % len(self.forms)]


@dataclass(frozen=True, slots=True)
class Marked:
    text: str
    marks: tuple[Mark, ...] = ()
    source: str = ""
    fixed: Mapping[str, str] = field(default_factory=dict)  # Genders that the source fixes.
    needs_source: bool = False
    family: str = ""  # Shared by the sentences that were made from one, to hold them out together.

    @property
    def referents(self) -> list[str]:
        return list(dict.fromkeys(who for mark in self.marks for who in mark.referents))

    def render(self, genders: Mapping[str, str]) -> "Marked":
        """Returns the sentence with each referent in the given gender."""
        text, marks, done = "", [], 0
        for mark in self.marks:
            text += self.text[done : mark.start]
            form = mark.form(genders)
            marks.append(replace(mark, start=len(text), end=len(text) + len(form)))
            text += form
            done = mark.end
        return replace(self, text=text + self.text[done:], marks=tuple(marks))

    def to_row(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value or key == "marks"}

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Marked":
        marks = tuple(
            Mark(m["start"], m["end"], tuple(m["forms"]), tuple(m["referents"]), m.get("kind", ""))
            for m in row["marks"]
        )
        return cls(
            row["text"],
            marks,
            row.get("source", ""),
            row.get("fixed", {}),
            row.get("needs_source", False),
            row.get("family", ""),
        )
