"""TLS, mutual TLS and bearer tokens, between both clients and the server."""

import pytest

from regender_client import AuthError, Client, InputError, RegenderError, UnavailableError
from sentences import FEMININE, HE, SHE
from serving import dead_address, health
from support import Server, cli, eventually


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tokens")
    for name, text in {"server": "first\nsecond\n", "right": "second\n", "wrong": "guess"}.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def guarded(authority, tokens):
    """Has TLS, and demands a token."""
    tls = ("--tls-cert", authority.cert, "--tls-key", authority.key)
    with Server(*tls, "--token-file", tokens / "server") as running:
        yield running


@pytest.fixture(scope="module")
def mutual(authority):
    tls = ("--tls-cert", authority.cert, "--tls-key", authority.key)
    with Server(*tls, "--tls-client-ca", authority.ca, "--health-port", 0) as running:
        yield running


def every_call(sdk):
    return [
        lambda: sdk.rewrite(HE, **FEMININE).text,
        lambda: sdk.batch([HE], **FEMININE)[0].text,
        lambda: "".join(each.text for each in sdk.stream([HE], **FEMININE)),
        lambda: sdk.variants(HE, **FEMININE).variants[0].text,
        lambda: sdk.info() and SHE,
    ]


def assert_refused(connect, server, **security):
    with (
        connect(server.address, **security) as sdk,
        pytest.raises(UnavailableError, match="gave up"),
    ):
        list(sdk.stream([HE], **FEMININE, timeout=1))


def test_the_right_token_over_tls(connect, guarded, authority, tokens):
    with connect(guarded.address, ca_file=authority.ca, token_file=tokens / "right") as sdk:
        assert [call() for call in every_call(sdk)] == [SHE] * 5


@pytest.mark.parametrize(("name", "cause"), [(None, "needs a bearer token"), ("wrong", "is wrong")])
def test_a_missing_or_wrong_token(connect, guarded, authority, tokens, name, cause):
    with connect(guarded.address, ca_file=authority.ca, token_file=name and tokens / name) as sdk:
        for call in every_call(sdk):
            with pytest.raises(AuthError, match=cause):
                call()
    assert "guess" not in "".join(guarded.log)


def test_a_token_is_rotated_without_a_restart(guarded, authority, tokens, tmp_path):
    def accepted(token):
        (tmp_path / "token").write_text(token)
        try:
            return bool(sdk.info())
        except AuthError:
            return False

    with Client(guarded.address, ca_file=authority.ca, token_file=tmp_path / "token") as sdk:
        assert accepted("first")
        (tokens / "server").write_text("second\nthird\n")
        eventually(lambda: accepted("third"))
        assert not accepted("first")


def test_a_server_with_the_wrong_certificate(connect, guarded, other_authority, tokens):
    assert_refused(connect, guarded, ca_file=other_authority.ca, token_file=tokens / "right")


def test_a_client_without_tls(guarded, tokens):
    assert_refused(Client, guarded, token_file=tokens / "right")


def test_mutual_tls(connect, mutual, authority):
    files = {"ca_file": authority.ca, "cert_file": authority.cert, "key_file": authority.key}
    with connect(mutual.address, **files) as sdk:
        assert [call() for call in every_call(sdk)] == [SHE] * 5


def test_a_client_with_no_certificate_or_the_wrong_one(mutual, authority, other_authority):
    assert_refused(Client, mutual, ca_file=authority.ca)
    wrong = {"cert_file": other_authority.cert, "key_file": other_authority.key}
    assert_refused(Client, mutual, ca_file=authority.ca, **wrong)


def test_the_health_port_needs_no_certificate_and_serves_no_text(mutual):
    assert health(mutual.ports["health"]) == "SERVING"
    with (
        Client(mutual.ports["health"]) as sdk,
        pytest.raises(RegenderError, match="Method not found"),
    ):
        sdk.info()


def test_a_token_is_not_sent_in_the_clear_by_accident(tokens):
    with dead_address() as address, pytest.raises(InputError, match="unencrypted"):
        # Only a plain loopback address is known to be local.
        Client(f"ipv4:{address},{address}", token_file=tokens / "right")


def test_bad_files_are_named(authority, other_authority, tokens, server):
    with pytest.raises(InputError, match="together"):
        Client(server.address, cert_file=authority.cert)
    with pytest.raises(InputError, match="cannot use the PEM files"):
        Client(server.address, ca_file=tokens / "right")
    done = cli("serve", "--port", 0, "--tls-cert", authority.cert, "--tls-key", other_authority.key)
    assert done.returncode == 2
    assert "cannot use the PEM files" in done.stderr
