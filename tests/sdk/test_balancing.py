"""One name with several addresses."""

from types import SimpleNamespace

import pytest

from sentences import FEMININE, HE, SHE
from serving import dead_address, health, metric, several
from support import Server, eventually


@pytest.fixture(scope="module")
def unhealthy():
    with dead_address() as triton, Server("--triton", triton, "--metrics-port", 0) as running:
        yield running


def test_calls_and_streams_are_spread(connect, server, triton_front):
    def streamed():
        name = "request_seconds_count"
        return [metric(each, name, method="RewriteStream") for each in (server, triton_front)]

    with connect(several(server, triton_front)) as sdk:
        eventually(lambda: sdk.info().backend != sdk.info().backend)
        assert sorted(sdk.info().backend for _ in range(4)) == ["embedded"] * 2 + ["triton"] * 2
        before = streamed()
        for _ in range(4):
            assert [each.text for each in sdk.stream([HE], **FEMININE)] == [SHE]
        assert streamed() == [count + 2 for count in before]


def test_unhealthy_and_dead_addresses_are_avoided(connect, server, unhealthy):
    assert health(unhealthy.address) == "NOT_SERVING"
    with (
        dead_address() as address,
        connect(several(unhealthy, SimpleNamespace(address=address), server)) as sdk,
    ):
        for _ in range(4):
            assert sdk.rewrite(HE, **FEMININE).text == SHE
            assert [each.text for each in sdk.stream([HE], **FEMININE)] == [SHE]
    assert metric(unhealthy, "requests_total") == 0
