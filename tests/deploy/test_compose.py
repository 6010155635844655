"""The Compose files."""

import json
import subprocess
from pathlib import Path

import pytest

from deploy.images import stages
from deploy.processes import Container
from programs import program
from regender_client import Client
from support import ROOT

FILES = ("compose.yaml", "triton.yaml", "gpu.yaml")


def config(files):
    flags = [f"--file=deploy/compose/{name}" for name in files]
    command = [program("docker-compose"), *flags, "config", "--format=json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


@pytest.mark.parametrize("count", [1, 2, 3], ids=["embedded", "triton", "gpu"])
def test_only_the_front_is_published_and_only_on_loopback(count):
    services = config(FILES[:count])["services"]
    published = {
        (name, port["host_ip"], port["target"])
        for name, service in services.items()
        for port in service.get("ports", [])
    }
    assert published == {("front", "127.0.0.1", 50051), ("front", "127.0.0.1", 9464)}
    for service in services.values():
        build = service["build"]
        assert Path(build["context"]) == ROOT
        assert build.get("target", "") in stages(ROOT / build["dockerfile"])
        assert (service["read_only"], service["cap_drop"]) == (True, ["ALL"])


def test_the_front_and_triton_work_together(front_image, triton_image):
    project = config(FILES[:2])
    services = project["services"]
    assert list(services["triton"]["networks"]) == ["models"]
    assert project["networks"]["models"]["internal"]
    with (
        Container(triton_image, services["triton"]["command"], {"REGENDER_THREADS": "1"}) as triton,
        Container(
            front_image, env=services["front"]["environment"], places={"triton:": f"{triton.host}:"}
        ) as front,
        Client(f"{front.host}:50051") as client,
    ):
        triton.wait_for(triton.healthy)
        front.wait_for(front.healthy)
        assert client.info().backend == "triton"
        assert client.rewrite("أنا سعيد جدا.", lang="ar", speaker="f").text == "أنا سعيدة جدا."
