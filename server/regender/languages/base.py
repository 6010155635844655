"""What the rest of Regender needs to know about a language."""

import re
import unicodedata
from difflib import SequenceMatcher

from regender.analysis import Analysis
from regender.languages.lists import first_names

_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200c\u200d"))


class Language:
    code: str
    name: str
    roles: tuple[str, ...] = ("speaker", "addressee", "person", "group", "thing")
    both_genders = r"(?!)"  # A pattern for a word that is already written for both genders.
    stretched = re.compile(r"([aeiouаеиоу])\1{2,}", re.IGNORECASE)  # A vowel typed many times.

    def plain(self, word: str) -> str:
        """Returns the spelling that the model reads. Capitals are kept."""
        plain = unicodedata.normalize("NFKC", word).translate(_UNSEEN)
        return self.stretched.sub(lambda run: run[1], plain)  # A template is far slower.

    def pattern(self, word: str) -> str:
        """Returns an outline of a plain, lower-case word, shared by words that inflect alike."""
        return word[-5:]

    def name_gender(self, word: str) -> str | None:
        """Returns the gender of a clearly gendered first name."""
        return first_names().get(self.plain(word).title()) if word[0].isupper() else None

    def mend(self, previous: str, word: str, form: str) -> str:
        """Corrects the model's form for a plain, lower-case word, where a rule knows better."""
        return form

    def sure_role(self, previous: str, word: str, form: str) -> str | None:
        """Returns the role of a marked word, if the word before it leaves no doubt."""
        return None

    def style(self, text: str) -> str:
        """Names the habit of the writer that new letters must follow, if there is one."""
        return "" if unicodedata.is_normalized("NFC", text) else "decomposed"

    def spell(self, word: str, form: str, style: str) -> str:
        """Writes a plain, lower-case `form` as `word` is written, reusing its shared letters."""
        letters = self.letters(word)
        old = [self.plain(letter).lower() for letter in letters]
        new = self.plain_letters(form, word)
        shouted = word.isupper() and len(letters) > 1
        parts: list[str] = []
        for kind, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if kind == "equal":
                # A capital that opened the word must not end up inside it.
                moved = i == 0 and k > 0 and not shouted
                parts += [letter.lower() if moved else letter for letter in letters[i:j]]
            else:
                parts += [self.new_letter(letter, word, style) for letter in new[k:m]]
                if i < j and k < m and self.stretched.fullmatch(letters[j - 1]):
                    parts[-1] *= len(letters[j - 1])
        spelled = "".join(parts)
        if shouted:
            return spelled.upper()
        return spelled[0].upper() + spelled[1:] if word[0].isupper() else spelled

    def letters(self, word: str) -> list[str]:
        """Splits a word into letters, each with the marks and the repeats that follow it."""
        letters: list[str] = []
        repeats = {
            i for run in self.stretched.finditer(word) for i in range(run.start() + 1, run.end())
        }
        for i, char in enumerate(word):
            if letters and (unicodedata.combining(char) or not self.plain(char) or i in repeats):
                letters[-1] += char
            else:
                letters.append(char)
        return letters

    def plain_letters(self, form: str, word: str) -> list[str]:
        """Splits a plain form into the letters that it has in the script of `word`."""
        return list(form)

    def new_letter(self, letter: str, word: str, style: str) -> str:
        return unicodedata.normalize("NFD", letter) if style == "decomposed" else letter

    def finish(self, text: str, analysis: Analysis) -> None:
        """Applies the rules that reach beyond one plain word."""
