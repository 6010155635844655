"""The front and the model repository, on NVIDIA's real binary."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
from google.protobuf import text_format
from tritonclient.grpc import InferenceServerClient, model_config_pb2

from regender.admission import Limits
from regender.engine import EngineSettings
from regender.engines import ENGINES, model_name
from regender.pipeline import Pipeline
from regender.tagger.folder import MANIFEST, REPOSITORY, find_models
from regender.tier.model import TaggerModel
from regender.tier.packing import MOST_WINDOWS
from regender.tier.triton import TritonTier
from regender_client import AsyncClient, Client, Item, RegenderError, UnavailableError
from regender_client.security import Security
from sentences import FEMININE, HE, SHE, TEXTS, numbered
from serving import Triton, dead_address, health, wait_until_ready
from support import ROOT, Server, cli, eventually

MODELS = find_models()
WINDOWS = (
    Pipeline(MODELS, Limits(), EngineSettings())
    .prepare([Item(t, **FEMININE) for t in TEXTS])
    .windows["tagger_ar"]
)


def on_tier(address, work, security=None):
    async def main():
        tier = TritonTier(MODELS, address, 8, security or Security())
        try:
            return await work(tier)
        finally:
            await tier.close()

    return asyncio.run(main())


def statistics(triton):
    with InferenceServerClient(triton.address) as client:
        (model,) = client.get_inference_statistics("tagger_ar").model_stats
    return model.inference_stats.success.count, model.execution_count, model.inference_count


def test_triton_batches_concurrent_callers(triton, triton_front):
    async def caller(first):
        async with AsyncClient(triton_front.address) as client:
            for text, expected in map(numbered, range(first, first + 5)):
                assert (await client.rewrite(text, **FEMININE)).text == expected

    async def callers():
        await asyncio.gather(*(caller(5 * number) for number in range(32)))

    def since():
        return [now - then for now, then in zip(statistics(triton), before, strict=True)]

    before = statistics(triton)
    asyncio.run(callers())
    eventually(lambda: since()[2] >= 160)  # Statistics lag the responses.
    requests, executions, windows = since()
    assert 0 < executions < requests <= windows


def test_tritons_answers_equal_the_embedded_ones(triton_front, client):
    rows = map(json.loads, (ROOT / "tests" / "cases.jsonl").read_text().splitlines())
    items = [Item(row["text"], row["lang"], flip=True) for row in rows if row["lang"] in MODELS]
    items += [Item(text, **FEMININE) for text in [*TEXTS, " ".join(TEXTS * 10), ""]]
    with Client(triton_front.address) as remote:
        assert remote.info().backend == "triton"
        together = list(remote.stream(items))
        assert together == client.batch(items)
        assert together == [remote.rewrite(item) for item in items]
        assert remote.variants(HE, lang="ar") == client.variants(HE, lang="ar")


def test_proposals_cross_triton_byte_for_byte(triton):
    expected = TaggerModel(MODELS["ar"]).run(WINDOWS)
    assert on_tier(triton.address, lambda tier: tier.run("tagger_ar", WINDOWS)) == expected


@pytest.mark.parametrize("bad", [b"", WINDOWS[0][:-1], WINDOWS[0][:26] + b"\xff" * 26], ids=len)
def test_a_bad_request_fails_alone_and_without_a_traceback(triton, bad):
    async def work(tier):
        await tier.run("tagger_ar", WINDOWS)
        # The first call keeps the model busy, so that the others are batched.
        batches = [WINDOWS * 10, WINDOWS[:1], [bad], WINDOWS[1:2]]
        return await asyncio.gather(
            *(tier.run("tagger_ar", b) for b in batches), return_exceptions=True
        )

    every, first, error, second = on_tier(triton.address, work)
    assert first + second == every[:2]
    assert type(error) is RegenderError
    assert str(error) == "Triton did not run tagger_ar: INVALID_ARGUMENT"


def test_a_model_that_is_not_the_fronts_is_an_error(triton, tmp_path):
    other = shutil.copytree(MODELS["ar"].path, tmp_path / "other")
    manifest = json.loads((other / MANIFEST).read_text()) | {"hash": "0123456789abcdef"}
    (other / MANIFEST).write_text(json.dumps(manifest))
    done = cli("serve", "--port", 0, "--triton", triton.address, "--model", other)
    assert done.returncode == 1
    assert f"is model {MODELS['ar'].hash}, but the front's is 0123456789abcdef" in done.stderr


def test_a_dead_replica_is_avoided(triton):
    async def work(tier):
        return [await tier.run("tagger_ar", WINDOWS[:1]) for _ in range(4)]

    with dead_address() as dead:
        answers = on_tier(f"ipv4:{dead},{triton.address}", work)
    assert answers == [TaggerModel(MODELS["ar"]).run(WINDOWS[:1])] * 4


def test_mutual_tls_and_a_token_toward_triton(authority, other_authority, tmp_path):
    token, wrong = tmp_path / "token", tmp_path / "wrong"
    token.write_text("sesame")
    wrong.write_text("guess")
    flags = (
        "--grpc-use-ssl-mutual=true",
        f"--grpc-server-cert={authority.cert}",
        f"--grpc-server-key={authority.key}",
        f"--grpc-root-cert={authority.ca}",
        "--grpc-restricted-protocol=inference,model-repository:token=sesame",
    )
    files = {"ca": authority.ca, "cert": authority.cert, "key": authority.key, "token": token}
    own = [part for name, path in files.items() for part in (f"--triton-{name}-file", path)]
    with Triton(*flags) as triton, Server("--triton", triton.address, *own) as front:
        wait_until_ready(front)
        with Client(front.address) as client:
            assert client.rewrite(HE, **FEMININE).text == SHE
        for security, cause in [
            (Security(), "UNAVAILABLE"),
            (Security(None, authority.ca, token_file=token), "UNAVAILABLE"),
            (Security(None, other_authority.ca, authority.cert, authority.key, token), "TLS"),
            (Security(None, authority.ca, authority.cert, authority.key, wrong), "UNAVAILABLE"),
        ]:
            with pytest.raises(UnavailableError, match=cause):
                on_tier(triton.address, lambda tier: tier.run("tagger_ar", WINDOWS), security)
        token.unlink()
        eventually(lambda: health(front.address) == "NOT_SERVING")


@pytest.mark.skipif(Path("/dev/nvidiactl").exists(), reason="this machine has a GPU")
def test_the_gpu_configuration_never_falls_back_to_the_cpu():
    triton = Triton("--model-config-name=gpu")
    with pytest.raises(AssertionError, match="no GPUs are available"), triton:
        pass


@pytest.mark.parametrize("model", [model_name(e, lang) for e in ENGINES for lang in ENGINES[e]])
@pytest.mark.parametrize(("name", "kind"), [("config.pbtxt", "CPU"), ("configs/gpu.pbtxt", "GPU")])
def test_every_configuration_batches_and_names_its_device(model, name, kind):
    text = (REPOSITORY / model / name).read_text()
    config = text_format.Parse(text, model_config_pb2.ModelConfig())
    assert config.HasField("dynamic_batching")
    assert config.max_batch_size >= MOST_WINDOWS
    (group,) = config.instance_group
    assert group.Kind.Name(group.kind) == f"KIND_{kind}"
