"""Works out which gender an item asks of each referent."""

from regender.analysis import MEMBERS, OTHER, Analysis, Referent
from regender.languages import Language
from regender.text import words
from regender_client import InputError, Item

Targets = dict[Referent, str]


def targets(analysis: Analysis, item: Item, language: Language) -> Targets:
    wanted: Targets = {}
    named = _named(analysis, item, language) if item.referents else {}
    for referent in analysis.referents:
        if gender := named.get(referent) or _by_role(referent, item):
            wanted[referent] = gender
    return wanted


def _by_role(referent: Referent, item: Item) -> str | None:
    if referent.fixed_by:
        return None
    if item.flip:
        return OTHER[referent.gender]
    if referent.role in MEMBERS:
        both = (getattr(item, MEMBERS[referent.role]), item.others)
        return "m" if "m" in both else "f" if both == ("f", "f") else None
    return {"speaker": item.speaker, "addressee": item.addressee, "person": item.others}.get(
        referent.role
    )


def _named(analysis: Analysis, item: Item, language: Language) -> Targets:
    def fold(word: str) -> str:
        return language.plain(word).lower()

    by_id = {referent.id: referent for referent in analysis.referents}
    by_word: dict[str, list[Referent]] = {}
    for referent in analysis.referents:
        for word in {*map(fold, referent.words)}:
            by_word.setdefault(word, []).append(referent)
    written = {*map(fold, words.split(item.text))}
    named: Targets = {}
    # Ids come last, so that they win.
    for key, gender in sorted((item.referents or {}).items(), key=lambda entry: entry[0] in by_id):
        parts = [*map(fold, words.split(key[:200]))]
        if key in by_id:
            named[by_id[key]] = gender
        elif found := _by_words(parts, by_word):
            named |= dict.fromkeys(found, gender)
        elif key in ("speaker", "addressee"):
            continue
        elif "person" not in language.roles:
            message = f"{language.name} serves only the referents {' and '.join(language.roles)}"
            raise InputError(message, "UNSUPPORTED_TARGET")
        elif key not in MEMBERS and not (parts and written.issuperset(parts)):
            known = ", ".join(list(by_id)[:20]) or "none"
            raise InputError(
                f"a key of referents is neither a word of the text nor one of its ids ({known})",
                "UNKNOWN_REFERENT",
            )
    return named


def _by_words(parts: list[str], by_word: dict[str, list[Referent]]) -> list[Referent]:
    """For a phrase such as "el jefe", goes by the word that the fewest referents have."""
    return min((by_word[part] for part in reversed(parts) if part in by_word), key=len, default=[])
