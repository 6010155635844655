"""The engines that there are, and how the parts of the optional ones are loaded."""

from regender.engine import Engine, EngineSettings, Model
from regender.extras import needing
from regender.languages import LANGUAGES

TAGGER = "tagger"
ENGINES = {TAGGER: tuple(LANGUAGES), "infill": ("es", "sr"), "t5": ("ar",)}  # And their languages.
UNFILTERED = "unfiltered"  # The preset of `t5` that keeps all that the model writes.
DEFAULT = "default"


def model_name(engine: str, lang: str) -> str:
    """Returns the name of an engine's model in the model repository."""
    return f"{engine}_{lang}"


OPTIONAL_MODELS = [
    model_name(engine, lang) for engine in ENGINES if engine != TAGGER for lang in ENGINES[engine]
]


def presets(engine: str, lang: str) -> list[str]:
    if engine == "infill":
        from regender.infill.presets import PRESETS

        return list(PRESETS[lang])
    return [DEFAULT, UNFILTERED] if engine == "t5" else [DEFAULT]


def open_engine(name: str, settings: EngineSettings) -> Engine:
    """Loads the front's part, for one of `OPTIONAL_MODELS`."""
    engine, lang = name.split("_")
    with needing("engines", f"the {engine} engine"):
        if engine == "t5":
            from regender.t5.engine import T5

            return T5(lang, settings)
        from regender.infill.engine import Infill

        return Infill(lang, settings)


def model_source(name: str, settings: EngineSettings) -> tuple[str, str]:
    """Returns the engine and where its weights are. Two languages may share them."""
    engine, lang = name.split("_")
    with needing("engines", f"the {engine} engine"):
        if engine == "t5":
            from regender.t5.folder import SHIPPED

            return engine, str(settings.t5_dir or SHIPPED)
        from regender.infill.model import lm_name

        return engine, lm_name(lang, settings)


def open_model(engine: str, source: str, gpu: int | None = None) -> Model:
    """Loads the model tier's part."""
    with needing("engines", f"the {engine} engine"):
        from transformers.utils import logging

        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        if engine == "t5":
            from regender.t5.model import T5Model

            return T5Model(source, gpu)
        from regender.infill.model import MaskedModel

        return MaskedModel(source, gpu)
