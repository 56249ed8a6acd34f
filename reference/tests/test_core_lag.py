"""Queries that miss recent commits, and reads of the past."""

import pytest

from entitygroups.core.datastore import Reader
from entitygroups.core.errors import BadArgumentError, BadRequestError
from entitygroups.core.keys import partition_of
from entitygroups.core.transactions import Transaction
from entitygroups.query import Query, run
from entitygroups.stores.opening import open_datastore
from writing import put, read

HOME = partition_of("example")
A, B = HOME.key("K", "a"), HOME.key("K", "b")


def seen(source):
    return {e.key: e.properties["n"] for e in run(Query(HOME, "K"), source).entities}


@pytest.fixture
def lagging():
    datastore = open_datastore(None, "datastore", consistency=0)
    datastore.write([put(A, {"n": 1}), put(B, {"n": 1})])
    return datastore


@pytest.mark.parametrize(
    "use",
    [
        lambda datastore: datastore.get([A.child("K", "absent")]),
        lambda datastore: run(Query(HOME, "K", A), datastore),
        lambda datastore: Transaction(datastore).get([A]),
        lambda datastore: run(Query(HOME, "K", A), Transaction(datastore)),
        lambda datastore: datastore.write([put(A.child("K", 1), {"n": 1})]),
    ],
)
def test_a_strong_use_brings_only_its_own_group_up_to_date(lagging, use):
    assert seen(lagging) == {}
    use(lagging)
    assert seen(lagging) == {A: 1}


def test_an_eventual_read_lags_and_catches_nothing_up(lagging):
    with Reader(lagging, eventual=True) as reader:
        assert read(reader, A) is None
        assert run(Query(HOME, "K", A), reader).entities == []
    assert seen(lagging) == {}


def test_lag_can_be_held_and_released():
    datastore = open_datastore(None, "datastore")
    datastore.write([put(A, {"n": 1}), put(B, {"n": 1})])
    datastore.lag.hold()
    datastore.write([put(A, {"n": 2}), put(B, None)])
    assert seen(datastore) == {A: 1, B: 1}
    datastore.lag.release()
    assert seen(datastore) == {A: 2}


def test_a_seed_repeats_the_lag():
    def history(seed):
        datastore = open_datastore(None, "datastore", consistency=0.5, seed=seed)
        datastore.write([put(HOME.key("K", n), {"n": n}) for n in range(1, 101)])
        return [set(seen(datastore)) for _ in range(3)]

    first, second, third = history(1)
    assert history(1) == [first, second, third] != history(2)
    assert 30 < len(first) < 70
    assert first < second < third


@pytest.mark.parametrize(
    ("edition", "consistency"),
    [("firestore", 0.5), ("firestore-groups", 0), ("datastore", 1.5), ("datastore", float("nan"))],
)
def test_a_consistency_that_cannot_be_honoured_is_refused(edition, consistency):
    with pytest.raises(BadArgumentError):
        open_datastore(None, edition, consistency=consistency)


def test_the_past_can_be_read_and_does_not_lag():
    datastore = open_datastore(None, "datastore", history_seconds=3600, consistency=0)
    then = datastore.write([put(A, {"n": 1})]).time
    datastore.write([put(A, {"n": 2})])
    with Reader(datastore, then) as reader, Reader(datastore, then - 1) as before:
        assert (read(reader, A), seen(reader), reader.read_time) == ({"n": 1}, {A: 1}, then)
        assert seen(before) == {}
    transaction = Transaction(datastore, read_time=then)
    assert read(transaction, A) == {"n": 1}
    with pytest.raises(BadRequestError, match="read-only"):
        transaction.write([put(A, None)])
    with pytest.raises(BadArgumentError, match="future"):
        Reader(datastore, then + 10**10)


def test_lag_never_shows_a_reader_what_was_committed_after_its_moment(lagging):
    lagging.get([A, B])
    with Reader(lagging) as reader:
        lagging.write([put(A, {"n": 2})])
        lagging.write([put(A, {"n": 3})])
        assert seen(reader) == {A: 1, B: 1}
    assert seen(lagging) == {A: 2, B: 1}
