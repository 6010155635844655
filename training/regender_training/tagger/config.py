"""The settings of one training run."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from regender.languages import LANGUAGES
from regender.tagger.folder import MANIFEST, ModelFolder, find_models
from regender_client.errors import InputError

DEFAULTS = Path(__file__).parent.parent / "configs"


@dataclass(frozen=True)
class Config:
    lang: str
    files: dict[str, float]  # Each file in the data folder, and how often an epoch reads it.
    polish: dict[str, float] = field(default_factory=dict)  # The same, for a last, gentle epoch.
    unlabelled: str = ""  # A file of more text, which only helps to choose the word pieces.
    card: str = ""  # What the model card says about the data and its terms.
    base: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    layers: int = 6
    vocabulary: int = 12_000
    epochs: int = 6
    batch_pieces: int = 1024
    learning_rate: float = 2e-4
    word_dropout: float = 0.04
    join_rate: float = 0.03
    source_rate: float = 0.0
    held_out: float = 0.03
    threshold: float = 0.6
    seed: int = 1
    self_labelled: list[str] = field(default_factory=list)  # Files that the base tagger labels.
    base_share: float = 0.0  # How far the trained weights are moved back toward the base's.
    teachers: int = 0  # How many larger networks are trained first, for the tagger to learn from.
    teacher: dict[str, Any] = field(default_factory=dict)  # Where their settings differ.
    adapt_epochs: int = 0  # Of guessing hidden pieces, before they see a label.
    taught: dict[str, float] = field(default_factory=dict)  # As `files`, for texts with no labels.
    reported: list[str] = field(
        default_factory=list
    )  # Files whose texts are not taught or self-labelled.

    def of_teacher(self, number: int) -> "Config":
        return replace(replace(self, seed=self.seed + number), **self.teacher)

    @property
    def all_epochs(self) -> int:
        return self.epochs + bool(self.polish)

    @property
    def base_name(self) -> str:
        """The base model, without the place where this machine keeps it."""
        return Path(self.base).name if Path(self.base).is_dir() else self.base

    def base_folder(self) -> ModelFolder | None:
        """Returns the tagger to train further, if `base` is one."""
        if self.base == "shipped":
            return find_models()[self.lang]
        if not Path(self.base, MANIFEST).exists():
            return None
        folder = ModelFolder.open(Path(self.base))
        if folder.lang != self.lang:
            raise InputError(f"{self.base} is a model for {folder.lang}, not for {self.lang}")
        return folder

    @classmethod
    def load(cls, path: Path, distil: bool = False) -> "Config":
        """With `distil`, the file's table of that name overrides its other settings."""
        try:
            settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
            overrides = settings.pop("distil", None)
            if distil and not overrides:
                raise InputError(f"{path} has no [distil] table")
            config = cls(**settings | (overrides if distil else {}))
            config.of_teacher(0)
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}: {error}") from error
        if config.lang not in LANGUAGES:
            raise InputError(f"{path}: unknown language {config.lang!r}")
        if config.self_labelled and not config.base_folder():
            raise InputError(f"{path}: self_labelled needs a tagger as the base")
        return config
