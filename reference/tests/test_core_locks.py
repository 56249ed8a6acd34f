"""The pessimistic mode. No call blocks, so one thread scripts each wait."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from entitygroups.core.errors import TransactionFailedError
from entitygroups.core.keys import partition_of
from entitygroups.core.locks import MAX_IDLE_SECONDS, MAX_WAIT_SECONDS, MustWaitError
from entitygroups.core.transactions import Transaction
from entitygroups.query import Filter, Query, run
from entitygroups.stores.opening import open_datastore
from writing import put, read

HOME = partition_of("example")
A, B = HOME.key("K", "a"), HOME.key("K", "b")


@pytest.fixture
def datastore():
    datastore = open_datastore(None, "firestore", concurrency_mode="pessimistic")
    datastore.write([put(A, {"n": 0}), put(B, {"n": 0})])
    return datastore


def reading(datastore, *keys, **options):
    transaction = Transaction(datastore, **options)
    transaction.get(keys)
    return transaction


def must_wait(call, *arguments):
    with pytest.raises(MustWaitError) as raised:
        call(*arguments)
    return raised.value


def test_a_plain_write_waits_for_a_reader_and_has_no_effect_meanwhile(datastore):
    reader = reading(datastore, A)
    waiting = must_wait(datastore.write, [put(A, {"n": 1})])
    assert read(datastore, A) == {"n": 0}
    assert not waiting.holder.released.done()
    reader.commit([put(A, {"n": 2})])
    assert waiting.holder.released.done()
    datastore.write([put(A, {"n": 1})])
    assert read(datastore, A) == {"n": 1}


def test_a_read_only_transaction_takes_no_lock(datastore):
    reader = reading(datastore, A, read_only=True)
    datastore.write([put(A, {"n": 1})])
    assert read(reader, A) == {"n": 0}


def test_in_a_deadlock_the_older_transaction_wins(datastore):
    older, younger = reading(datastore, A), reading(datastore, B)
    must_wait(younger.commit, [put(A, {"n": 2})])
    older.commit([put(B, {"n": 1})])
    assert younger.was_aborted
    with pytest.raises(TransactionFailedError, match="older transaction needed"):
        younger.commit([put(A, {"n": 2})])
    assert [read(datastore, A), read(datastore, B)] == [{"n": 0}, {"n": 1}]


def test_a_waiting_commit_keeps_younger_readers_out_and_can_be_repeated(datastore):
    oldest, writer, youngest = reading(datastore, A), reading(datastore, A), Transaction(datastore)
    must_wait(writer.commit, [put(A, {"n": 1})])
    must_wait(youngest.get, [A])
    oldest.rollback()
    assert len(writer.commit([put(A, {"n": 1})]).outcomes) == 1
    assert read(youngest, A) == {"n": 1}


def test_a_retry_keeps_its_age(datastore):
    first = reading(datastore, A)
    first.rollback()
    rival = reading(datastore, A)
    reading(datastore, A, started=first.started).commit([put(A, {"n": 1})])
    assert rival.was_aborted


def test_a_query_locks_its_range_and_no_more(datastore):
    datastore.write([put(A, {"n": 7})])
    reader = Transaction(datastore)
    run(Query(HOME, "K", filters=[Filter("n", ">", 5)]), reader)
    must_wait(datastore.write, [put(HOME.key("K", "new"), {"n": 6})])
    must_wait(datastore.write, [put(A, {"n": 0})])
    datastore.write([put(B, {"n": 5})])
    reader.commit([put(B, {"n": 9})])


def test_an_edition_with_entity_groups_locks_the_whole_group():
    datastore = open_datastore(None, "datastore", concurrency_mode="pessimistic")
    reading(datastore, A.child("K", 1))
    must_wait(datastore.write, [put(A.child("K", 2), {})])
    datastore.write([put(B, {})])


def test_a_wait_is_bounded(datastore):
    holder, waiter = reading(datastore, A), reading(datastore, B)
    waiting = must_wait(waiter.commit, [put(A, {})])
    assert 0 < datastore.locks.next_pause(waiting, MAX_WAIT_SECONDS - 1) <= 1
    with pytest.raises(TransactionFailedError, match="waited 20 seconds"):
        datastore.locks.next_pause(waiting, MAX_WAIT_SECONDS)
    assert waiter.was_aborted
    holder.commit([put(B, {})])


def test_the_locks_of_an_abandoned_transaction_expire(datastore):
    datastore.locks.clock = lambda: 0
    abandoned = reading(datastore, A)
    datastore.locks.clock = lambda: MAX_IDLE_SECONDS - 1
    assert datastore.locks.next_pause(must_wait(datastore.write, [put(A, {})]), 0) == 1
    datastore.locks.clock = lambda: MAX_IDLE_SECONDS
    datastore.write([put(A, {})])
    with pytest.raises(TransactionFailedError, match="expired"):
        abandoned.get([B])


@pytest.mark.parametrize("mutations", [[put(B, {})], []])
def test_a_writer_in_another_process_fails_the_commit(tmp_path, mutations):
    ours, theirs = (
        open_datastore(tmp_path / "data", "firestore", concurrency_mode="pessimistic")
        for _ in range(2)
    )
    reader = reading(ours, A)
    theirs.write([put(A, {}), put(B, {})])
    reader.get([B])
    with pytest.raises(TransactionFailedError, match="conflict-by-data"):
        reader.commit(mutations)
    ours.storage.close()
    theirs.storage.close()


def test_32_clients_on_one_counter_lose_no_update_and_none_starves(datastore):
    def patiently(call, *arguments):
        while True:
            try:
                return call(*arguments)
            except MustWaitError as waiting:
                wait([waiting.holder.released])

    def increment(_):
        started = None
        for attempt in range(1, 1000):
            transaction = Transaction(datastore, started=started)
            try:
                count = patiently(read, transaction, A)["n"]
                patiently(transaction.commit, [put(A, {"n": count + 1})])
                return attempt
            except TransactionFailedError:
                started = transaction.started
        raise AssertionError("starved")

    with ThreadPoolExecutor(32) as pool:
        assert len(list(pool.map(increment, range(320)))) == 320
    assert read(datastore, A) == {"n": 320}
