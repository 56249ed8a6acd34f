"""Servers that are absent, silent or not Datastore at all, and the care of a bearer token."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import threading
import time

import pytest

import wire_fakes
from entitygroups_conformance.errors import SuiteError, TargetError
from entitygroups_conformance.targets import open_target
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import open_transport
from entitygroups_conformance.targets.wire.transports.endpoint import Endpoint
from entitygroups_conformance.targets.wire.transports.statuses import Refusal
from wire_fakes import FakeService, Refuse

TOKEN = "ya29.sEcReT-t0ken/with+marks_0123456789=="
WITH_TOKEN = Options(token_env="MY_TOKEN")
HELLO, RESET = {"op": "hello", "protocol": 1}, {"op": "reset", "edition": "datastore"}
GET = {"op": "get", "client": "A", "keys": [{"path": [{"kind": "Note", "name": "a"}]}]}
QUERY = {"op": "query", "client": "A", "query": {"kind": "Note"}}
both = pytest.mark.parametrize("over", [wire_fakes.over_http, wire_fakes.over_grpc])


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("MY_TOKEN", TOKEN + "\r\n")


def greet(url, options=None):
    with contextlib.closing(open_target(url, options)) as target:
        return target.send(HELLO)


@contextlib.contextmanager
def started(over, service, options=None):
    with over(service) as url, contextlib.closing(open_target(url, options)) as target:
        target.send(RESET)
        yield target


def response(head, body=b""):
    return b"HTTP/1.1 %s\r\nContent-Length: %d\r\n\r\n%s" % (head.encode(), len(body), body)


@pytest.mark.parametrize("scheme", ["http", "https", "grpc", "grpcs"])
def test_nothing_listens(scheme):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(TargetError, match=f"{address}.*refused"):
            greet(f"{scheme}://{address}")


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"SSH-2.0-\x1b[2J\xff\r\n",
        response("200 OK", b"<html>hello</html>"),
        response("200 OK", b"[]"),
        response("200 OK", b'{"mutationResults": 7}'),
        response("200 OK", b"[" * 100_000),
        response("200 OK", b'{"mutationResults": [{}]} ')[:-1],
        response("502 Bad Gateway", b"<html>" * 1000),
        response("404 Not Found", b"<html>"),
    ],
    ids=lambda junk: repr(junk[-20:]),
)
def test_junk_gets_a_short_message(junk):
    with wire_fakes.raw(lambda s: s.sendall(junk)) as url, pytest.raises(SuiteError) as caught:
        greet(url)
    assert len(str(caught.value)) < 400
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    ("method", "head", "status"),
    [
        ("runAggregationQuery", "404 Not Found", "UNIMPLEMENTED"),
        ("reserveIds", "405 Method Not Allowed", "UNIMPLEMENTED"),
        ("commit", "404 Not Found", "HTTP 404"),
    ],
)
def test_a_method_without_a_route_is_unsupported(method, head, status):
    with (
        wire_fakes.raw(lambda client: client.sendall(response(head, b"<html>"))) as url,
        contextlib.closing(open_transport(url, Options())) as transport,
        pytest.raises(Refusal) as caught,
    ):
        transport.call(method, {})
    assert caught.value.status == status


def test_an_endless_reply_is_cut_off():
    def flood(client):
        client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        while True:
            client.sendall(b" " * 2**20)

    with wire_fakes.raw(flood) as url, pytest.raises(TargetError, match="over 64 MiB"):
        greet(url)


@pytest.mark.parametrize("scheme", ["http", "grpc"])
def test_a_silent_server_runs_out_of_time(scheme):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        url = f"{scheme}://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(TargetError, match=r"within 0\.2 s"):
            greet(url, Options(timeout=0.2))


@pytest.mark.parametrize("scheme", ["https", "grpcs"])
def test_a_handshake_that_never_ends_is_put_down_to_tls(scheme):
    with socket.create_server(("127.0.0.1", 0)) as ours, pytest.raises(TargetError) as caught:
        greet(f"{scheme}://127.0.0.1:{ours.getsockname()[1]}", Options(timeout=0.2))
    assert "does not speak TLS" in caught.value.__notes__[0]


def test_a_dripping_server_holds_up_neither_the_run_nor_its_exit():
    def drip(client):
        client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        while True:
            client.sendall(b" ")
            time.sleep(0.02)

    program = (
        "import sys; from entitygroups_conformance.targets import *\n"
        "try: open_target(sys.argv[1], Options(timeout=0.3)).send({'op': 'hello'})\n"
        "except Exception as error: print(error, {'grpc', 'google.protobuf'} & set(sys.modules))"
    )
    with wire_fakes.raw(drip) as url:
        output = subprocess.check_output([sys.executable, "-c", program, url], timeout=100)
    assert output.decode().strip().endswith("within 0.3 s set()")  # nor did it need the extra


@both
@pytest.mark.parametrize(
    ("request_", "method", "reply", "clause"),
    [
        (GET, "lookup", {"found": [{}]}, "reply.keys"),
        (GET, "lookup", {}, "reply.lookup"),
        (GET, "lookup", None, "reply.lookup"),
        (QUERY, "runQuery", {}, "reply.more-results"),
        (QUERY, "runQuery", {"batch": {"moreResults": 1, "endCursor": "AA=="}}, "reply.cursors"),
        ({**GET, "op": "allocate"}, "allocateIds", {}, "reply.new-keys"),
        ({"op": "begin", "client": "A"}, "beginTransaction", {}, "reply.transaction"),
    ],
)
def test_a_well_formed_reply_without_an_answer_is_a_failure(over, request_, method, reply, clause):
    service = FakeService()
    with started(over, service) as target:
        service.hooks[method] = lambda body: {"deferred": body["keys"]} if reply is None else reply
        answer = target.send(request_)
    assert (answer["error"], answer["broken"][0]["clause"]) == ("broken", clause)


def test_bytes_that_are_no_message():
    service = FakeService()
    service.hooks["commit"] = lambda body: b"\xff\xff\xff"
    with wire_fakes.over_grpc(service) as url, pytest.raises(TargetError, match="no usable answer"):
        greet(url)


@both
def test_the_token_is_sent_but_never_shown(over):
    def echo(body):
        raise Refuse("INTERNAL", f"Bearer {TOKEN}, or {TOKEN[:20]}...")

    service = FakeService()
    with started(over, service, WITH_TOKEN) as target:
        service.hooks["lookup"] = echo
        reply = target.send(GET)
    assert {headers["authorization"] for headers in service.headers} == {f"Bearer {TOKEN}"}
    assert "sEcReT" not in str(reply)
    assert '-H "authorization: Bearer $MY_TOKEN"' in reply["trace"][-1]


@both
def test_no_proxy_is_used_and_no_credential_is_found(over, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    service, used = FakeService(), threading.Event()
    with wire_fakes.raw(lambda client: used.set()) as proxy, over(service) as url:
        for name in ("http_proxy", "https_proxy", "grpc_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        greet(url)
    assert not used.is_set()
    assert not any("authorization" in headers for headers in service.headers)


def test_a_redirect_is_not_followed():
    service = FakeService()
    with wire_fakes.over_http(service) as elsewhere:
        moved = response(f"307 Moved\r\nLocation: {elsewhere}/v1/projects/p:commit")
        with (
            wire_fakes.raw(lambda client: client.sendall(moved)) as url,
            pytest.raises(TargetError, match="HTTP 307"),
        ):
            greet(url, WITH_TOKEN)
    assert not service.headers


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
@pytest.mark.parametrize(
    ("over", "roots"),
    [
        (wire_fakes.over_http, "SSL_CERT_FILE"),
        (wire_fakes.over_grpc, "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"),
    ],
)
def test_the_certificate_is_checked_before_the_token_is_sent(over, roots, tmp_path):
    tls, service = wire_fakes.certificate(tmp_path), FakeService()
    with over(service, tls) as url:
        with pytest.raises(TargetError, match=r"(?i)certificate|handshake"):
            greet(url, WITH_TOKEN)
        assert not service.headers
        # gRPC reads its roots once in a process.
        command = [sys.executable, "-m", "entitygroups_conformance", "run", url]
        command += ["--token-env", "MY_TOKEN", "--case", "get-absent"]
        subprocess.run(command, env=os.environ | {roots: str(tls[0])}, check=True, timeout=100)
    assert {headers["authorization"] for headers in service.headers} == {f"Bearer {TOKEN}"}


@pytest.mark.parametrize(
    ("url", "options", "cause"),
    [
        ("http://datastore.invalid:80", WITH_TOKEN, "only over https"),
        ("http://127.0.0.1.invalid:80", WITH_TOKEN, "only over https"),
        ("grpc://datastore.invalid:80", WITH_TOKEN, "only over https"),
        ("http://localhost:1", Options(token_env="UNSET_VARIABLE"), "--token-env"),
        ("http://localhost:1", Options(token_env=TOKEN), "--token-env"),
        ("http://me:sEcReT@localhost:1", Options(), "no password"),
        ("http://localhost:1/?key=sEcReT", Options(), "no password"),
        ("http://localhost:99999", Options(), "HOST:PORT"),
        ("http://[::1", Options(), "HOST:PORT"),
        ("http://", Options(), "HOST:PORT"),
        ("http://localhost:1", Options(project="a/../b"), "--project"),
        ("http://localhost:1", Options(database="(default)"), "--database"),
    ],
)
def test_bad_options_are_refused_before_any_connection(url, options, cause):
    with pytest.raises(SuiteError, match=cause) as caught:
        Endpoint.parse(url, options)  # only reads the text
    assert "sEcReT" not in str(caught.value)
