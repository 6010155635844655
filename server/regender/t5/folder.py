"""A T5's model folder: what `transformers` saves, and what the filter learned."""

import json
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path

from regender.t5.prompt import Pieces
from regender.tagger.folder import REPOSITORY
from regender.tagger.scripts import Script
from regender_client.errors import RegenderError

FORMAT = 1
MANIFEST, PIECES = "regender.json", "spiece.model"
SHIPPED = REPOSITORY / "t5_ar" / "1" / "t5"


@dataclass(frozen=True)
class T5Folder:
    path: Path
    hash: str
    threshold: float
    inflections: dict[Script, str]  # The gender that each edit script gives a word.

    @classmethod
    def open(cls, path: Path) -> "T5Folder":
        try:
            manifest = json.loads((path / MANIFEST).read_bytes())
            if manifest["format"] != FORMAT:
                raise ValueError(
                    f"it has format {manifest['format']}; this Regender reads {FORMAT}"
                )
            inflections = {
                tuple(map(tuple, script)): gender
                for gender in "mf"
                for script in manifest["inflections"][gender]
            }
            if content_hash(path) != manifest["hash"]:
                raise ValueError("its files do not match its hash")
            return cls(path, manifest["hash"], float(manifest["threshold"]), inflections)
        except (OSError, KeyError, TypeError, ValueError) as error:
            raise RegenderError(
                f"{path} is not a folder from `regender train t5`: {error}", "MODEL_MISSING"
            ) from None

    def pieces(self) -> Pieces:
        return Pieces((self.path / PIECES).read_bytes())


def content_hash(path: Path) -> str:
    digest = sha256()
    for each in (path / PIECES, *sorted(path.glob("*.safetensors"))):
        with each.open("rb") as file:
            digest.update(file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]
