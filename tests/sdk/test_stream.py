"""The streams of both clients."""

import asyncio
import queue
import time

import pytest

from regender_client import AsyncClient, DeadlineError, Item, UnavailableError
from sentences import FEMININE, HE, SHE, numbered
from serving import dead_address, metric, settled
from support import eventually


def test_results_come_in_order_and_many_items_share_a_message(sdk, server):
    def messages():
        return metric(server, "request_seconds_count", method="RewriteStream")

    before = messages()
    texts, expected = zip(*map(numbered, range(300)), strict=True)
    assert tuple(each.text for each in sdk.stream(texts, **FEMININE)) == expected
    assert messages() - before < len(texts) / 2


def test_an_empty_stream_ends(sdk):
    assert list(sdk.stream([], **FEMININE)) == []


def test_ids_are_the_callers_own(sdk):
    items = [Item(HE, id="same"), Item(SHE, speaker="m", id="same"), HE]
    results = [(each.id, each.text) for each in sdk.stream(items, **FEMININE)]
    assert results == [("same", SHE), ("same", HE), (None, SHE)]


def test_a_lone_item_is_not_held_back(sdk):
    conversation = queue.Queue()
    results = sdk.stream(iter(conversation.get, None), **FEMININE)
    try:
        for text, expected in map(numbered, range(3)):
            conversation.put(text)
            assert next(results).text == expected
    finally:
        conversation.put(None)
    assert list(results) == []


def test_endless_input_is_read_only_a_window_ahead(sdk, server):
    read = 0

    def endless():
        nonlocal read
        while True:
            read += 1
            yield HE

    results = sdk.stream(endless(), lang="xx")
    assert read == 0
    assert next(results).text == HE
    assert settled(lambda: read) <= 2 * 1024  # The window, and the results being handed over.
    results.close()
    eventually(lambda: metric(server, "streams") == 0)


def test_a_failing_input_raises_after_its_results(sdk):
    def failing():
        yield HE
        raise KeyError("the translator failed")

    results = sdk.stream(failing(), **FEMININE)
    assert next(results).text == SHE
    with pytest.raises(KeyError, match="the translator failed"):
        next(results)


def test_messages_shrink_to_the_servers_limit(connect, triton_front):
    texts, expected = zip(*map(numbered, range(100)), strict=True)
    with connect(triton_front.address) as sdk:
        assert sdk.info().max_items == 20
        assert tuple(each.text for each in sdk.stream(texts, **FEMININE)) == expected


def test_it_gives_up_on_a_missing_server(connect):
    with (
        dead_address() as address,
        connect(address, timeout=1) as sdk,
        pytest.raises(UnavailableError, match=f"gave up after 1 s .*{address}"),
    ):
        list(sdk.stream([HE], **FEMININE))


def test_it_gives_up_on_a_silent_server(connect, triton, triton_front):
    with (
        connect(triton_front.address) as sdk,
        triton.paused(),
        pytest.raises(DeadlineError, match=r"gave up after 0\.3 s"),
    ):
        list(sdk.stream([HE], **FEMININE, timeout=0.3))


def test_the_callers_own_time_does_not_count_against_the_server(server):
    async def talk():
        async def texts():
            yield ""
            await answered.wait()
            yield HE

        answered = asyncio.Event()
        async with AsyncClient(server.address) as client:
            await client.info()
            results = client.stream(texts(), **FEMININE, timeout=2)
            await anext(results)
            answered.set()
            await asyncio.sleep(0)  # The second item is now waiting.
            time.sleep(2.1)  # The caller blocks the loop.
            return [each.text async for each in results]

    assert asyncio.run(talk()) == [SHE]
