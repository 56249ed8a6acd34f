"""What the YAML cases cannot see: threads, memory, and the Python objects."""

import gc
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from entitygroups.core.editions import DATASTORE, EDITIONS, FIRESTORE, GAE_2009
from entitygroups.core.errors import BadRequestError, BadValueError, TransactionFailedError
from entitygroups.core.keys import partition_of
from entitygroups.core.transactions import Transaction
from entitygroups.query import Order, Query, run
from entitygroups.stores.opening import open_datastore
from writing import put

HOME = partition_of("example")
ACCOUNTS = [HOME.key("Account", number) for number in range(1, 5)]


@pytest.fixture
def eager_threads():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(before)


def bank(edition):
    datastore = open_datastore(None, edition)
    datastore.write([put(key, {"balance": 100}) for key in ACCOUNTS])
    return datastore


def new_keys(datastore, count):
    commit = datastore.write([put(HOME.key("A"), {})] * count)
    return [outcome.key for outcome in commit.outcomes]


def transfer(datastore, source, target):
    while True:
        transaction = Transaction(datastore)
        for key, change in ((source, -1), (target, 1)):
            balance = transaction.get([key])[0].properties["balance"]
            transaction.write([put(key, {"balance": balance + change})])
        try:
            return transaction.commit()
        except TransactionFailedError:
            continue


@pytest.mark.parametrize("edition", [DATASTORE, FIRESTORE], ids=lambda edition: edition.name)
def test_threads_lose_no_transfer_and_see_no_half_of_one(edition, eager_threads):
    datastore = bank(edition)

    def work(number):
        transfer(datastore, ACCOUNTS[0], ACCOUNTS[1 + number % 3])
        reader = Transaction(datastore, read_only=True)
        by_get = sum(reader.get([key])[0].properties["balance"] for key in ACCOUNTS)
        page = run(Query(HOME, "Account", orders=[Order("balance")]), datastore)
        return by_get, sum(entity.properties["balance"] for entity in page.entities)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(work, range(600))) == {(400, 400)}
    assert [e.properties["balance"] for e in datastore.get(ACCOUNTS)] == [-500, 300, 300, 300]


def test_threads_never_share_an_id(eager_threads):
    datastore = open_datastore(None, DATASTORE)
    with ThreadPoolExecutor(8) as pool:
        keys = list(pool.map(lambda _: new_keys(datastore, 1)[0], range(2500)))
    assert len(set(keys)) == 2500
    assert all(2**52 <= key.identifier < 2**53 for key in keys)


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_a_fresh_store_repeats_its_ids(edition):
    first, second = (new_keys(open_datastore(None, edition), 3) for _ in range(2))
    assert first == second
    assert first != sorted(first)


def test_sequential_ids_pass_over_those_stored_reserved_or_in_the_same_batch():
    datastore = open_datastore(None, DATASTORE, id_policy="sequential")
    datastore.write([put(HOME.key("A", 2), {})])
    datastore.reserve([HOME.key("A", 3)])
    commit = datastore.write([put(HOME.key("A", 4), {})] + [put(HOME.key("A"), {})] * 3)
    assert sorted(outcome.key.identifier for outcome in commit.outcomes) == [1, 4, 5, 6]


def test_a_new_id_taken_before_the_commit_overwrites_nothing():
    datastore = open_datastore(None, DATASTORE)
    transaction = Transaction(datastore)
    [key] = transaction.write([put(HOME.key("A"), {"by": "transaction"})])
    datastore.write([put(key, {"by": "rival"})])
    with pytest.raises(TransactionFailedError):
        transaction.commit()
    assert datastore.get([key])[0].properties == {"by": "rival"}


def test_a_stored_entity_cannot_be_changed():
    datastore, properties = bank(DATASTORE), {"tag": "a"}
    datastore.write([put(ACCOUNTS[0], properties)])
    properties["tag"] = "after the put"
    [entity] = datastore.get(ACCOUNTS[:1])
    with pytest.raises(TypeError):
        entity.properties["tag"] = "after the get"
    assert entity.properties == {"tag": "a"}
    with pytest.raises(BadValueError, match="type list"):
        datastore.write([put(ACCOUNTS[0], {"tags": ["could be changed later"]})])


def test_a_refused_operation_leaves_the_transaction_as_it_was():
    datastore = bank(GAE_2009)
    transaction = Transaction(datastore)
    with pytest.raises(BadRequestError, match=r"gae-2009.*\[tx.one-group\]"):
        transaction.write([put(key, None) for key in ACCOUNTS[:2]])
    transaction.write([put(ACCOUNTS[2], None)])
    transaction.commit()
    assert [entity is None for entity in datastore.get(ACCOUNTS)] == [False, False, True, False]


def test_a_version_grows_across_a_delete():
    datastore, versions = bank(DATASTORE), []
    for _ in range(3):
        versions.append(datastore.get(ACCOUNTS[:1])[0].version)
        datastore.write([put(ACCOUNTS[0], None)])
        datastore.write([put(ACCOUNTS[0], {})])
    assert 0 < versions[0] < versions[1] < versions[2]


def test_memory_stays_flat_under_an_open_snapshot():
    datastore = bank(DATASTORE)
    run(Query(HOME, "Account", orders=[Order("balance")]), datastore)
    idle = Transaction(datastore)
    idle.get(ACCOUNTS)

    def memory_after(count):
        for _ in range(count):
            transfer(datastore, *ACCOUNTS[:2])
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before, after = memory_after(200), memory_after(2000)
    finally:
        tracemalloc.stop()
    assert after - before < 10_000
    assert idle.get(ACCOUNTS[:1])[0].properties == {"balance": 100}
