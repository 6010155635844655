"""Too much work, and clients that misbehave."""

import queue
import socket
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import grpc
import pytest
from grpc import StatusCode

from regender_client import Client, OverloadedError
from regender_client.v1 import regender_pb2 as pb
from sentences import FEMININE, HE, SHE, message
from serving import health, metric, settled, stub
from support import eventually

PADDING = " " * 979  # With this a sentence costs 1,000, and two fill the bulk lane.
SHORT = pb.RewriteRequest(item=message())
LONG = pb.RewriteRequest(item=message(HE + PADDING))


def queued(server, **labels):
    return metric(server, "queue_code_points", **labels)


@pytest.fixture(autouse=True)
def nothing_is_left_behind(triton_front):
    yield
    eventually(lambda: queued(triton_front) == metric(triton_front, "streams") == 0)
    assert health(triton_front.address) == "SERVING"


def test_unary_calls_past_the_bound_are_refused(triton, triton_front):
    with stub(triton_front) as raw:
        with triton.paused():
            calls = [raw.Rewrite.future(SHORT) for _ in range(120)]
            cost = len(HE) + 8
            # The last call must find room for its bytes, which are more than its cost.
            admitted = (2000 - SHORT.ByteSize()) // cost + 1
            eventually(lambda: sum(call.done() for call in calls) == len(calls) - admitted)
            refused = [call for call in calls if call.done()]
        answers = [call.result().result.text for call in calls if call not in refused]
    assert answers == [SHE] * admitted
    assert {call.code() for call in refused} == {StatusCode.RESOURCE_EXHAUSTED}
    assert dict(refused[0].trailing_metadata())["regender-reason"] == "OVERLOADED"


def test_long_texts_leave_room_for_single_sentences(triton, triton_front):
    with stub(triton_front) as raw, Client(triton_front.address, retry=False) as sdk:
        with triton.paused():
            calls = [raw.Rewrite.future(LONG) for _ in range(2)]
            eventually(lambda: queued(triton_front, lane="bulk") == 2000)
            calls.append(raw.Rewrite.future(SHORT))
            eventually(lambda: queued(triton_front, lane="quick"))
            with pytest.raises(OverloadedError, match="queue is full"):
                sdk.rewrite(HE + PADDING, **FEMININE)
        assert [call.result().result.text.strip() for call in calls] == [SHE] * 3


def test_the_sdk_retries_a_refused_call_unless_told_not_to(triton, triton_front):
    def refusals():
        return metric(triton_front, "errors_total", reason="OVERLOADED")

    with stub(triton_front) as raw:
        with triton.paused():
            calls = [raw.Rewrite.future(LONG) for _ in range(2)]
            eventually(lambda: queued(triton_front) == 2000)
            for retry, attempts in ((False, 1), (True, 5)):
                before = refusals()
                with (
                    Client(triton_front.address, retry=retry) as sdk,
                    pytest.raises(OverloadedError),
                ):
                    sdk.rewrite(HE + PADDING, **FEMININE)
                assert refusals() - before == attempts
        assert [call.code() for call in calls] == [StatusCode.OK] * 2


def test_a_stream_waits_instead_of_being_refused(triton, triton_front):
    requests = [pb.RewriteStreamRequest(items=[LONG.item])] * 20
    with stub(triton_front) as raw:
        with triton.paused():
            responses = raw.RewriteStream(iter(requests))
            eventually(lambda: queued(triton_front) > 2000)
            assert settled(lambda: queued(triton_front)) == 4000  # Four messages.
        assert [each.results[0].text for each in responses] == [SHE + PADDING] * 20


def test_open_streams_are_bounded(triton_front):
    idle = queue.Queue()
    with stub(triton_front) as raw:
        streams = [raw.RewriteStream(iter(idle.get, None)) for _ in range(4)]
        eventually(lambda: metric(triton_front, "streams") == 4)
        one_more = raw.RewriteStream(iter([])).code()
        for _ in streams:
            idle.put(None)
        assert [each.code() for each in streams] == [StatusCode.OK] * 4
    assert one_more == StatusCode.RESOURCE_EXHAUSTED


def test_a_client_that_never_reads_is_stopped_and_hurts_nobody(triton_front):
    sent, offered = [], 2000
    request = pb.RewriteStreamRequest(items=[message("a" * 50_000, lang="xx")] * 4)

    def flood():
        for number in range(offered):
            sent.append(number)
            yield request

    with stub(triton_front) as raw:
        responses = raw.RewriteStream(flood())
        assert settled(lambda: len(sent)) < offered / 2
        assert raw.Rewrite(SHORT).result.text == SHE
        responses.cancel()


def test_a_deadline_frees_the_callers_place(triton, triton_front):
    with stub(triton_front) as raw, triton.paused():
        assert raw.Rewrite.future(LONG, timeout=0.5).code() == StatusCode.DEADLINE_EXCEEDED
        eventually(lambda: queued(triton_front) == 0)


@contextmanager
def cable(server):
    """Relays one connection to the server, until the block's end cuts it with no goodbye."""

    def relay(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)

    def accept():
        near, _ = listener.accept()
        threading.Thread(target=relay, args=(far, near), daemon=True).start()
        with near:
            relay(near, far)

    host, port = server.address.split(":")
    with socket.create_server((host, 0)) as listener, socket.create_connection((host, port)) as far:
        threading.Thread(target=accept, daemon=True).start()
        with stub(SimpleNamespace(address=f"{host}:{listener.getsockname()[1]}")) as raw:
            yield raw
            far.shutdown(socket.SHUT_RDWR)


def test_a_client_that_disconnects_mid_batch_hurts_nobody(triton, triton_front):
    cost = len(HE) + 8
    items = [message()] * 10
    with stub(triton_front) as staying:
        with triton.paused():
            with cable(triton_front) as leaving:
                lost = [
                    leaving.RewriteBatch.future(pb.RewriteBatchRequest(items=items)),
                    leaving.RewriteStream(iter([pb.RewriteStreamRequest(items=items)])),
                ]
                calls = [staying.Rewrite.future(SHORT) for _ in range(12)]
                eventually(lambda: queued(triton_front) == 32 * cost)
            eventually(lambda: queued(triton_front) == 12 * cost)
        assert [call.result().result.text for call in calls] == [SHE] * 12
    assert grpc.StatusCode.OK not in [call.code() for call in lost]
