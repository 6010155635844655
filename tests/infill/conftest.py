import pytest
import torch

from infill import stand_ins
from infill.taggers import LM, classla_dir, stanza_dir  # noqa: F401
from regender import Rewriter
from regender.engine import EngineSettings


@pytest.fixture(scope="package", autouse=True)
def _one_torch_thread():
    """Several threads would wait for each other when the machine is busy."""
    usual = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(usual)


@pytest.fixture(scope="package")
def checker():
    with stand_ins.languagetool() as server:
        yield server


@pytest.fixture(scope="package")
def engine_settings(stanza_dir, classla_dir, checker):  # noqa: F811
    return EngineSettings(LM, stanza_dir, classla_dir, checker.url)


@pytest.fixture(scope="package")
def infill(engine_settings):
    with Rewriter(engines=engine_settings) as local:
        yield local


@pytest.fixture(scope="package")
def flip(infill):
    def flipped(lang, text, preset="default"):
        return infill.rewrite(text, lang=lang, flip=True, engine=f"infill:{preset}").text

    return flipped
