"""The LanguageTool client, against a local stand-in."""

import json
from dataclasses import replace

import pytest

from infill import stand_ins
from regender import Rewriter
from regender.infill import languagetool
from regender.infill.languagetool import Allowance, LanguageTool
from regender_client import InputError, Item, UnavailableError

PRESET = "ccer+lo-la+languagetool"


@pytest.fixture
def server():
    with stand_ins.languagetool(wrong="mal") as running:
        yield running


def test_only_the_sentence_with_an_error_is_reverted(flip, checker, monkeypatch):
    monkeypatch.setattr(checker, "wrong", "verla")
    assert flip("es", "Ahora lo veo. Quiero verlo.", PRESET) == "Ahora la veo. Quiero verlo."
    assert checker.requests[-1]["text"] == "Ahora la veo.\n\nQuiero verla."
    assert checker.requests[-1]["language"] == "es"


def test_an_outage_fails_only_the_items_that_need_the_checker(infill, checker):
    checker.replies.append((503, "Error: Ahora la veo."))
    cases = [("Ahora lo veo.", PRESET), ("Ahora veo.", PRESET), ("Ahora lo veo.", "ccer+lo-la")]
    items = [Item(text, "es", flip=True, engine=f"infill:{preset}") for text, preset in cases]
    failed, *others = infill.batch(items)
    assert isinstance(failed.error, UnavailableError)
    assert failed.error.reason == "LANGUAGETOOL_UNAVAILABLE"
    assert "veo" not in str(failed.error)
    assert [each.status for each in others] == ["unchanged", "rewritten"]
    assert infill.rewrite(items[0]).text == "Ahora la veo."


def test_there_is_no_default_address(engine_settings):
    with Rewriter(engines=replace(engine_settings, languagetool_url=None)) as local:
        (result,) = local.batch(["Ahora lo veo."], lang="es", flip=True, engine=f"infill:{PRESET}")
    assert isinstance(result.error, InputError)
    assert "REGENDER_LANGUAGETOOL_URL" in str(result.error)


@pytest.mark.parametrize("path", ["", "/", "/v2", "/v2/check"])
def test_offsets_count_utf16_units(server, path):
    verdicts = LanguageTool(server.url + path, None, "es").check(["😀" * 9 + "mal", "Bien.", "mal"])
    assert verdicts == [False, True, False]


def test_requests_keep_to_the_size_limit_and_stop_at_a_failure(server):
    sentences = ["ñ" * 4000] * 5
    client = LanguageTool(server.url, None, "es")
    assert client.check(sentences) == [True] * 5
    assert len(server.requests) == 3
    server.replies += [(200, '{"matches": []}'), (429, "")]
    assert [each is True for each in client.check(sentences)] == [True] * 2 + [False] * 3
    assert len(server.requests) == 5


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (429, "", "rate limit"),
        (403, "", "refused the key"),
        (500, "", "HTTP 500"),
        (200, "<html>", "its answer"),
        (200, "[]", "its answer"),
        (200, json.dumps({"matches": [], "warnings": {"incompleteResults": True}}), "only a part"),
        (None, "", "did not answer"),
    ],
)
def test_a_failure_names_its_cause(server, status, body, cause):
    server.replies.append((status, body))
    (verdict,) = LanguageTool(server.url, None, "es").check(["Hola."])
    assert isinstance(verdict, UnavailableError)
    assert cause in str(verdict)


def test_a_silent_server_times_out(server, monkeypatch):
    monkeypatch.setattr(languagetool, "_TIMEOUT", 0.1)
    server.shutdown()
    (verdict,) = LanguageTool(server.url, None, "es").check(["Hola."])
    assert "TimeoutError" in str(verdict)


def test_the_account_comes_from_the_key_file(server, tmp_path):
    file = tmp_path / "key"
    file.write_text("me@example.test\nabc\n")
    LanguageTool(server.url, file, "es").check(["Hola."])
    assert server.requests[0].items() >= {"username": "me@example.test", "apiKey": "abc"}.items()
    file.write_text("abc")
    with pytest.raises(InputError, match="user name and an API key"):
        LanguageTool(server.url, file, "es")


def test_an_allowance_limits_requests_and_bytes_for_a_minute():
    allowance = Allowance(requests=2, size=100)
    asked = [(60, 0), (60, 1), (40, 2), (0, 3), (60, 60)]
    assert [allowance.take(*each) for each in asked] == [True, False, True, False, True]
