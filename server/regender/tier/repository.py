"""Lays out a Triton model repository for the operator's models."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from regender.engines import OPTIONAL_MODELS
from regender.t5.folder import SHIPPED
from regender.tagger.folder import REPOSITORY, ModelFolder


def lay_out(
    repository: Path, taggers: Iterable[ModelFolder], instances: int, t5: Path | None
) -> list[str]:
    """Returns Triton's flags. It loads the taggers, and the front has it load the others."""
    flags = [f"--model-repository={repository}", "--model-control-mode=explicit"]
    for folder in taggers:
        own = _copy(folder.name, repository)
        (own / "1" / "tagger").symlink_to(folder.path.resolve())
        config = own / "config.pbtxt"
        config.write_text(re.sub(r"\bcount: \d+", f"count: {instances}", config.read_text()))
        flags.append(f"--load-model={folder.name}")
    for name in OPTIONAL_MODELS:
        _copy(name, repository)
    (repository / SHIPPED.relative_to(REPOSITORY)).symlink_to((t5 or SHIPPED).resolve())
    return flags


def _copy(name: str, repository: Path) -> Path:
    weights = shutil.ignore_patterns("tagger", "t5", "__pycache__")
    return Path(shutil.copytree(REPOSITORY / name, repository / name, ignore=weights))
