"""Logs and metrics tell what happened, and never what was said."""

import json
import logging

import pytest

from regender.logs import _JsonFormatter
from regender_client import wire
from regender_client.v1 import regender_pb2 as pb
from sentences import HE, SHE, message
from serving import channel, metric, samples, scrape, stub
from support import Server, eventually

SECRET = "Confidential"


@pytest.fixture(scope="module")
def front():
    with Server("--metrics-port", 0, "--log-level", "debug") as running:
        yield running


def misuse(front, text):
    """Puts the text in every field, through every method. Returns all that errors said."""
    fields = ("id", "lang", "source", "context", "markup", "engine")
    items = [
        *(message(text, **{name: text}) for name in fields),
        *(message(text, lang=lang, referents={f"x{text}": 2}) for lang in ("ar", "es")),
        message(text * 5000),
    ]
    headers = [("x-request-id", ascii(text)), ("authorization", ascii(text))]
    with stub(front) as raw, channel(front.address) as opened:
        calls = [raw.Rewrite.future(pb.RewriteRequest(item=i), metadata=headers) for i in items]
        calls += [raw.Variants.future(pb.VariantsRequest(item=item)) for item in items]
        calls.append(opened.unary_unary(f"/{wire.SERVICE}/Rewrite").future(text.encode()))
        said = [f"{call.details()} {call.trailing_metadata()}" for call in calls]
        responses = [
            raw.RewriteBatch(pb.RewriteBatchRequest(items=items)),
            *raw.RewriteStream(iter([pb.RewriteStreamRequest(items=items)])),
        ]
    return " ".join([*said, *(r.error.message for each in responses for r in each.results)])


def test_metrics_count_what_happened(front):
    expected = [
        ("requests_total", {"method": "RewriteBatch", "code": "OK"}, 1),
        ("requests_total", {"method": "Rewrite", "code": "INVALID_ARGUMENT"}, 1),
        ("request_seconds_count", {"method": "RewriteBatch"}, 1),
        ("items_total", {"lang": "ar", "status": "rewritten"}, 2),
        ("items_total", {"lang": "ar", "status": "unchanged"}, 1),
        ("items_total", {"lang": "none", "status": "error"}, 2),
        ("errors_total", {"reason": "UNKNOWN_LANGUAGE"}, 2),
        ("stage_seconds_count", {"stage": "prepare"}, 2),
        ("stage_seconds_count", {"stage": "queue"}, 1),
        ("stage_seconds_count", {"stage": "model"}, 1),
        ("stage_seconds_count", {"stage": "finish"}, 2),
        ("batch_windows_sum", {}, 3),
    ]
    before = [metric(front, name, **labels) for name, labels, _ in expected]
    bad = message(lang="xx")
    with stub(front) as raw:
        raw.RewriteBatch(pb.RewriteBatchRequest(items=[message(), message(), message(SHE), bad]))
        raw.Rewrite.future(pb.RewriteRequest(item=bad)).code()
    eventually(lambda: metric(front, "requests_total", **expected[1][1]) > before[1])
    for (name, labels, added), start in zip(expected, before, strict=True):
        assert metric(front, name, **labels) - start == added, (name, labels)
    assert metric(front, "ready") == 1


def test_logs_are_json_with_request_ids(front):
    with stub(front) as raw:
        request = pb.RewriteRequest(item=message(lang="xx"))
        call = raw.Rewrite.future(request, metadata=[("x-request-id", "trace-17")])
        assert dict(call.trailing_metadata())["x-request-id"] == "trace-17"
    entry = eventually(
        lambda: next((e for e in map(json.loads, front.log) if "trace-17" in e.values()), None)
    )
    assert (entry["request_id"], entry["level"]) == ("trace-17", "warning")
    assert (entry["method"], entry["reason"]) == ("Rewrite", "UNKNOWN_LANGUAGE")


def test_no_text_reaches_logs_metrics_or_errors(front):
    said = misuse(front, f"{HE} {SECRET}")
    assert "unknown language" in said
    eventually(lambda: "RewriteStream" in "".join(front.log))
    logs = str([json.loads(line) for line in front.log])
    for place in (said, logs, scrape(front)):
        assert SECRET not in place
        assert "سعيد" not in place


def test_metric_labels_are_bounded(front):
    def labels():
        pairs = (pair for each in samples(front) for pair in each.labels.items())
        return {pair for pair in pairs if pair[0] != "le"}

    misuse(front, f"{HE} 0")
    eventually(lambda: metric(front, "streams") == 0)
    before = labels()
    for number in range(1, 3):
        misuse(front, f"{HE} {number}")
    with stub(front) as raw:
        tags = ("ar-EG", "ar-x-1", "zz", "qq-QQ")
        raw.RewriteBatch(pb.RewriteBatchRequest(items=[message(lang=tag) for tag in tags]))
    assert labels() == before


def test_a_librarys_log_record_is_stripped_of_its_text():
    try:
        raise ValueError(SECRET)
    except ValueError as error:
        record = logging.makeLogRecord(
            {"name": "grpc", "levelname": "ERROR", "msg": SECRET, "exc_info": (None, error, None)}
        )
    line = _JsonFormatter().format(record)
    assert SECRET not in line
    assert json.loads(line)["exception"].startswith("ValueError at test_observability.py:")
