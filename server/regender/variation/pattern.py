"""Makes a string safe inside a branch of an ICU message. Its own arguments keep working."""

import re

from regender_client import InputError

_SPACE = r"[\t-\r \x85\u200e\u200f\u2028\u2029]*+"
_WORD = r"[^\W\u2e2f]++"
_NAME = re.compile(rf"0|[1-9][0-9]{{0,3}}|(?![0-9]++(?!\w)){_WORD}")
_PLACEHOLDER = re.compile(rf"\{{{_SPACE}(?P<name>{_NAME.pattern}){_SPACE}\}}")
_TYPED = re.compile(
    rf"\{{{_SPACE}(?P<name>[\w.-]++){_SPACE},{_SPACE}(?P<kind>(?ai:plural|selectordinal|select"
    rf"|number|date|time|spellout|ordinal|duration|choice)){_SPACE}(?=[,}}])"
)
_PLURALS = ("plural", "selectordinal")
_NUMBER = r"-?[0-9]++(?:\.[0-9]++)?"
_PLURAL_START = re.compile(rf",(?:{_SPACE}offset:{_SPACE}{_NUMBER})?")
_SELECT_START = re.compile(",")
_PLURAL_KEY = re.compile(rf"{_SPACE}(?P<key>={_NUMBER}|{_WORD}){_SPACE}\{{")
_SELECT_KEY = re.compile(rf"{_SPACE}(?P<key>{_WORD}){_SPACE}\{{")
_END = re.compile(rf"{_SPACE}\}}")
_STYLE_PART = re.compile(r"'[^']*+'|[^']")
_PROSE = re.compile(r"[^{}'#]++|.", re.DOTALL)
_QUOTED = re.compile(r"'(?P<text>(?:[^']|'')*+)(?P<closed>')?")
_MOST_DEPTH = 50


def _quote(text: str, syntax: str) -> str:
    # One quotation covers a whole run: two in a row would read as an apostrophe.
    return re.sub(f"[{syntax}][{syntax}']*", r"'\g<0>'", text.replace("'", "''"))


class Pattern:
    """`quoting` says whether apostrophes are ICU's, as they always are inside an argument."""

    def __init__(self, text: str, quoting: bool) -> None:
        self.names: set[str] = set()  # Of its arguments.
        self.regular = True  # No stray brace, and no open quotation.
        self._text = text
        self._at = 0
        self._parts: list[str] = []
        self._message(0, quoting, "{}")
        self.text = "".join(self._parts)

    def _message(self, depth: int, quoting: bool, syntax: str) -> None:
        """Reads up to the end of the text, or of a branch."""
        text = self._text
        literal: list[str] = []

        def flush() -> None:
            self._parts.append(_quote("".join(literal), syntax))
            literal.clear()

        while prose := _PROSE.match(text, self._at):
            char = prose[0]
            if char == "}" and depth:
                break
            if char == "'" and quoting:
                literal.append(self._apostrophe(syntax))
            elif char == "#" and char in syntax:
                flush()
                self._copy(prose)
            elif char == "{" and (head := self._head(depth)):
                flush()
                self._argument(head, depth)
            elif char == "{" and depth:
                raise self._broken("a brace in a branch opens no argument")
            else:
                self.regular &= char not in ("{", "}")
                literal.append(char)
                self._at = prose.end()
        flush()

    def _apostrophe(self, syntax: str) -> str:
        following = self._text[self._at + 1 : self._at + 2]
        if following and following in syntax and (quoted := _QUOTED.match(self._text, self._at)):
            self._at = quoted.end()
            self.regular &= bool(quoted["closed"])
            return quoted["text"].replace("''", "'")
        self._at += 1 + (following == "'")
        return "'"

    def _head(self, depth: int) -> re.Match[str] | None:
        text, at = self._text, self._at
        head = _PLACEHOLDER.match(text, at)
        if head and not depth and text[at - 1 : at] == "{" and text.startswith("}", head.end()):
            return None  # {{name}} belongs to another template language.
        return head or _TYPED.match(text, at)

    def _argument(self, head: re.Match[str], depth: int) -> None:
        if not _NAME.fullmatch(head["name"]):
            raise self._broken("an argument's name may hold only letters, digits and _")
        if depth == _MOST_DEPTH:
            raise self._broken("it is nested too deeply")
        self.names.add(head["name"])
        self._copy(head)
        if head.re is _TYPED:
            kind = head["kind"].lower()
            if kind == "select" or kind in _PLURALS:
                self._branches(kind, depth + 1)
            else:
                self._style()

    def _branches(self, kind: str, depth: int) -> None:
        plural = kind in _PLURALS
        self._expect(_PLURAL_START if plural else _SELECT_START, f"a {kind} has no branches")
        keys = set()
        while not (end := _END.match(self._text, self._at)):
            cause = f"a {kind} needs a key and a branch, or its closing brace"
            keys.add(self._expect(_PLURAL_KEY if plural else _SELECT_KEY, cause)["key"])
            self._message(depth, True, "{}#" if plural else "{}")
            self._expect(_END, "a branch is not closed")
        if "other" not in keys:
            raise self._broken(f'a {kind} has no "other" branch')
        self._copy(end)

    def _style(self) -> None:
        unclosed = 1
        while unclosed:
            part = self._expect(_STYLE_PART, "an argument is not closed")[0]
            unclosed += (part == "{") - (part == "}")

    def _expect(self, pattern: re.Pattern[str], cause: str) -> re.Match[str]:
        if not (match := pattern.match(self._text, self._at)):
            raise self._broken(cause)
        self._copy(match)
        return match

    def _copy(self, match: re.Match[str]) -> None:
        self._parts.append(match[0])
        self._at = match.end()

    def _broken(self, cause: str) -> InputError:
        return InputError(f"not a valid ICU message at offset {self._at}: {cause}")


def is_message(text: str) -> bool:
    """Tells whether the text is written in ICU's syntax: it is valid, and has an argument."""
    try:
        pattern = Pattern(text, quoting=True)
    except InputError:
        return False
    return pattern.regular and bool(pattern.names)
