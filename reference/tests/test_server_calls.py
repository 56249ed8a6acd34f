"""Calls that take long, on h2corn and on a second ASGI server: they hold up no other, and end."""

import http.client
import json
import threading
from contextlib import closing

import pytest
from h2.errors import ErrorCodes

from entitygroups.server.api.messages import SERVICE
from entitygroups.server.transport import dispatcher
from entitygroups.stores.opening import open_datastore
from grpc_client import Client, framed, request
from serving import (
    TRANSPORTS,
    Api,
    RefusedError,
    exchange,
    key,
    put,
    running_here,
    running_on_hypercorn,
    values,
)

A = key("A", 1)
LOOKUP, COMMIT = f"/{SERVICE}/Lookup", f"/{SERVICE}/Commit"
FIND_A = framed(request("Lookup", keys=[A]))
WRITE_A = {"mode": "NON_TRANSACTIONAL", "mutations": [put(A, n=1)]}
PUT_A = framed(request("Commit", **WRITE_A))


@pytest.fixture(params=[running_here, running_on_hypercorn], ids=["h2corn", "hypercorn"])
def start(request):
    return request.param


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
    with start(disk.datastore) as server, closing(Client(server)) as client:
        commit, lookup = client.start(COMMIT, PUT_A), client.start(LOOKUP, FIND_A)
        assert client.answer(lookup)[0]["grpc-status"] == "0"
        assert Api(server).get(A) is None
        disk.free.set()
        assert client.answer(commit)[0]["grpc-status"] == "0"


def test_cancelled_calls_do_not_pile_up_behind_the_disk(start, disk, monkeypatch):
    monkeypatch.setattr(dispatcher, "THREADS_PER_METHOD", 1)
    with start(disk.datastore) as server, closing(Client(server)) as client:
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
    with running_here(disk.datastore) as server, closing(Client(server)) as client:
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
