"""In the pessimistic mode, a call waits for a lock without holding up any other."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from h2.errors import ErrorCodes

from entitygroups.core import locks
from entitygroups.server.api.messages import SERVICE
from entitygroups.server.api.service import Service
from entitygroups.server.process import running
from grpc_client import Client, framed, request
from serving import ASGI_SERVERS, Api, RefusedError, exchange, key, put, running_here, values

A, B = key("A", 1), key("B", 1)
COMMIT = f"/{SERVICE}/Commit"
CLIENTS, INCREMENTS = 32, 3


class Scene:
    """A transaction, ``holder``, has read A and so holds its lock."""

    def __init__(self, server, service, client):
        self.api, self.client, self._service = Api(server), client, service
        self.holder = self.api.begin()
        self.read(self.holder)

    def read(self, transaction):
        return self.api.get(A, readOptions={"transaction": transaction})

    def start_commit(self, n, transaction=None, headers=()):
        """Return once the commit has been told to wait."""
        where = {"transaction": transaction} if transaction else {"mode": "NON_TRANSACTIONAL"}
        body = framed(request("Commit", mutations=[put(A, n=n)], **where))
        waits = self._service.waits
        number = self.client.start(COMMIT, body, headers=headers)
        self.client.flush()
        while self._service.waits == waits:
            time.sleep(0.001)
        return number

    def status(self, number):
        return self.client.answer(number)[0]["grpc-status"]


class CountingService(Service):
    waits = 0

    def call(self, *arguments):
        try:
            return super().call(*arguments)
        except locks.MustWaitError:
            self.waits += 1
            raise


@contextmanager
def scene_on(start, store=None):
    service = CountingService(store, "firestore", concurrency_mode="pessimistic")
    with closing(service), start(service) as server, closing(Client(server)) as client:
        yield Scene(server, service, client)


@pytest.fixture
def scene():
    with scene_on(running_here) as made:
        yield made


@pytest.mark.parametrize("start", ASGI_SERVERS)
@pytest.mark.parametrize("on_disk", [False, True])
def test_a_plain_write_waits_for_the_transaction_that_has_read(start, on_disk, tmp_path):
    with scene_on(start, tmp_path / "data" if on_disk else None) as scene:
        write = scene.start_commit(2)
        scene.api.write(put(B, n=1))
        assert scene.api.get(A) is None
        scene.api.write(put(A, n=1), transaction=scene.holder)
        assert scene.status(write) == "0"
        assert scene.api.get(A) == values(n=2)


def test_the_older_of_two_that_wait_for_each_other_wins(scene):
    younger = scene.api.begin()
    scene.read(younger)
    commit = scene.start_commit(2, younger)
    scene.api.write(put(A, n=1), transaction=scene.holder)
    assert scene.status(commit) == "10"
    assert scene.api.get(A) == values(n=1)


def test_a_retry_keeps_its_age(scene):
    younger = scene.api.begin()
    scene.read(younger)
    scene.api.call("Rollback", transaction=scene.holder)
    retry = scene.api.begin(readWrite={"previousTransaction": scene.holder})
    scene.api.write(put(A, n=1), transaction=retry)
    with pytest.raises(RefusedError, match="ABORTED"):
        scene.api.write(put(A, n=2), transaction=younger)


@pytest.mark.parametrize("cause", ["deadline", "cancellation"])
def test_a_commit_that_is_given_up_writes_nothing_and_keeps_nobody_out(scene, cause):
    if cause == "deadline":
        commit = scene.start_commit(2, scene.api.begin(), [("grpc-timeout", "1S")])
        assert scene.status(commit) == "4"
    else:
        scene.client.h2.reset_stream(scene.start_commit(2, scene.api.begin()), ErrorCodes.CANCEL)
        scene.client.flush()
    assert scene.read(scene.api.begin()) is None
    scene.api.call("Rollback", transaction=scene.holder)
    assert scene.api.get(A) is None


def test_a_wait_is_bounded(scene, monkeypatch):
    monkeypatch.setattr(locks, "MAX_WAIT_SECONDS", 0.1)
    assert scene.status(scene.start_commit(2)) == "10"
    scene.api.write(put(A, n=1), transaction=scene.holder)


def test_a_stop_answers_a_call_that_waits(scene):
    write = scene.start_commit(2)
    exchange(scene.api.server, "POST", "/shutdown")
    scene.client.until_goaway()
    assert scene.status(write) == "14"


def test_a_reset_frees_the_locks(scene):
    scene.api.server.reset()
    scene.api.write(put(A, n=1))
    assert scene.api.get(A) == values(n=1)


@pytest.mark.parametrize("edition", ["datastore", "firestore"])
def test_32_clients_on_one_counter_lose_no_update_and_none_starves(edition):
    def increment(api):
        """Return how many attempts it took. Each attempt loses only to an older transaction."""
        options = {}
        for attempt in range(1, 1000):
            try:
                read = api.call("Lookup", keys=[A], readOptions={"newTransaction": options})
                options = {"readWrite": {"previousTransaction": read["transaction"]}}
                count = int(read["found"][0]["entity"]["properties"]["n"]["integerValue"])
                api.write(put(A, n=count + 1), transaction=read["transaction"])
            except RefusedError as error:
                assert str(error).startswith("ABORTED")
            else:
                return attempt
        pytest.fail("a client starved")

    with running("--edition", edition, "--concurrency-mode", "pessimistic") as server:
        api = Api(server)
        api.write(put(A, n=0))
        with ThreadPoolExecutor(CLIENTS) as pool:
            attempts = list(pool.map(increment, [api] * CLIENTS * INCREMENTS))
        assert api.get(A) == values(n=CLIENTS * INCREMENTS)
    assert max(attempts) <= 2 * CLIENTS
