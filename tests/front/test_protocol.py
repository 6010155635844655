"""What a client in any language sees, through the generated stubs."""

import grpc
import pytest
from grpc import StatusCode
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)

from regender_client import wire
from regender_client.v1 import regender_pb2 as pb
from sentences import HE, SHE, message
from serving import channel, health, metric, stub
from support import eventually


def failure(call):
    with pytest.raises(grpc.RpcError) as caught:
        call()
    return caught.value.code(), dict(caught.value.trailing_metadata()).get("regender-reason")


@pytest.mark.parametrize("service", ["", wire.SERVICE, "liveness"])
def test_health(server, service):
    assert health(server.address, service) == "SERVING"


def test_reflection(server):
    with channel(server.address) as opened:
        database = ProtoReflectionDescriptorDatabase(opened)
        assert {wire.SERVICE, "grpc.health.v1.Health"} <= set(database.get_services())
        (service,) = database.FindFileContainingSymbol(wire.SERVICE).service
    names = ["Rewrite", "RewriteBatch", "RewriteStream", "Variants", "VariantsBatch", "Info"]
    assert [method.name for method in service.method] == names


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        (None, "UNKNOWN_LANGUAGE"),
        (message(speaker=7), "UNKNOWN_GENDER"),
        (message(referents={"speaker": pb.GENDER_UNSPECIFIED}), "UNKNOWN_GENDER"),
        (message(speaker=pb.GENDER_UNSPECIFIED), "NO_TARGET"),
        (message(others=pb.GENDER_FEMININE), "UNSUPPORTED_TARGET"),
        (message("ا" * 50_001), "TEXT_TOO_LONG"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_item_fails_a_call_but_not_a_batch(server, item, reason):
    with stub(server) as raw:
        found = failure(lambda: raw.Rewrite(pb.RewriteRequest(item=item)))
        items = [item or pb.Item(), message(id="good")]
        bad, good = raw.RewriteBatch(pb.RewriteBatchRequest(items=items)).results
    assert found == (StatusCode.INVALID_ARGUMENT, reason)
    assert (bad.status, bad.error.reason, bad.text) == (pb.STATUS_ERROR, reason, items[0].text)
    assert (good.id, good.status, good.text) == ("good", pb.STATUS_REWRITTEN, SHE)


def test_a_stream_answers_each_message_with_one(server):
    ids = [["a", "b"], [], ["c"]]
    requests = [pb.RewriteStreamRequest(items=[message(id=i) for i in each]) for each in ids]
    with stub(server) as raw:
        responses = list(raw.RewriteStream(iter(requests)))
    assert [[result.id for result in each.results] for each in responses] == ids


def test_bytes_that_are_not_utf_8(server):
    good = pb.RewriteStreamRequest(items=[message(HE + "??")]).SerializeToString()
    bad = good.replace(b"??", b"\xff\xfe")
    malformed = (StatusCode.INVALID_ARGUMENT, "MALFORMED_MESSAGE")
    with channel(server.address) as opened:
        for name in ("Rewrite", "RewriteBatch", "Variants"):
            method = opened.unary_unary(f"/{wire.SERVICE}/{name}")
            assert failure(lambda method=method: method(bad)) == malformed
        responses = opened.stream_stream(f"/{wire.SERVICE}/RewriteStream")(iter([good, bad]))
        assert len(pb.RewriteStreamResponse.FromString(next(responses)).results) == 1
        assert failure(lambda: next(responses)) == malformed


def test_an_oversized_message_fails_only_its_call(server):
    items = [message("a" * (wire.MAX_MESSAGE_BYTES + 1))]
    with stub(server) as raw:
        for call in (
            lambda: raw.RewriteBatch(pb.RewriteBatchRequest(items=items)),
            lambda: list(raw.RewriteStream(iter([pb.RewriteStreamRequest(items=items)]))),
        ):
            assert failure(call)[0] == StatusCode.RESOURCE_EXHAUSTED
        assert raw.Rewrite(pb.RewriteRequest(item=message())).result.text == SHE
    eventually(lambda: metric(server, "streams") == 0)
