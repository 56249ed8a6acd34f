"""Web pages, bad requests, stalled connections and abandoned transactions do the server no harm."""

import gzip
import http.client
import json
import threading
from contextlib import ExitStack

import grpc
import pytest

from entitygroups.core.errors import (
    BadRequestError,
    OutcomeUnknownError,
    StoreError,
    TransactionFailedError,
    UnavailableError,
)
from entitygroups.core.keys import partition_of
from entitygroups.server import connections, http2_streams, http_requests, listener, transactions
from entitygroups.server.messages import MAX_RECEIVED_BYTES, METHODS, SERVICE
from entitygroups.server.origins import Origins
from entitygroups.server.process import running
from entitygroups.server.statuses import ForbiddenError
from entitygroups.stores.opening import open_datastore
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
HOME = partition_of("example")
LOOKUP, COMMIT = "/v1/projects/example:lookup", "/v1/projects/example:commit"
FIND_A = json.dumps({"keys": [A]}).encode()
DELETE_A = json.dumps({"mode": "NON_TRANSACTIONAL", "mutations": [{"delete": A}]})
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
        yield lambda datastore=None: stack.enter_context(running_here(datastore))


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://page.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:3000"},
        {"Host": "page.example:8081", "Origin": "http://page.example:8081"},
        {"Host": "localhost.page.example"},
        {"Host": "127.0.0.1.page.example"},
        {"Host": "page.example@localhost"},
        {"Host": "192.0.2.1"},
    ],
    ids=str,
)
def test_a_web_page_cannot_read_write_reset_or_stop(server, headers):
    for path, body in [(LOOKUP, FIND_A), (COMMIT, DELETE_A), ("/reset", ""), ("/shutdown", "")]:
        status, reply = exchange(server, "POST", path, body, headers)
        assert (status, json.loads(reply)["error"]["status"]) == (403, "PERMISSION_DENIED")
    assert exchange(server, "OPTIONS", COMMIT, None, headers)[0] == 403


def test_a_link_cannot_reset_or_stop(server):
    assert [exchange(server, "GET", path)[0] for path in ("/reset", "/shutdown")] == [404, 404]


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:1", "127.0.0.1:1", "[::1]:8081"])
def test_loopback_names_are_ours(server, host):
    assert exchange(server, "GET", "/", None, {"Host": host}) == (200, b"Ok\n")


def test_beyond_loopback_numeric_and_allowed_hosts_are_ours():
    origins = Origins("0.0.0.0", ["Datastore"])
    origins.check({"host": "192.0.2.1:8081"})
    origins.check({"host": "datastore:8081"})
    with pytest.raises(ForbiddenError, match="--allow-host"):
        origins.check({"host": "page.example"})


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
    "data",
    [
        b"\x16\x03\x01\x02\x00",
        b"POST /reset HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        b"POST /reset HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n",
        b"POST /reset HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
        b"CONNECT localhost:1 HTTP/1.1\r\n\r\n",
        pytest.param(b"GET / HTTP/1.1\r\nX: " + b"x" * 1_000_000, id="endless header"),
    ],
)
def test_malformed_http_is_refused_at_once(server, data):
    assert read_to_end(connect(server, data)).startswith(b"HTTP/1.1 400 ")


def test_the_ways_in_which_clients_send_a_body(server):
    upgrade = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    connection = http.client.HTTPConnection(server.host_port, timeout=60)
    for body, headers in [
        (iter([FIND_A[:9], FIND_A[9:]]), {}),
        (b"\xef\xbb\xbf\r\n" + FIND_A + b"\r\n", {}),
        (gzip.compress(FIND_A), {"Content-Encoding": "gzip"}),
        (FIND_A, upgrade),
        (iter([FIND_A]), upgrade),
    ]:
        connection.request("POST", LOOKUP + "?alt=json", body, headers)
        assert "found" in json.load(connection.getresponse())
    connection.close()

    head = (
        f"POST {LOOKUP} HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: {len(FIND_A)}\r\n\r\n"
    )
    waiting = connect(server, head.encode())
    assert waiting.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    waiting.sendall(FIND_A + b"GET / HTTP/1.0\r\n\r\n")
    replies = read_to_end(waiting)
    assert b'"found"' in replies
    assert replies.endswith(b"Ok\n")


STALLS = [b"", b"PR", b"GET / HT", b"POST /reset HTTP/1.1\r\nContent-Length: 9\r\n\r\n"]


def test_stalled_connections_give_way_to_new_ones(start_here, monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS", 8)
    server = start_here()
    with ExitStack() as stack:
        stalled = [stack.enter_context(connect(server, data)) for data in [*STALLS, b"PRI "] * 8]
        for transport in TRANSPORTS:
            assert Api(server, transport).get(A) is None
        assert stalled[0].recv(1) == b""


def test_stalled_connections_and_calls_are_ended_but_idle_ones_are_not(start_here, monkeypatch):
    for module in (connections, http_requests, http2_streams):
        monkeypatch.setattr(module, "STALL_SECONDS", 1)
    server = start_here()
    idle = connect(server, b"GET / HTTP/1.1\r\n\r\n")
    stalled = [connect(server, data) for data in STALLS]
    ungreeted = connect(server, b"PRI ")
    over = threading.Event()
    with grpc.insecure_channel(server.host_port) as channel:
        call = channel.stream_unary(f"/{SERVICE}/Lookup").future(iter(over.wait, True), timeout=60)
        code = call.code()
        over.set()
    assert code == grpc.StatusCode.CANCELLED
    assert [read_to_end(connection) for connection in stalled] == [b""] * len(STALLS)
    assert read_to_end(ungreeted)  # the server's settings
    idle.sendall(b"GET / HTTP/1.0\r\n\r\n")
    assert read_to_end(idle).count(b"Ok\n") == 2


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (UnavailableError, "UNAVAILABLE"),
        (OutcomeUnknownError, "DATA_LOSS"),
        (StoreError, "FAILED_PRECONDITION"),
    ],
)
def test_a_commit_that_may_have_been_applied_is_not_rerun(start_here, monkeypatch, error, status):
    from google.api_core.exceptions import GoogleAPICallError
    from google.cloud import ndb

    datastore, commits = open_datastore(None, "datastore"), []

    def fail(plan):
        commits.append(plan)
        raise error("the store's own words")

    monkeypatch.setattr(datastore.store, "update", fail)
    server = start_here(datastore)
    for transport in TRANSPORTS:
        with pytest.raises(RefusedError, match=f"{status}: the store's own words"):
            Api(server, transport).write(put(A))
    if error is OutcomeUnknownError:
        for name, text in server.environment.items():
            monkeypatch.setenv(name, text)
        with ndb.Client().context(), pytest.raises(GoogleAPICallError):
            ndb.transaction(ndb.Key("A", 1).delete)
        assert len(commits) == len(TRANSPORTS) + 1


class Table:
    """Open transactions on a clock that the test moves."""

    def __init__(self):
        self.now = 0
        self.open = transactions.Transactions(open_datastore(None, "datastore"), lambda: self.now)

    def begin(self):
        handle = self.open.begin(HOME, METHODS["BeginTransaction"].request().transaction_options)
        return handle, self.open.use(HOME, handle)


def test_a_transaction_expires_after_60_idle_seconds_or_270_in_all():
    table = Table()
    (_, idle), (busy, _) = table.begin(), table.begin()
    for table.now in (60, 61, 120, 180, 240, 270):
        table.open.expire()
        assert table.open.use(HOME, busy).active
        assert idle.active == (table.now <= 60)
    table.now = 271
    with pytest.raises(BadRequestError, match="expired"):
        table.open.use(HOME, busy)


def test_abandoned_transactions_give_way_to_those_in_use():
    table = Table()
    busy, _ = table.begin()
    abandoned = []
    for _ in range(3 * transactions.MAX_OPEN):
        abandoned.append(table.begin())
        assert table.open.use(HOME, busy).active
    assert sum(one.active for _, one in abandoned) == transactions.MAX_OPEN - 1
    with pytest.raises(TransactionFailedError):
        table.open.use(HOME, abandoned[0][0])


def test_a_projection_too_large_for_any_index_is_refused(server):
    api, numbers = Api(server), list(range(1000))
    api.write(put(key("B", 1), x=numbers, y=numbers, z=numbers))
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*entity.index-entries"):
        api.query("B", projection=named("x", "y", "z"))
