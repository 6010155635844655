import pytest
from hypothesis import HealthCheck, settings

from regender import Rewriter
from regender_client import Client
from serving import Authority, Triton, wait_until_ready
from support import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--items", type=int, default=4000, help="Items that the fault suite streams.")


@pytest.fixture(scope="session")
def rewriter():
    with Rewriter() as local:
        yield local


@pytest.fixture(scope="session")
def server():
    with Server("--metrics-port", 0) as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    with Client(server.address) as connected:
        yield connected


@pytest.fixture(scope="session")
def triton():
    with Triton() as running:
        yield running


@pytest.fixture(scope="session")
def triton_front(triton):
    """A front on `triton`, with limits that a test can reach."""
    limits = ("--max-items", 20, "--max-queue", 2000, "--max-streams", 4, "--triton-calls", 8)
    with Server("--triton", triton.address, "--metrics-port", 0, *limits) as running:
        wait_until_ready(running)
        yield running


@pytest.fixture(scope="session")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="session")
def other_authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("other"))
