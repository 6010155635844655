"""A tagger's model folder. `docs/training.md` describes the format."""

import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from regender.engines import TAGGER, model_name
from regender.languages import LANGUAGES
from regender.tagger.scripts import Script
from regender_client.errors import InputError

FORMAT = 1
MANIFEST, GRAPH, PIECES, FORMS = "model.json", "tagger.onnx", "pieces.model", "forms.json"

_PACKAGE = Path(__file__).resolve().parent.parent
# In a wheel, the model repository is inside the package. In a checkout, it is at the top.
REPOSITORY = _PACKAGE / "model_repository"
if not REPOSITORY.is_dir():
    REPOSITORY = _PACKAGE.parent.parent / "model_repository"


def content_hash(graph: bytes, pieces: bytes) -> str:
    digest = sha256(graph)
    digest.update(pieces)
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    lang: str
    hash: str
    threshold: float
    scripts: list[Script]

    @classmethod
    def open(cls, path: Path) -> "ModelFolder":
        manifest = _read_json(path, MANIFEST)
        if manifest.get("format") != FORMAT:
            raise InputError(
                f"{path} has model format {manifest.get('format')}; this Regender reads {FORMAT}"
            )
        try:
            scripts = [tuple(map(tuple, script)) for script in manifest["scripts"]]
            lang = LANGUAGES[manifest["lang"]].code
            return cls(path, lang, manifest["hash"], float(manifest["threshold"]), scripts)
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path / MANIFEST} is damaged: {error!r}") from error

    @property
    def name(self) -> str:
        return model_name(TAGGER, self.lang)

    def read(self, name: str) -> bytes:
        return _read(self.path, name)

    def graph(self) -> bytes:
        graph = self.read(GRAPH)
        if content_hash(graph, self.read(PIECES)) != self.hash:
            raise InputError(f"{self.path} is damaged: its files do not match its hash")
        return graph

    def forms(self) -> dict[str, dict[str, list[str]]]:
        """Returns the counterparts seen in training, by a word's gender and spelling."""
        return _read_json(self.path, FORMS)


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as error:
        raise InputError(f"{folder} is not a model folder: {name}: {error.strerror}") from error


def _read_json(folder: Path, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads(_read(folder, name)))
    except (TypeError, ValueError) as error:
        raise InputError(f"{folder / name} is damaged: {error}") from error


def find_models(own: tuple[Path, ...] = ()) -> dict[str, ModelFolder]:
    """Returns the shipped model for each language, unless one of `own` replaces it."""
    shipped = sorted(path.parent for path in REPOSITORY.glob(f"tagger_*/1/tagger/{MANIFEST}"))
    return {folder.lang: folder for folder in map(ModelFolder.open, [*shipped, *own])}
