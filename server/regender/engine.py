"""What the engines other than the tagger have in common.

An engine runs in the front, on a thread of its own, and calls the model tier as often as it needs.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Protocol

from regender.analysis import Analysis
from regender_client import Item, RegenderError

# Sends rows to the engine's model. They may be batched with those of other callers.
Ask = Callable[[list[bytes]], list[bytes]]


@dataclass(frozen=True)
class EngineSettings:
    infill_lm: str | None = None
    stanza_dir: Path | None = None
    classla_dir: Path | None = None
    languagetool_url: str | None = None
    languagetool_key_file: Path | None = None
    t5_dir: Path | None = None

    @classmethod
    def from_environment(cls) -> "EngineSettings":
        found: dict[str, Any] = {}
        for name in (each.name for each in fields(cls)):
            if value := os.getenv(f"REGENDER_{name.upper()}"):
                found[name] = Path(value) if name.endswith(("_dir", "_file")) else value
        return cls(**found)


@dataclass(slots=True)
class Question:
    text: str  # The item's text, with its protected spans replaced.
    item: Item
    preset: str  # What follows the colon in "infill:ccer", or "default".
    everything: bool  # Every slot is wanted, not only those that the item's targets change.


class Engine(Protocol):
    """Serves one language. Several threads may call it at once."""

    hash: str  # Of the model that it expects in the tier.

    def analyse(self, questions: Sequence[Question], ask: Ask) -> list[Analysis | RegenderError]:
        """An error that it raises fails all the questions."""


class Model(Protocol):
    """The part in the model tier. Several threads may call it at once."""

    hash: str

    def run(self, rows: list[bytes]) -> list[bytes]:
        """Answers each row, whatever rows stand beside it."""
