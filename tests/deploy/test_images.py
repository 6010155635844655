"""The Dockerfiles."""

import re
import subprocess

import pytest

from deploy.images import DOCKER, instructions, stages
from deploy.processes import Container, free_port
from programs import program
from regender import __version__
from regender.tagger.folder import find_models
from regender_client import Client
from support import ROOT

DOCKERFILES = ("front.Dockerfile", "triton.Dockerfile")


@pytest.mark.parametrize("name", DOCKERFILES)
def test_a_dockerfile_passes_the_linters(name):
    lint = [program("node"), program("dockerfile-utils"), "lint", "--json", DOCKER / name]
    assert subprocess.check_output(lint, text=True).strip() == "[]"
    steps = [re.sub(r"^--mount=\S+", "", rest) for key, rest in instructions(name) if key == "RUN"]
    check = [program("shellcheck"), "--shell=sh", "-"]
    subprocess.run(check, input="\n".join(steps), text=True, check=True)


def test_no_image_runs_as_root_and_triton_exposes_nothing():
    triton = stages("triton.Dockerfile")
    for stage in (stages("front.Dockerfile")[""], triton["cpu"], triton["gpu"]):
        assert dict(stage)["USER"] == "1000:1000"
    assert "EXPOSE" not in dict(instructions("triton.Dockerfile"))


def test_every_image_tag_is_the_package_version():
    files = [path for path in (ROOT / "deploy").rglob("*.*") if path.suffix != ".pyc"]
    text = "".join(path.read_text() for path in files)
    assert set(re.findall(r"(?:regender[a-z-]*:|appVersion: )(\d[\d.]+)", text)) == {__version__}


def test_the_front_image_serves_and_reports_its_health(front_image):
    with Container(front_image) as front:
        front.wait_for(front.healthy)
        with Client(f"{front.host}:50051") as client:
            assert client.rewrite("أنا سعيد جدا.", lang="ar", speaker="f").text == "أنا سعيدة جدا."
        front.process.terminate()
        assert front.process.wait(30) == 0
        assert not front.healthy()


def test_the_triton_image_stays_on_loopback_and_follows_its_thread_count(triton_image):
    grpc, metrics = free_port(), free_port()
    flags = [f"--grpc-port={grpc}", f"--metrics-port={metrics}"]
    with Container(triton_image, flags, {"REGENDER_THREADS": "1"}) as triton:
        triton.wait_for(lambda: len(triton.listening()) == 3 and triton.healthy())
        ports = (grpc, metrics, triton.http_port)
        assert triton.listening() == {("127.0.0.1", port) for port in ports}
        assert len(triton.process.children()) == len(find_models())
