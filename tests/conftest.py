import pytest
from hypothesis import HealthCheck, settings

from regender import Rewriter
from regender_client import Client
from support import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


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
