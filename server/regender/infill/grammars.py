"""The languages of the infill engine. A new one needs an entry here, and its presets."""

from collections.abc import Callable
from dataclasses import dataclass

from regender.infill.rules import Rules
from regender.infill.serbian.rules import SerbianRules
from regender.infill.spanish import clitics
from regender.infill.spanish.rules import SpanishRules


@dataclass(frozen=True)
class Grammar:
    library: str  # Its tagger's.
    lm: str  # The paper's.
    rules: type[Rules]
    parts: Callable[[str], list[str]] = lambda token: [token]


GRAMMARS = {
    "es": Grammar("stanza", "dccuchile/bert-base-spanish-wwm-uncased", SpanishRules, clitics.parts),
    "sr": Grammar("classla", "google-bert/bert-base-multilingual-cased", SerbianRules),
}
