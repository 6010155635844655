"""The settings of a T5's training."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from regender_client.errors import InputError
from regender_training.tagger.config import DEFAULTS

SHIPPED = DEFAULTS / "t5.toml"


@dataclass(frozen=True)
class Stage:
    files: dict[str, float]  # Each file in the data folder, and how often an epoch reads it.
    epochs: int
    batch_pieces: int
    learning_rate: float


@dataclass(frozen=True)
class Config:
    finetune: Stage
    pretrain: Stage | None = None
    base: str = ""  # A published T5 or a folder. It is not pre-trained again.
    vocabulary: int = 6000
    shape: dict[str, Any] = field(default_factory=dict)  # Arguments of `transformers.T5Config`.
    held_out: float = 0.03
    threshold: float = 0.5
    seed: int = 1
    card: str = ""

    @classmethod
    def load(cls, path: Path, base: str | None) -> "Config":
        """For a base, the table `published` overrides `finetune`."""
        try:
            settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            settings["base"] = base or settings.get("base", "")
            published = settings.pop("published", {})
            if settings["base"]:
                settings.pop("pretrain", None)
                settings["finetune"] |= published
            else:
                settings["pretrain"] = Stage(**settings["pretrain"])
            settings["finetune"] = Stage(**settings["finetune"])
            return cls(**settings)
        except KeyError as error:
            raise InputError(f"{path} lacks the table {error}") from error
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}: {error}") from error
