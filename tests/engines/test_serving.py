"""Both optional engines through gRPC and NVIDIA's real binary."""

import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from tritonclient.grpc import InferenceServerClient

from infill.taggers import FLIPS, LM, PAPER_FLIPS, classla_dir, stanza_dir  # noqa: F401
from regender import Rewriter
from regender.engine import EngineSettings
from regender.t5.folder import SHIPPED
from regender_client import Client, Item, RegenderError, UnavailableError
from sentences import FEMININE, HE, SHE, TEXTS
from serving import Triton, dead_address, health, metric, model_processes, wait_until_ready
from support import Server, eventually
from t5_folders import untrained

T5 = FEMININE | {"engine": "t5"}
ITEMS = [
    *(Item(text, **T5) for text in [*TEXTS, " ".join(TEXTS * 3), ""]),
    Item(HE, **T5 | {"engine": "t5:unfiltered"}),
    Item(HE, **FEMININE),
    *(Item(text, lang, flip=True, engine="infill") for lang in FLIPS for text, _ in FLIPS[lang]),
    *(
        Item(text, lang, flip=True, engine=f"infill:{preset}")
        for lang, (preset, text, _) in PAPER_FLIPS.items()
    ),
]
TIERS = pytest.mark.parametrize("tier", [(), ("--triton", "local")], ids=["embedded", "triton"])


@pytest.fixture(scope="module")
def expected(stanza_dir, classla_dir):  # noqa: F811
    with Rewriter(engines=EngineSettings(LM, stanza_dir, classla_dir)) as rewriter:
        results = rewriter.batch(ITEMS)
    assert sum(each.status == "rewritten" for each in results) == len(ITEMS) - 2
    return results


def still_serves(server, client):
    assert client.rewrite(HE, **FEMININE).text == SHE
    assert health(server.address) == "SERVING"
    assert metric(server, "recoveries_total") == 0


@TIERS
def test_a_server_gives_the_answers_of_this_process(tier, expected, stanza_dir, classla_dir):  # noqa: F811
    models = ("--infill-lm", LM, "--stanza-dir", stanza_dir, "--classla-dir", classla_dir)
    with (
        dead_address() as dead,
        Server(
            *tier, *models, "--metrics-port", 0, "--languagetool-url", f"http://{dead}"
        ) as server,
        Client(server.address, timeout=240) as client,
    ):
        assert list(client.stream(ITEMS)) == expected
        with ThreadPoolExecutor(8) as callers:
            assert list(callers.map(client.rewrite, ITEMS)) == expected

        preset, text, _ = PAPER_FLIPS["es"]
        checked = Item(text, "es", flip=True, engine=f"infill:{preset}+languagetool")
        outage, *others = client.batch([checked, *ITEMS])
        assert (outage.text, outage.error.reason) == (text, "LANGUAGETOOL_UNAVAILABLE")
        assert isinstance(outage.error, UnavailableError)
        assert others == expected
        still_serves(server, client)
    assert text not in "".join(server.log)


@TIERS
def test_a_missing_model_and_a_runaway_fail_their_own_items(tier, tmp_path):
    empty = tmp_path / "absent"
    models = ("--t5-dir", untrained(tmp_path / "t5"), "--infill-lm", empty, "--stanza-dir", empty)
    free = T5 | {"engine": "t5:unfiltered"}
    items = [Item(HE, **free), Item("Él.", "es", flip=True, engine="infill"), Item(HE, **FEMININE)]
    with Server(*tier, *models, "--metrics-port", 0) as server, Client(server.address) as client:
        runaway, missing, tagged = client.batch(items)
        assert (runaway.text, runaway.error.reason) == (HE, "RUNAWAY_GENERATION")
        assert (missing.error.reason, str(empty) in str(missing.error)) == ("MODEL_MISSING", True)
        assert tagged.text == SHE
        still_serves(server, client)


def test_triton_batches_t5_and_a_dead_one_is_loaded_again(triton, triton_front):
    def statistics():
        with InferenceServerClient(triton.address) as client:
            (model,) = client.get_inference_statistics("t5_ar").model_stats
        return model.execution_count, model.inference_stats.success.count

    with Client(triton_front.address) as client, ThreadPoolExecutor(16) as callers:
        results = callers.map(lambda _: client.rewrite(HE, **T5).text, range(64))
        assert set(results) == {SHE}
        eventually(lambda: 0 < statistics()[0] < statistics()[1])
        (process,) = model_processes(triton.process.pid, "t5_ar")
        process.send_signal(signal.SIGKILL)
        assert client.rewrite(HE, **T5).text == SHE


def test_triton_names_the_model_that_it_lacks_or_has_instead(tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "t5")
    (folder / "model.safetensors").unlink()
    with (
        Triton(engines=EngineSettings(t5_dir=folder)) as triton,
        Server("--triton", triton.address, "--metrics-port", 0) as server,
        Client(server.address, retry=False) as client,
    ):
        wait_until_ready(server)
        with pytest.raises(RegenderError, match=r"could not load t5_ar.*train t5"):
            client.rewrite(HE, **T5)
        untrained(folder)
        with pytest.raises(UnavailableError, match="but the front's is"):
            client.rewrite(HE, **T5)
        still_serves(server, client)
