"""Calls that take long, on h2corn and on a second ASGI server: they hold up no other, and end."""

import http.client
import json
import threading
import time
from contextlib import closing

import pytest
from h2.errors import ErrorCodes

from entitygroups.server.api import batches
from entitygroups.server.api.messages import SERVICE
from entitygroups.server.api.service import Service
from entitygroups.server.transport import dispatcher
from entitygroups.stores.cancellation import check_cancelled
from grpc_client import Client, framed, request
from serving import (
    ASGI_SERVERS,
    TRANSPORTS,
    Api,
    RefusedError,
    exchange,
    key,
    put,
    running_here,
    values,
)

A = key("A", 1)
LOOKUP, COMMIT = f"/{SERVICE}/Lookup", f"/{SERVICE}/Commit"
FIND_A = framed(request("Lookup", keys=[A]))
RUN_QUERY, EVERYTHING = f"/{SERVICE}/RunQuery", framed(request("RunQuery", query={}))
WRITE_A = {"mode": "NON_TRANSACTIONAL", "mutations": [put(A, n=1)]}
PUT_A = framed(request("Commit", **WRITE_A))


@pytest.fixture(params=ASGI_SERVERS)
def start(request):
    return request.param


class SlowDisk:
    """Holds each update of a service's store until ``free`` is set."""

    def __init__(self, service):
        self.service, self.updates = service, []
        self.busy, self.free = threading.Event(), threading.Event()
        self._update, service.storage.update = service.storage.update, self.update

    def update(self, keys):
        self.updates.append(keys)
        self.busy.set()
        self.free.wait(60)
        return self._update(keys)


@pytest.fixture
def disk(tmp_path):
    with closing(Service(tmp_path / "data")) as service:
        yield SlowDisk(service)


class EndlessQuery:
    """Stands for a search, and asks as a store does whether its call is still wanted."""

    def __init__(self):
        self.begun, self.ended = threading.Event(), threading.Event()

    @staticmethod
    def is_on_loop():
        return not threading.current_thread().name.startswith("ThreadPoolExecutor")

    def run(self, query, source):
        while self.is_on_loop():  # until the call is moved to a thread
            check_cancelled()
        self.begun.set()
        try:
            for _ in range(60_000):
                check_cancelled()
                time.sleep(0.001)
        finally:
            self.ended.set()


@pytest.fixture
def endless(monkeypatch):
    query = EndlessQuery()
    monkeypatch.setattr(batches, "run", query.run)
    return query


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_the_application_answers_on_either_server(start, transport):
    with start() as server:
        api = Api(server, transport)
        api.write(put(A, n=1), transaction=api.begin())
        assert api.get(A) == values(n=1)
        assert len(api.query("A")["entityResults"]) == 1
        with pytest.raises(RefusedError, match="ALREADY_EXISTS"):
            api.write(put(A, "insert"))
        assert exchange(server, "POST", "/reset", None, {"Origin": "null"})[0] == 403
        server.reset()
        assert api.get(A) is None


def test_a_call_that_waits_for_the_disk_holds_up_no_other(start, disk):
    with start(disk.service) as server, closing(Client(server)) as client:
        commit, lookup = client.start(COMMIT, PUT_A), client.start(LOOKUP, FIND_A)
        assert client.answer(lookup)[0]["grpc-status"] == "0"
        assert Api(server).get(A) is None
        disk.free.set()
        assert client.answer(commit)[0]["grpc-status"] == "0"


def test_cancelled_calls_do_not_pile_up_behind_the_disk(start, disk, monkeypatch):
    monkeypatch.setattr(dispatcher, "THREADS_PER_METHOD", 1)
    with start(disk.service) as server, closing(Client(server)) as client:
        first = client.start(COMMIT, PUT_A)
        client.flush()
        assert disk.busy.wait(60)
        queued = [client.start(COMMIT, PUT_A) for _ in range(10)]
        client.answer(client.start(LOOKUP, FIND_A))
        for number in queued:
            client.h2.reset_stream(number, ErrorCodes.CANCEL)
        client.answer(client.start(LOOKUP, FIND_A))
        disk.free.set()
        assert client.answer(first)[0]["grpc-status"] == "0"
    assert len(disk.updates) == 1


def test_a_server_that_stops_answers_the_commits_under_way(disk):
    with running_here(disk.service) as server, closing(Client(server)) as client:
        commit = client.start(COMMIT, PUT_A)
        client.flush()
        with closing(http.client.HTTPConnection(server.host_port, timeout=60)) as connection:
            connection.request("POST", "/v1/projects/example:commit", json.dumps(WRITE_A))
            while len(disk.updates) < 2:
                assert Api(server).get(A) is None
            assert exchange(server, "POST", "/shutdown")[0] == 200
            assert client.until_goaway().error_code == ErrorCodes.NO_ERROR
            disk.free.set()
            assert connection.getresponse().status == 200
        assert client.answer(commit)[0]["grpc-status"] == "0"


def test_a_slow_query_holds_up_no_other_call_and_ends_when_it_is_cancelled(start, endless):
    with start() as server, closing(Client(server)) as client:
        query = client.start(RUN_QUERY, EVERYTHING)
        assert client.answer(client.start(COMMIT, PUT_A))[0]["grpc-status"] == "0"
        assert endless.begun.wait(60)
        assert Api(server).get(A) == values(n=1)
        assert not endless.ended.is_set()
        client.h2.reset_stream(query, ErrorCodes.CANCEL)
        client.flush()
        assert endless.ended.wait(30)


def test_a_query_ends_at_its_deadline(start, endless):
    with start() as server, closing(Client(server)) as client:
        query = client.start(RUN_QUERY, EVERYTHING, headers=[("grpc-timeout", "200m")])
        assert client.answer(query)[0]["grpc-status"] == "4"


def test_a_query_that_outlasts_a_stop_is_told_so(endless, monkeypatch):
    monkeypatch.setattr(dispatcher, "GRACE_SECONDS", 0.1)
    with running_here() as server, closing(Client(server)) as client:
        query = client.start(RUN_QUERY, EVERYTHING)
        client.flush()
        assert endless.begun.wait(60)
        exchange(server, "POST", "/shutdown")
        client.until_goaway()
        assert client.answer(query)[0]["grpc-status"] == "14"


def test_a_commit_that_has_not_begun_to_write_at_its_deadline_writes_nothing(start, disk):
    with start(disk.service) as server, closing(Client(server)) as client:
        commit = client.start(COMMIT, PUT_A, headers=[("grpc-timeout", "100m")])
        client.answer(client.start(LOOKUP, FIND_A))
        time.sleep(0.2)
        disk.free.set()
        assert client.answer(commit)[0]["grpc-status"] == "4"
        assert Api(server).get(A) is None
