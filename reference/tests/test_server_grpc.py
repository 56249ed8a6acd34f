"""The gRPC door keeps to gRPC and HTTP/2, as seen by grpcio and by h2, which is a strict client."""

import struct
import threading
import time
from contextlib import closing
from urllib.parse import unquote

import grpc
import pytest
from google.protobuf import json_format
from h2 import events
from h2.connection import H2Connection
from h2.errors import ErrorCodes
from h2.settings import SettingCodes, Settings
from hyperframe.frame import GoAwayFrame

from entitygroups.server import connections, grpc_door, http2_streams
from entitygroups.server.messages import METHODS, SERVICE
from entitygroups.stores.opening import open_datastore
from serving import Api, RefusedError, connect, exchange, key, put, read_to_end, running_here

A = key("A", 1)
LOOKUP, COMMIT = f"/{SERVICE}/Lookup", f"/{SERVICE}/Commit"
LONG = {"stringValue": "x" * 900_000, "excludeFromIndexes": True}


def request(method, **fields):
    message = METHODS[method].request(project_id="example")
    return json_format.ParseDict(fields, message).SerializeToString()


def framed(message, compressed=False):
    return struct.pack(">?I", compressed, len(message)) + message


FIND_A = request("Lookup", keys=[A])
PUT_A = request("Commit", mode="NON_TRANSACTIONAL", mutations=[put(A, n=1)])


class Client:
    """Like Go's client, it states no setting that has its standard value."""

    def __init__(self, server, settings=None):
        self.h2 = H2Connection()
        self.h2.local_settings = Settings(initial_values=settings)
        self.h2.decoder.max_allowed_table_size = self.h2.local_settings.header_table_size
        if not settings:
            del self.h2.local_settings[SettingCodes.INITIAL_WINDOW_SIZE]
        self.h2.initiate_connection()
        self.h2.local_settings = Settings(initial_values=settings)
        self.socket = connect(server)
        self.events = []

    def close(self):
        self.socket.close()

    def start(self, path, body, content_type="application/grpc", headers=(), end=True):
        number = self.h2.get_next_available_stream_id()
        first = {":method": "POST", ":scheme": "http", ":path": path, ":authority": "localhost"}
        self.h2.send_headers(number, [*first.items(), ("content-type", content_type), *headers])
        self.h2.send_data(number, body, end_stream=end)
        return number

    def until(self, kind, number=None, reading=True):
        while True:
            for event in self.events:
                if type(event) is kind and getattr(event, "stream_id", None) == number:
                    return event
            self.socket.sendall(self.h2.data_to_send())
            data = self.socket.recv(1 << 16)
            assert data, "the server hung up"
            for event in self.h2.receive_data(data):
                self.events.append(event)
                if reading and type(event) is events.DataReceived:
                    self.h2.acknowledge_received_data(len(event.data), event.stream_id)

    def answer(self, number):
        """The headers with the trailers, and the body."""
        self.until(events.StreamEnded, number)
        own = [event for event in self.events if getattr(event, "stream_id", None) == number]
        headers = [pair for event in own for pair in getattr(event, "headers", ())]
        body = b"".join(getattr(event, "data", b"") for event in own)
        return {name.decode(): unquote(value) for name, value in headers}, body


@pytest.fixture
def client(datastore_server):
    with closing(Client(datastore_server)) as opened:
        yield opened


@pytest.mark.parametrize(
    "settings",
    [None, {SettingCodes.INITIAL_WINDOW_SIZE: 5000}, {SettingCodes.HEADER_TABLE_SIZE: 0}],
    ids=["standard", "small window", "no header table"],
)
def test_long_replies_share_a_connection_within_the_clients_limits(datastore_server, settings):
    Api(datastore_server).write(put(A, text=LONG))
    with closing(Client(datastore_server, settings)) as client:
        for number in [client.start(LOOKUP, framed(FIND_A)) for _ in range(3)]:
            headers, body = client.answer(number)
            [found] = METHODS["Lookup"].reply.FromString(body[5:]).found
            assert (headers["grpc-status"], body) == ("0", framed(body[5:]))
            assert found.entity.properties["text"].string_value == LONG["stringValue"]


def test_many_different_statuses_fit_the_standard_header_table(client):
    for name in (f"/實體 100% {number}" * 9 for number in range(200)):
        headers, _ = client.answer(client.start(name, framed(b"")))
        assert headers["grpc-status"] == "12"
        assert headers["grpc-message"].endswith(name[1:])


def test_a_call_may_come_a_byte_at_a_time(client):
    number = client.start(LOOKUP, b"", end=False)
    for byte in framed(FIND_A):
        client.h2.send_data(number, bytes([byte]), pad_length=3)
        client.h2.ping(b"12345678")
        client.events.clear()
        client.until(events.PingAckReceived)
    client.h2.end_stream(number)
    assert client.answer(number)[0]["grpc-status"] == "0"


@pytest.mark.parametrize(
    ("body", "encoding", "status", "cause"),
    [
        (b"", "identity", "3", "one whole message"),
        (framed(PUT_A)[:-1], "identity", "3", "one whole message"),
        (framed(PUT_A) * 2, "identity", "3", "one whole message"),
        (framed(PUT_A, compressed=True), "gzip", "3", "not gzip"),
        (framed(PUT_A, compressed=True), "snappy", "12", "snappy"),
    ],
)
def test_a_malformed_call_writes_nothing(datastore_server, client, body, encoding, status, cause):
    headers, _ = client.answer(client.start(COMMIT, body, headers=[("grpc-encoding", encoding)]))
    assert (headers["grpc-status"], cause in headers["grpc-message"]) == (status, True)
    assert Api(datastore_server).get(A) is None


def test_a_refusal_does_not_wait_for_the_rest_of_the_call(client):
    too_long = client.start(COMMIT, b"\0\xff\xff\xff\xff", end=False)
    reflection = client.start("/grpc.reflection.v1.ServerReflection/Info", b"", end=False)
    web = client.start(LOOKUP, b"{", content_type="application/json", end=False)
    assert client.answer(too_long)[0]["grpc-status"] == "3"
    assert client.answer(reflection)[0]["grpc-status"] == "12"
    assert client.answer(web)[0] == {":status": "415"}
    assert client.until(events.StreamReset, web).error_code == ErrorCodes.NO_ERROR
    assert client.answer(client.start(LOOKUP, framed(FIND_A)))[0]["grpc-status"] == "0"


def test_a_call_cancelled_before_its_turn_writes_nothing(datastore_server, client):
    client.h2.reset_stream(client.start(COMMIT, framed(PUT_A)), ErrorCodes.CANCEL)
    assert client.answer(client.start(LOOKUP, framed(FIND_A)))[0]["grpc-status"] == "0"
    assert Api(datastore_server).get(A) is None


def test_a_client_that_is_closing_still_gets_its_replies(client):
    number = client.start(COMMIT, framed(PUT_A))
    client.socket.sendall(client.h2.data_to_send() + GoAwayFrame().serialize())
    assert client.answer(number)[0]["grpc-status"] == "0"


def test_broken_http2_ends_only_its_own_connection(datastore_server, client):
    opening = client.h2.data_to_send()
    data_without_a_stream = bytes(9)
    reply = read_to_end(connect(datastore_server, opening + data_without_a_stream))
    assert client.h2.receive_data(reply)[-1].error_code == ErrorCodes.PROTOCOL_ERROR
    assert Api(datastore_server, "grpc").get(A) is None


def test_a_reply_that_nobody_reads_is_dropped(monkeypatch):
    for module in (connections, http2_streams):
        monkeypatch.setattr(module, "STALL_SECONDS", 1)
    with running_here() as server, closing(Client(server)) as client:
        Api(server).write(put(A, text=LONG))
        number = client.start(LOOKUP, framed(FIND_A))
        reset = client.until(events.StreamReset, number, reading=False)
    assert reset.error_code == ErrorCodes.CANCEL


@pytest.mark.parametrize("compression", grpc.Compression)
def test_a_client_may_compress_its_requests(datastore_server, compression):
    commit = request("Commit", mode="NON_TRANSACTIONAL", mutations=[put(A, text=LONG)])
    with grpc.insecure_channel(datastore_server.host_port, compression=compression) as channel:
        channel.unary_unary(COMMIT)(commit, timeout=60)
    assert Api(datastore_server).get(A) == {"text": LONG}


def test_a_status_keeps_the_users_text(datastore_server):
    with pytest.raises(RefusedError, match="'__%41 實體__' is reserved"):
        Api(datastore_server, "grpc").write(put(key("A", "__%41 實體__")))


def test_more_calls_at_once_than_a_connection_has_streams(datastore_server):
    with grpc.insecure_channel(datastore_server.host_port) as channel:
        commit = channel.unary_unary(COMMIT)
        commit(PUT_A, timeout=60)
        calls = [commit.future(PUT_A, timeout=60) for _ in range(500)]
        replies = [METHODS["Commit"].reply.FromString(call.result()) for call in calls]
    assert len({reply.mutation_results[0].version for reply in replies}) == 500


class SlowDisk:
    """Holds each update of a datastore until ``free`` is set."""

    def __init__(self, datastore):
        self.datastore, self.updates = datastore, []
        self.busy, self.free = threading.Event(), threading.Event()
        self._update, datastore.store.update = datastore.store.update, self.update

    def update(self, plan):
        self.updates.append(plan)
        self.busy.set()
        self.free.wait(60)
        self._update(plan)


@pytest.fixture
def disk(tmp_path):
    datastore = open_datastore(tmp_path / "data", "datastore")
    with closing(datastore.store):
        yield SlowDisk(datastore)


def test_a_call_that_waits_for_the_disk_holds_up_no_other(disk):
    with running_here(disk.datastore) as server, closing(Client(server)) as client:
        commit, lookup = client.start(COMMIT, framed(PUT_A)), client.start(LOOKUP, framed(FIND_A))
        assert METHODS["Lookup"].reply.FromString(client.answer(lookup)[1][5:]).missing
        disk.free.set()
        assert client.answer(commit)[0]["grpc-status"] == "0"


def test_cancelled_calls_do_not_pile_up_behind_the_disk(disk, monkeypatch):
    monkeypatch.setattr(grpc_door, "MAX_STREAMS", 3)
    with running_here(disk.datastore) as server, closing(Client(server)) as client:
        for _ in range(30):
            number = client.start(COMMIT, framed(PUT_A))
            client.socket.sendall(client.h2.data_to_send())
            time.sleep(0.005)
            client.h2.reset_stream(number, ErrorCodes.CANCEL)
        assert len(disk.updates) <= 3
        assert Api(server, "grpc").get(A) is None
        disk.free.set()
        assert client.answer(client.start(COMMIT, framed(PUT_A)))[0]["grpc-status"] == "0"


def test_a_server_that_stops_answers_the_commit_under_way_and_refuses_others(disk):
    with running_here(disk.datastore) as server, closing(Client(server)) as client:
        commit = client.start(COMMIT, framed(PUT_A))
        client.socket.sendall(client.h2.data_to_send())
        assert disk.busy.wait(60)
        assert exchange(server, "POST", "/shutdown")[0] == 200
        status = "0"
        while status == "0":
            status = client.answer(client.start(LOOKUP, framed(FIND_A)))[0]["grpc-status"]
        assert status == "14"
        disk.free.set()
        assert client.answer(commit)[0]["grpc-status"] == "0"
