"""The server keeps to gRPC and HTTP/2, as seen by grpcio and by h2, which is a strict client."""

from contextlib import closing
from urllib.parse import quote

import grpc
import pytest
from h2 import events
from h2.errors import ErrorCodes
from h2.settings import SettingCodes
from hyperframe.frame import GoAwayFrame

from entitygroups.server.api.messages import METHODS, SERVICE
from entitygroups.server.transport import listener
from grpc_client import Client, framed, request
from serving import Api, RefusedError, connect, key, put, read_to_end, running_here

A = key("A", 1)
LOOKUP, COMMIT = f"/{SERVICE}/Lookup", f"/{SERVICE}/Commit"
LONG = {"stringValue": "x" * 900_000, "excludeFromIndexes": True}


FIND_A = request("Lookup", keys=[A])
PUT_A = request("Commit", mode="NON_TRANSACTIONAL", mutations=[put(A, n=1)])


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
        headers, _ = client.answer(client.start(quote(name), framed(b"")))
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
    assert client.answer(too_long)[0]["grpc-status"] == "3"
    assert client.answer(reflection)[0]["grpc-status"] == "12"
    assert client.until(events.StreamReset, too_long).error_code == ErrorCodes.NO_ERROR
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
    monkeypatch.setattr(listener, "STALL_SECONDS", 1)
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
        insert = request("Commit", mode="NON_TRANSACTIONAL", mutations=[put(key("A"))])
        commit(insert, timeout=60)
        calls = [commit.future(insert, timeout=60) for _ in range(2 * listener.MAX_STREAMS)]
        replies = [METHODS["Commit"].reply.FromString(call.result()) for call in calls]
    assert len({reply.mutation_results[0].version for reply in replies}) == len(calls)


def test_a_connection_carries_1000_calls_at_once(client):
    numbers = [client.start(LOOKUP, framed(FIND_A), end=False) for _ in range(1000)]
    for number in numbers:
        client.h2.end_stream(number)
    assert client.answer(numbers[-1])[0]["grpc-status"] == "0"
    assert client.h2.remote_settings.max_concurrent_streams == 1000


def test_a_call_too_many_is_refused_and_the_connection_lives(monkeypatch):
    monkeypatch.setattr(listener, "MAX_STREAMS", 2)
    with running_here() as server, closing(Client(server)) as client:
        first, _, third = [client.start(LOOKUP, framed(FIND_A), end=False) for _ in range(3)]
        assert client.until(events.StreamReset, third).error_code == ErrorCodes.REFUSED_STREAM
        client.h2.end_stream(first)
        assert client.answer(first)[0]["grpc-status"] == "0"


@pytest.mark.parametrize(("timeout", "status"), [("1n", "4"), ("soon", "3"), ("1.5S", "3")])
def test_a_late_or_malformed_deadline_writes_nothing(datastore_server, client, timeout, status):
    number = client.start(COMMIT, framed(PUT_A), headers=[("grpc-timeout", timeout)])
    assert client.answer(number)[0]["grpc-status"] == status
    assert Api(datastore_server).get(A) is None
