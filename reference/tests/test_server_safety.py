"""Web pages, bad requests and stalled connections do the server no harm."""

import gzip
import http.client
import json
from contextlib import ExitStack, closing

import pytest
from h2 import events
from h2.errors import ErrorCodes

from entitygroups.server.api.messages import METHODS, SERVICE
from entitygroups.server.api.statuses import ForbiddenError
from entitygroups.server.process import running
from entitygroups.server.transport import listener
from entitygroups.server.transport.origins import Origins
from entitygroups.server.transport.payloads import MAX_RECEIVED_BYTES
from grpc_client import Client
from serving import (
    TRANSPORTS,
    Api,
    RefusedError,
    connect,
    embedded,
    exchange,
    key,
    named,
    put,
    read_to_end,
    running_here,
    values,
)

A = key("A", 1)
LOOKUP, COMMIT = "/v1/projects/example:lookup", "/v1/projects/example:commit"
FIND_A = json.dumps({"keys": [A]}).encode()
DELETE_A = json.dumps({"mode": "NON_TRANSACTIONAL", "mutations": [{"delete": A}]})
CONTROLS = ("/reset", "/shutdown", "/lag/hold", "/lag/release")
RESET = b"POST /reset HTTP/1.1\r\nHost: localhost\r\n"
LAST_REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
PROTOBUF = {"Content-Type": "application/x-protobuf"}


@pytest.fixture
def server(datastore_server):
    """A server that must still hold its one entity when the test ends."""
    Api(datastore_server).write(put(A, n=1))
    yield datastore_server
    assert Api(datastore_server, "grpc").get(A) == values(n=1)


@pytest.fixture
def start_here():
    with ExitStack() as stack:
        yield lambda: stack.enter_context(running_here())


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://page.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:3000"},
        {"Host": "page.example:8081", "Origin": "http://page.example:8081"},
        {"Host": "localhost.page.example"},
        {"Host": "127.0.0.1.page.example"},
        {"Host": "192.0.2.1"},
    ],
    ids=str,
)
def test_a_web_page_cannot_read_write_reset_or_stop(server, headers):
    for path, body in [(LOOKUP, FIND_A), (COMMIT, DELETE_A), *[(path, "") for path in CONTROLS]]:
        status, reply = exchange(server, "POST", path, body, headers)
        assert (status, json.loads(reply)["error"]["status"]) == (403, "PERMISSION_DENIED")
    assert exchange(server, "OPTIONS", COMMIT, None, headers)[0] == 403


def test_only_the_named_origins_are_admitted():
    page = "http://localhost:8080"
    others = ["http://localhost:8081", "https://localhost:8080", f"{page}.page.example", "null"]
    with running("--allow-origin=HTTP://localhost:8080/", "--allow-origin=http://a:80") as server:
        for origin in [page, "http://a", *others]:
            status, _ = exchange(server, "POST", LOOKUP, FIND_A, {"Origin": origin})
            assert status == (403 if origin in others else 200)
        rebound = {"Origin": page, "Host": "page.example"}
        assert exchange(server, "POST", LOOKUP, FIND_A, rebound)[0] == 403

        with closing(http.client.HTTPConnection(server.host_port, timeout=60)) as connection:
            for origin, granted in [(page, [page, "content-type"]), ("null", [None, None])]:
                preflight = {"Origin": origin, "Access-Control-Request-Headers": "content-type"}
                connection.request("OPTIONS", LOOKUP, None, preflight)
                with connection.getresponse() as response:
                    response.read()
                names = ["Access-Control-Allow-Origin", "Access-Control-Allow-Headers"]
                assert [response.getheader(name) for name in names] == granted


def test_a_link_cannot_reset_or_stop(server):
    assert [exchange(server, "GET", path)[0] for path in CONTROLS] == [404] * len(CONTROLS)


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:1", "127.0.0.1:1", "[::1]:8081"])
def test_loopback_names_are_ours(server, host):
    assert exchange(server, "GET", "/", None, {"Host": host}) == (200, b"Ok\n")


def test_beyond_loopback_numeric_and_allowed_hosts_are_ours():
    origins = Origins("0.0.0.0", ["Datastore"])
    origins.check({"host": "192.0.2.1:8081"})
    origins.check({"host": "datastore:8081"})
    for host in ("page.example", "page.example@localhost"):
        with pytest.raises(ForbiddenError, match="--allow-host"):
            origins.check({"host": host})


def test_reset_never_erases_a_store_on_disk(tmp_path):
    with running("--store", str(tmp_path / "data")) as server:
        Api(server).write(put(A, n=1))
        with pytest.raises(RuntimeError, match="never erases"):
            server.reset()
    with running("--store", str(tmp_path / "data")) as server:
        assert Api(server).get(A) == values(n=1)


def test_reset_ends_transactions(datastore_server):
    api = Api(datastore_server)
    earlier = api.begin()
    datastore_server.reset()
    with pytest.raises(RefusedError, match="INVALID_ARGUMENT"):
        api.write(put(A), transaction=earlier)


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe{\x00}\x00",
        b'{"keys": 1}',
        b'{"keys": [null]}',
        b'{"kyes": []}',
        b'{"\\ud800": []}',
        b'{"keys": [{"path": [{"kind": "\\ud800"}]}]}',
        b'{"keys": [{"path": [{"kind": "A", "id": "9223372036854775808"}]}]}',
        b'{"keys": [{"path": [{"kind": "A", "id": 1e999}]}]}',
        b'{"readOptions": {"transaction": 1}}',
        b'{"projectId": "other"}',
        pytest.param(b'{"keys":' + b"[" * 100_000, id="deep"),
    ],
)
def test_malformed_json_is_an_invalid_argument(server, body):
    status, reply = exchange(server, "POST", LOOKUP, body)
    assert (status, json.loads(reply)["error"]["status"]) == (400, "INVALID_ARGUMENT")


def test_malformed_protobuf_is_an_invalid_argument(server):
    assert exchange(server, "POST", LOOKUP, b"\xff\xff", PROTOBUF)[0] == 400
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*not a LookupRequest"):
        Api(server).call_grpc(f"/{SERVICE}/Lookup", b"\xff\xff")


@pytest.mark.parametrize("field", ["seconds", "nanos"])
def test_a_timestamp_out_of_range_is_an_invalid_argument(server, field):
    request = METHODS["Commit"].request(project_id="example", mode="NON_TRANSACTIONAL")
    entity = request.mutations.add().upsert
    entity.key.path.add(kind="A", id=1)
    setattr(entity.properties["t"].timestamp_value, field, {"seconds": 2**62, "nanos": -1}[field])
    assert exchange(server, "POST", COMMIT, request.SerializeToString(), PROTOBUF)[0] == 400


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_entities_nest_20_deep(server, transport):
    api, nested = Api(server, transport), 1
    for _ in range(20):
        nested = embedded(inner=nested)
    api.write(put(key("B", 1), inner=nested))
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*\[value.nesting\]"):
        api.write(put(A, inner=embedded(inner=nested)))


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_request_has_at_most_10_mib(server, transport):
    text = {"stringValue": "x" * 1_000_000, "excludeFromIndexes": True}
    mutations = [put(key("A", number + 1), text=text) for number in range(11)]
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*10485760 bytes"):
        Api(server, transport).write(*mutations)
    assert len(Api(server, transport).write(*mutations[1:])) == 10


def test_a_body_far_too_large_is_not_kept(server):
    huge = b" " * (MAX_RECEIVED_BYTES + (1 << 20))
    zipped = gzip.compress(huge, 1), {"Content-Encoding": "gzip"}
    for body, headers in [(huge, {}), (iter([huge]), {}), zipped]:
        status, reply = exchange(server, "POST", LOOKUP, body, headers)
        assert (status, b"10485760 bytes" in reply) == (400, True)
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*10485760 bytes"):
        Api(server).call_grpc(f"/{SERVICE}/Lookup", huge)


@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"\x16\x03\x01\x02\x00\r\n\r\n", b""),  # the server hangs up
        (RESET + b"Content-Length: -1\r\n\r\n", b"400"),
        (RESET + b"Content-Length: 99999999999\r\n\r\n", b"400"),
        (RESET + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", b""),
        (b"CONNECT localhost:1 HTTP/1.1\r\n\r\n", b"400"),
        pytest.param(RESET + b"X: " + b"x" * 1_000_000, b"431", id="endless header"),
    ],
)
def test_malformed_http_is_refused_at_once(server, data, status):
    with connect(server, data) as connection:
        assert connection.recv(100).removeprefix(b"HTTP/1.1 ")[:3] == status


def test_a_target_may_be_a_whole_url(server):
    status, reply = exchange(server, "POST", f"http://{server.host_port}{LOOKUP}", FIND_A)
    assert (status, "found" in json.loads(reply)) == (200, True)


def test_the_ways_in_which_clients_send_a_body(server):
    upgrade = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    connection = http.client.HTTPConnection(server.host_port, timeout=60)
    for body, headers in [
        (iter([FIND_A[:9], FIND_A[9:]]), {}),
        (b"\xef\xbb\xbf\r\n" + FIND_A + b"\r\n", {}),
        (gzip.compress(FIND_A), {"Content-Encoding": "gzip"}),
        (gzip.compress(FIND_A), {"Content-Encoding": "GZIP"}),
        (FIND_A, upgrade),
        (iter([FIND_A]), upgrade),
    ]:
        connection.request("POST", LOOKUP + "?alt=json", body, headers)
        assert "found" in json.load(connection.getresponse())
    connection.close()

    head = f"POST {LOOKUP} HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    head += f"Content-Length: {len(FIND_A)}\r\n\r\n"
    waiting = connect(server, head.encode())
    assert waiting.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    waiting.sendall(FIND_A + LAST_REQUEST)
    replies = read_to_end(waiting)
    assert b'"found"' in replies
    assert replies.endswith(b"Ok\n")


STALLS = [b"", b"PR", b"PRI ", b"GET / HT", RESET + b"Content-Length: 9\r\n\r\n"]


def test_stalled_connections_hold_up_no_other(start_here):
    server = start_here()
    with ExitStack() as stack:
        for data in STALLS * 250:
            stack.enter_context(connect(server, data))
        for transport in TRANSPORTS:
            assert Api(server, transport).get(A) is None


def test_past_the_limit_a_connection_waits_for_an_idle_one_to_be_closed(start_here, monkeypatch):
    monkeypatch.setattr(listener, "connection_limit", lambda: 2)
    monkeypatch.setattr(listener, "IDLE_SECONDS", 0.5)
    server = start_here()
    idle = [connect(server, b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n") for _ in range(2)]
    assert Api(server).get(A) is None
    assert [read_to_end(connection).count(b"Ok\n") for connection in idle] == [1, 1]


def test_stalled_connections_and_calls_are_ended_but_an_idle_channel_is_not(
    start_here, monkeypatch
):
    monkeypatch.setattr(listener, "STALL_SECONDS", 1)
    monkeypatch.setattr(listener, "FIRST_BYTES_SECONDS", 1)
    server = start_here()
    stalled = [connect(server, data) for data in STALLS]
    with closing(Client(server)) as client:
        call = client.start(f"/{SERVICE}/Lookup", b"", end=False)
        assert client.until(events.StreamReset, call).error_code == ErrorCodes.CANCEL
        assert [read_to_end(connection) for connection in stalled] == [b""] * len(STALLS)
        assert read_to_end(connect(server)) == b""  # another second passes
        client.h2.ping(b"12345678")
        client.until(events.PingAckReceived)


def test_a_projection_too_large_for_any_index_is_refused(server):
    api, numbers = Api(server), list(range(1000))
    api.write(put(key("B", 1), x=numbers, y=numbers, z=numbers))
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*entity.index-entries"):
        api.query("B", projection=named("x", "y", "z"))
