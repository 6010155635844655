"""Edit scripts: how a word is respelled for the other gender.

A script is a list of steps `(place, old, new)`. A place of 0 or more counts letters from the
start of the word. A negative one counts from the end: at -1, `old` ends the word.
"""

from difflib import SequenceMatcher

Step = tuple[int, str, str]
Script = tuple[Step, ...]

KEEP = 0  # The class of a word that mentions a referent but has one form.
UNKNOWN = 1  # The class of a word that no script respells.
FIRST_SCRIPT = 2


def apply(word: str, *scripts: Script) -> str | None:
    """Returns the word after all the scripts, or None if they do not fit it or each other."""
    cuts = []
    for script in scripts:
        for place, old, new in script:
            start = place if place >= 0 else len(word) + place + 1 - len(old)
            if not 0 <= start <= len(word) or not word.startswith(old, start):
                return None
            cuts.append((start, start + len(old), new))
    parts = []
    done = 0
    for start, end, new in sorted(cuts, key=lambda cut: cut[:2]):
        if start < done:
            return None
        parts += [word[done:start], new]
        done = end
    return "".join(parts) + word[done:] or None


def derive(word: str, form: str) -> list[Script]:
    """Returns scripts that turn `word` into `form`: anchored at its end, and at both ends."""
    matcher = SequenceMatcher(None, word, form, autojunk=False)
    if matcher.ratio() < 0.5:
        return [((-1, word, form),)]
    changes = [op[1:] for op in matcher.get_opcodes() if op[0] != "equal"]
    from_end = tuple((j - len(word) - 1, word[i:j], form[k:m]) for i, j, k, m in changes)
    if not changes or changes[0][1] == len(word):
        return [from_end]
    return [from_end, ((changes[0][0], *from_end[0][1:]), *from_end[1:])]
