"""Refuses an item that cannot be served, by naming the cause."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from regender.engines import DEFAULT, ENGINES, UNFILTERED, presets
from regender.languages import LANGUAGES
from regender_client import InputError, Item

BATCH_TOKENS = 320  # The default budget of one model call.
_TAG = re.compile(r"([a-zA-Z]{2,3})(?:[-_.@][a-zA-Z\d]{1,8}){0,6}")
_MOST_REFERENTS = 1000
_ROLE_TARGETS = ("speaker", "addressee", "others", "referents")


@dataclass(frozen=True)
class Limits:
    text_length: int = 50_000
    items: int = 1000
    variants: int = 64


def language_of(tag: str | None, served: Collection[str]) -> str:
    if tag in served:
        return str(tag)
    match = _TAG.fullmatch(tag or "")
    if match and match[1].lower() in served:
        return match[1].lower()
    # Only what looks like a tag is quoted: a misplaced text must not reach a log.
    cause = (
        f'unknown language "{tag}"'
        if match
        else "unknown language"
        if tag
        else "no language is set"
    )
    raise InputError(f"{cause}: lang must be one of {', '.join(served)}", "UNKNOWN_LANGUAGE")


def admit(item: Item, served: Collection[str], limits: Limits, needs_target: bool = True) -> str:
    """Returns the code of the item's language."""
    item.check_types()
    lang = language_of(item.lang, served)
    if len(item.text) > limits.text_length:
        raise InputError(
            f"the text has {len(item.text):,} code points; the limit is {limits.text_length:,}",
            "TEXT_TOO_LONG",
        )
    if item.markup and item.markup != "html":
        raise InputError('unknown markup: use "html", or none for plain text', "UNKNOWN_MARKUP")
    _check_targets(item, lang, needs_target)
    return lang


def _check_targets(item: Item, lang: str, needs_target: bool) -> None:
    people = item.speaker or item.addressee or item.others
    if needs_target and not (people or item.flip or item.referents):
        raise InputError(
            "no target: set speaker, addressee, others, referents or flip", "NO_TARGET"
        )
    if people and item.flip:
        raise InputError(
            "flip cannot be combined with speaker, addressee or others", "CONFLICTING_TARGETS"
        )
    if item.referents and len(item.referents) > _MOST_REFERENTS:
        raise InputError(f"referents has more than {_MOST_REFERENTS} entries")
    language = LANGUAGES[lang]
    if item.others and "person" not in language.roles:
        raise InputError(
            f"{language.name} does not serve others, only {' and '.join(language.roles)}",
            "UNSUPPORTED_TARGET",
        )


def engine_of(item: Item, lang: str, needs_target: bool) -> tuple[str, str]:
    """Returns the engine and its preset, from a name such as "infill:ccer"."""
    engine, _, preset = str(item.engine).partition(":")
    served = [name for name in ENGINES if lang in ENGINES[name]]
    if engine not in served:
        cause = (
            f"{engine} does not serve {LANGUAGES[lang].name}"
            if engine in ENGINES
            else f"unknown engine{_quoted(engine)}"
        )
        raise InputError(f"{cause}: use {', '.join(served)}", "UNKNOWN_ENGINE")
    if preset and preset not in (known := presets(engine, lang)):
        message = f"unknown preset{_quoted(preset)} of {engine}: use {', '.join(known)}"
        raise InputError(message, "UNKNOWN_ENGINE")
    if engine == "infill":
        if asked := [name for name in _ROLE_TARGETS if getattr(item, name)]:
            message = f"infill does not serve {' or '.join(asked)}, only flip"
            raise InputError(message, "UNSUPPORTED_TARGET")
    if preset == UNFILTERED:
        if not (needs_target and item.speaker and item.addressee) or item.referents:
            message = f"t5:{UNFILTERED} only rewrites, with both speaker and addressee set"
            raise InputError(message, "UNSUPPORTED_TARGET")
    return engine, preset or DEFAULT


def _quoted(name: str) -> str:
    """Only what looks like a name is quoted."""
    return f' "{name}"' if re.fullmatch(r"[a-z\d+-]{1,12}", name) else ""
