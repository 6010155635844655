"""What goes in and what comes out. Offsets count code points, as Python's own do."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict

from regender_client.errors import InputError, RegenderError

Gender = Literal["m", "f"]
Status = Literal["rewritten", "unchanged", "withheld", "error"]
GENDERS = ("m", "f")
_PEOPLE = ("speaker", "addressee", "others")
_STRINGS = ("lang", "source", "context", "markup", "engine", "id")


class Options(TypedDict, total=False):
    """The keywords of every call. `Item` says what they mean."""

    lang: str | None
    speaker: Gender | None
    addressee: Gender | None
    others: Gender | None
    referents: Mapping[str, Gender] | None
    flip: bool | None
    source: str | None
    context: str | None
    markup: str | None
    engine: str | None


@dataclass(slots=True)
class Item:
    """A text and the genders to fit it to. What is not set stays as it is."""

    text: str
    lang: str | None = None  # A BCP 47 tag.
    speaker: Gender | None = None
    addressee: Gender | None = None
    others: Gender | None = None  # Everyone else, unless a name or `source` fixes their gender.
    referents: Mapping[str, Gender] | None = None  # By id or by word. These override the rest.
    flip: bool | None = None  # Gives everyone the opposite gender.
    source: str | None = None  # The English original.
    context: str | None = None  # The text that came before.
    markup: str | None = None  # "html"
    engine: str | None = None
    id: str | None = None  # Returned in the result.

    def check_types(self) -> None:
        for name in ("text", *_STRINGS):
            value = getattr(self, name)
            if value is not None or name == "text":
                _check_string(name, value)
        for name in _PEOPLE:
            if getattr(self, name) not in (None, *GENDERS):
                raise InputError(f'unknown gender for {name}: use "f" or "m"', "UNKNOWN_GENDER")
        if not isinstance(self.flip, bool | None):
            raise InputError("flip must be true or false")
        if self.referents is not None:
            if not isinstance(self.referents, Mapping):
                raise InputError("referents must map ids or words to genders")
            for key, gender in self.referents.items():
                _check_string("a key of referents", key)
                if gender not in GENDERS:
                    raise InputError(
                        'unknown gender in referents: use "f" or "m"', "UNKNOWN_GENDER"
                    )


def _check_string(name: str, value: object) -> None:
    if not isinstance(value, str):
        raise InputError(f"{name} must be a string")
    try:
        value.encode()
    except UnicodeEncodeError as error:
        message = f"{name} is not valid Unicode: it has a lone surrogate at offset {error.start}"
        raise InputError(message, "INVALID_UNICODE") from None


def as_item(item: str | Item, options: Options) -> Item:
    """Fills in what the item leaves unset. Its own kind of target, flip or people, wins."""
    if not isinstance(item, Item):
        return Item(item, **options)
    unset: dict[str, Any] = {k: v for k, v in options.items() if getattr(item, k) is None}
    people = item.speaker or item.addressee or item.others
    for name in _PEOPLE if item.flip else ("flip",) if people else ():
        unset.pop(name, None)
    return replace(item, **unset) if unset else item


def check_many(items: object) -> None:
    if isinstance(items, str):
        raise InputError("expected many texts, but got one string: put it in a list")


def as_items(items: Iterable[str | Item], options: Options) -> Iterator[Item]:
    check_many(items)
    return (as_item(item, options) for item in items)


@dataclass(slots=True)
class Edit:
    """Replaces `start:end` of the original text."""

    start: int
    end: int
    text: str
    referents: list[str]


@dataclass(slots=True)
class Referent:
    """Someone whose gender the text shows."""

    id: str
    role: str  # speaker, addressee, person, group or thing
    gender: str  # In the original text.
    word: str  # The word that mentions it, or "".
    confidence: float
    fixed_by: str  # "name", "source" or ""
    withheld: str  # "low_confidence", "unknown_form", "protected" or ""


@dataclass(slots=True)
class Result:
    text: str
    status: Status
    edits: list[Edit] = field(default_factory=list)
    referents: list[Referent] = field(default_factory=list)
    error: RegenderError | None = None
    id: str | None = None

    @classmethod
    def failed(cls, item: Item, error: RegenderError) -> "Result":
        return cls(item.text, "error", error=error, id=item.id)


@dataclass(slots=True)
class Slot:
    """A span with its forms: m, f; or mm, fm, mf, ff where it depends on two referents."""

    start: int
    end: int
    referents: list[str]
    forms: list[str]
    confidence: float


@dataclass(slots=True)
class Variant:
    text: str
    genders: dict[str, str]  # By referent id. One that is left out stands as it was written.


@dataclass(slots=True)
class Variants:
    referents: list[Referent]
    slots: list[Slot]
    variants: list[Variant]
    truncated: bool


@dataclass(slots=True)
class LanguageInfo:
    code: str
    roles: list[str]
    engines: list[str]
    model: str


@dataclass(slots=True)
class Info:
    version: str
    languages: list[LanguageInfo]
    max_text_length: int
    max_items: int
    max_variants: int
    backend: str
