"""Every row of `cases.jsonl`, none of which is trained on."""

import json

import pytest

from regender_client import Item
from support import ROOT

CASES = [
    json.loads(line) for line in (ROOT / "tests/cases.jsonl").read_text("utf-8").split("\n") if line
]


def item_of(case):
    return Item(**{key: value for key, value in case.items() if key not in ("kind", "accept")})


@pytest.mark.parametrize("case", CASES, ids=[f"{i}-{c['kind']}" for i, c in enumerate(CASES, 1)])
def test_case(rewriter, case):
    assert rewriter.rewrite(item_of(case)).text in case["accept"]


def test_the_server_answers_as_the_local_rewriter_does(rewriter, client):
    items = [item_of(case) for case in CASES]
    assert client.batch(items) == rewriter.batch(items)
