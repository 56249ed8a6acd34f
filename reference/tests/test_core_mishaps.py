"""Interrupts, forks, refusals and races must leave nothing half done."""

import os
import signal
import threading

import pytest

from entitygroups.core.errors import BadRequestError, BadValueError
from entitygroups.core.keys import MAX_KEY_BYTES, key_size, partition_of
from entitygroups.core.locks import MAX_IDLE_SECONDS, MustWaitError
from entitygroups.core.transactions import Transaction
from entitygroups.query import Query, run
from entitygroups.stores.opening import open_datastore
from writing import put, read

HOME = partition_of("example")
A, B = HOME.key("K", "a"), HOME.key("K", "b")


@pytest.fixture
def locking():
    return open_datastore(None, "gae-2009", concurrency_mode="pessimistic")


def interrupt_once(monkeypatch, target, name):
    def interrupt(*arguments):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(target, name, interrupt)


def test_a_key_leaves_room_for_the_id_that_it_will_get():
    datastore = open_datastore(None, "datastore")
    parent = HOME.key_at([("K", "x" * 1400)] * 4)
    room = MAX_KEY_BYTES - key_size(parent.child("K", 1))
    [outcome] = datastore.write([put(parent.child("K" + "x" * room), {})]).outcomes
    assert read(datastore, outcome.key) == {}
    with pytest.raises(BadRequestError, match=r"key\.size"):
        datastore.write([put(parent.child("K" + "x" * (room + 1)), {})])


def test_an_interrupt_at_the_end_of_a_commit_frees_its_locks(locking, monkeypatch):
    transaction = Transaction(locking)
    interrupt_once(monkeypatch, locking.locks, "release")
    with pytest.raises(KeyboardInterrupt):
        transaction.commit([put(A, {"n": 1})])
    assert not transaction.active
    assert read(Transaction(locking), A) == {"n": 1}


def test_the_locks_of_an_interrupted_write_expire(locking, monkeypatch):
    locking.locks.clock = lambda: 0
    interrupt_once(monkeypatch, locking.locks, "release")
    with pytest.raises(KeyboardInterrupt):
        locking.write([put(A, {"n": 1})])
    locking.locks.clock = lambda: MAX_IDLE_SECONDS
    assert read(Transaction(locking), A) == {"n": 1}


def test_a_get_that_must_wait_does_not_count_its_group(locking):
    older, writer, younger = (Transaction(locking) for _ in range(3))
    older.get([A])
    with pytest.raises(MustWaitError):
        writer.commit([put(A, {})])
    with pytest.raises(MustWaitError):
        younger.get([A])
    assert younger.get([B]) == [None]


def test_a_refused_query_is_not_a_read():
    datastore = open_datastore(None, "gae-2009")
    transaction = Transaction(datastore)
    with pytest.raises(BadValueError, match="cursor"):
        run(Query(HOME, "K", ancestor=A, start=b"damaged"), transaction)
    datastore.write([put(A, {})])
    transaction.commit([put(B, {})])
    assert read(datastore, B) == {}


def test_a_query_never_misses_what_a_get_has_seen(monkeypatch):
    datastore = open_datastore(None, "datastore", consistency=0)

    def get_just_after_a_commit(keys):
        monkeypatch.undo()
        datastore.write([put(A, {})])
        return datastore.storage.get(keys)

    monkeypatch.setattr(datastore.storage, "get", get_just_after_a_commit)
    assert read(datastore, A) == {}
    assert [entity.key for entity in run(Query(HOME, "K"), datastore).entities] == [A]


def test_a_transaction_that_has_ended_says_so_first(locking):
    transaction = Transaction(locking, read_only=True)
    transaction.rollback()
    with pytest.raises(BadRequestError, match=r"tx\.finished"):
        transaction.write([put(A, {})])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_does_not_wait_for_its_parents_threads(locking):
    Transaction(locking).get([A])
    inside, forked = threading.Event(), threading.Event()

    def slow_clock():
        locking.locks.clock = clock
        inside.set()
        forked.wait()
        return clock()

    clock, locking.locks.clock = locking.locks.clock, slow_clock
    thread = threading.Thread(target=Transaction(locking).get, args=([B],))
    thread.start()
    inside.wait()
    child = os.fork()
    if child == 0:
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(10)
        try:
            locking.write([put(A, {})])
            os._exit(0)
        finally:
            os._exit(1)
    forked.set()
    thread.join()
    assert os.waitpid(child, 0)[1] == 0
