"""The chart's containers, run with their rendered arguments, variables and probes."""

import json
import subprocess

import pytest

from deploy.chart import SECRETS, Pod, pod_spec, render
from deploy.processes import loopback_address
from programs import program
from regender_client import AuthError, Client, UnavailableError

TRITON_NAME = "regender-triton.text.svc"


def rewrite(address, **security):
    with Client(address, **security) as client:
        return client.rewrite("أنا سعيد جدا.", lang="ar", speaker="f").text


def write_certificate(folder, host):
    """Makes a certificate that is its own authority."""
    folder.mkdir()
    request = ["req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", f"/CN={folder.name}"]
    files = ["-keyout", "tls.key", "-out", "tls.crt"]
    names = ["-addext", f"subjectAltName=IP:{host}"]
    command = [program("openssl"), *request, *files, *names]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    (folder / "ca.crt").symlink_to("tls.crt")


def test_the_embedded_pod_answers_grpcurl_and_drains(front_image):
    grpcurl = program("grpcurl")
    env = [{"name": "REGENDER_MAX_VARIANTS", "value": "8"}]
    objects = render(front={"args": ["--max-items=200"], "env": env, "drainDelay": 3})
    with Pod(front_image, pod_spec(objects, "regender")) as front:
        front.wait_until_ready()
        address = f"{front.host}:{objects['Service', 'regender']['spec']['ports'][0]['port']}"

        def call(method, request):
            command = [grpcurl, "-plaintext", "-d", json.dumps(request), address]
            output = subprocess.check_output([*command, f"regender.v1.RegenderService/{method}"])
            return json.loads(output)

        item = {"text": "أنا سعيد جدا.", "lang": "ar", "speaker": "GENDER_FEMININE"}
        assert call("Rewrite", {"item": item})["result"]["text"] == "أنا سعيدة جدا."
        info = call("Info", {})
        assert (info["max_items"], info["max_variants"]) == (200, 8)

        front.process.terminate()
        front.wait_for(lambda: not front.passes("readiness"))
        assert front.passes("liveness")
        assert call("Rewrite", {"item": item})["result"]["text"] == "أنا سعيدة جدا."
        assert front.process.wait(30) == 0


def test_the_triton_pods_use_every_secret_and_mend_a_dead_model(
    front_image, triton_image, tmp_path
):
    hosts = {name: loopback_address() for name in ("front", "callers", "tier")}
    for name, host in hosts.items():
        write_certificate(tmp_path / name, host)
    (tmp_path / "keys").mkdir()
    (tmp_path / "keys/tokens").write_text("open-sesame\n")
    trust = {"ca_file": tmp_path / "front/ca.crt"}
    identity = {
        f"{n}_file": tmp_path / f"callers/tls.{e}" for n, e in (("cert", "crt"), ("key", "key"))
    }
    token = {"token_file": tmp_path / "keys/tokens"}
    objects = render(mode="triton-cpu", secrets=SECRETS, triton={"args": ["--threads=1"]})
    specs = pod_spec(objects, "regender"), pod_spec(objects, "regender-triton")

    with Pod(triton_image, specs[1], tmp_path, host=hosts["tier"]) as triton:
        triton.wait_until_ready()
        places = {TRITON_NAME: triton.host}
        with Pod(front_image, specs[0], tmp_path, places, hosts["front"]) as front:
            front.wait_until_ready()
            address = front.address("grpc")
            assert rewrite(address, **trust, **identity, **token) == "أنا سعيدة جدا."
            with pytest.raises(AuthError):
                rewrite(address, **trust, **identity)
            with pytest.raises(UnavailableError):
                rewrite(address, **trust, **token)
            reachable = {port for host, port in triton.listening() if host == triton.host}
            assert reachable == {8001, 8002}

            before = set(triton.process.children())
            next(each for each in before if "tagger_ar" in " ".join(each.cmdline())).kill()
            front.wait_for(lambda: set(triton.process.children()) - before)
            front.wait_until_ready()
            assert rewrite(address, **trust, **identity, **token) == "أنا سعيدة جدا."

            triton.process.terminate()
            front.wait_for(lambda: not front.passes("readiness"))
            assert front.passes("liveness")


def test_the_gpu_pod_never_falls_back_to_the_cpu(triton_image):
    with Pod(triton_image, pod_spec(render(mode="triton-gpu"), "regender-triton")) as triton:
        assert triton.process.wait(60) == 1
        log = triton.log()
        assert "KIND_GPU but no GPUs are available" in log or "CUDA is not active" in log
