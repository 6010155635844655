"""The model class that both back ends run."""

import numpy as np
import onnxruntime
import pytest

from regender.admission import Limits
from regender.engine import EngineSettings
from regender.pipeline import Pipeline
from regender.tagger.encoding import ROW_BYTES
from regender.tagger.folder import find_models
from regender.tier import model as tier
from regender.tier.floats import float_graph
from regender.tier.packing import MOST_WINDOWS, pack
from regender_client import Item, RegenderError
from sentences import HE, TEXTS

MODELS = find_models()
PLAIN = {
    "ar": TEXTS,
    "es": ["Estoy cansado.", "Hace sol.", "Estoy muy contenta hoy.", "¿Estás listo?"],
    "sr": ["Bio sam umoran.", "Danas je sunčano.", "Juče sam radila.", "Da li si spreman?"],
}
PIPELINE = Pipeline(MODELS, Limits(), EngineSettings())


@pytest.fixture(scope="module", params=list(MODELS))
def lang(request):
    return request.param


@pytest.fixture(scope="module")
def model(lang):
    return tier.TaggerModel(MODELS[lang])


def prepare(lang, texts):
    return PIPELINE.prepare([Item(text, lang, "f", "f") for text in texts])


def test_an_answer_does_not_depend_on_its_batch(lang, model):
    texts = PLAIN[lang]
    windows = prepare(lang, [*texts, " ".join(texts * 4), "x " * 200]).windows[f"tagger_{lang}"]
    alone = [model.run([window])[0] for window in windows]
    assert any(alone)
    assert model.run(windows) == alone
    assert model.run(windows[::-1]) == alone[::-1]


def test_the_float_graph_agrees_with_int8(lang, model):
    floats = tier.TaggerModel(MODELS[lang])
    graph = float_graph(MODELS[lang].graph())
    assert b"QuantizeLinear" not in graph
    floats._session = tier.open_session(graph)
    work = prepare(lang, PLAIN[lang])
    exact, quantised = (
        PIPELINE.results(work, {f"tagger_{lang}": each.run(work.windows[f"tagger_{lang}"])})
        for each in (floats, model)
    )
    assert [each.edits for each in exact] == [each.edits for each in quantised]
    assert exact[0].status == "rewritten"
    confidences = [each[0].referents[0].confidence for each in (exact, quantised)]
    assert np.isclose(*confidences, atol=0.1)


@pytest.mark.skipif(
    "CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="CUDA is installed"
)
def test_a_gpu_without_cuda_is_an_error():
    with pytest.raises(RegenderError, match="CUDA is not active"):
        tier.TaggerModel(MODELS["ar"], gpu=0)


def test_packing_keeps_to_its_budget():
    windows = prepare("ar", [*TEXTS * 40, f"{HE} " * 9]).windows["tagger_ar"]
    for budget in (1, 64, 100_000):
        batches = pack("tagger_ar", windows, budget)
        assert sorted(i for batch in batches for i in batch) == list(range(len(windows)))
        for batch in batches:
            padded = len(batch) * max(len(windows[i]) // ROW_BYTES for i in batch)
            assert len(batch) <= MOST_WINDOWS
            assert padded <= budget or len(batch) == 1
