"""The store in memory under interrupts and forks, and the memory that it gives back."""

import gc
import itertools
import multiprocessing
import os
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import datetime
from math import nan

import pytest

from entitygroups.core.datastore import Reader
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Point, Tagged, frozen, is_same
from entitygroups.query import Order, Query, run
from entitygroups.stores import history
from entitygroups.stores.opening import open_datastore
from storing import HOME, contents, interrupted_at, opened, put, put_many

ROOT = HOME.key("R", 1)
KEYS = [ROOT.child("K", 1), ROOT.child("K", 2), HOME.key("L", 1), HOME.key("M", 1)]
BEFORE = {key: {"n": 1} for key in KEYS[:3]}
CHANGES = dict(zip(KEYS, [{"n": 2}, None, None, {"n": 2}], strict=True))
AFTER = {key: held for key, held in CHANGES.items() if held}


def every_reading(source):
    """What each kind of read shows, which must be the same."""
    by_key = {entity.key: dict(entity.properties) for entity in source.get(KEYS) if entity}
    indexed = {}
    for kind in "KLM":
        indexed |= contents(source, Query(HOME, kind, orders=[Order("n")]))
    assert by_key == indexed == contents(source)
    assert contents(source, Query(HOME, "K", ROOT)).items() <= by_key.items()
    kinds = [key.identifier for key in contents(source, Query(HOME, "__kind__"))]
    assert kinds == sorted({key.kind for key in by_key})
    return by_key


@pytest.mark.parametrize("has_snapshot", [False, True])
def test_an_interrupt_anywhere_in_a_commit_leaves_all_of_it_or_none(has_snapshot):
    outcomes = []
    with ThreadPoolExecutor(1) as other_thread:
        for step in itertools.count():
            with opened(None) as datastore:
                put(datastore, BEFORE)
                every_reading(datastore)
                with Reader(datastore) if has_snapshot else nullcontext() as reader:
                    if not interrupted_at(step, put, datastore, CHANGES):
                        break
                    outcomes.append(other_thread.submit(every_reading, datastore).result(60))
                    assert not reader or every_reading(reader) == BEFORE
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == [BEFORE, AFTER]


def test_an_interrupt_anywhere_in_a_first_query_leaves_the_index_right():
    query = Query(HOME, "K", orders=[Order("n")])
    with ThreadPoolExecutor(1) as other_thread:
        for step in itertools.count():
            with opened(None) as datastore:
                put(datastore, BEFORE)
                if not interrupted_at(step, run, query, datastore):
                    break
                other_thread.submit(put, datastore, CHANGES).result(60)
                assert every_reading(datastore) == AFTER
    assert step > 100


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_beside_a_busy_thread_works():
    stop = threading.Event()

    def keep_busy():
        while not stop.is_set():
            put(datastore, {HOME.key("N", number): {"n": number} for number in range(1, 200)})
            run(Query(HOME, "N", orders=[Order("n")]), datastore)

    with opened(None) as datastore, ThreadPoolExecutor(1) as pool:
        busy = pool.submit(keep_busy)
        try:
            for _ in range(10):
                child = multiprocessing.get_context("fork").Process(
                    target=lambda: sys.exit(len(contents(datastore)) % 199), daemon=True
                )
                child.start()
                child.join(60)
                assert child.exitcode == 0
        finally:
            stop.set()
    busy.result()


def bytes_kept_by(function):
    tracemalloc.start()
    try:
        function()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("parent", [HOME.key, ROOT.child], ids=["roots", "children"])
@pytest.mark.parametrize("has_snapshot", [False, True])
def test_deleted_entities_give_their_memory_back(parent, has_snapshot):
    def come_and_go():
        keys = [parent("K", number) for number in range(2, 6000)]
        put_many(datastore, {key: {"n": 1} for key in keys})
        run(Query(HOME, "K", orders=[Order("n")], limit=1), datastore)
        with Reader(datastore) if has_snapshot else nullcontext():
            put_many(datastore, dict.fromkeys(keys))

    with opened(None) as datastore:
        put(datastore, {parent("K", 1): {"n": 0}})
        assert bytes_kept_by(come_and_go) < 200_000


@pytest.mark.parametrize("history_seconds", [0, 3600])
def test_memory_is_bounded_over_many_transactions(history_seconds, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 100_000)
    monkeypatch.setattr("entitygroups.stores.memory.past.SMALLEST_SWEEP", 10_000)

    def overlap():
        for number in range(3000):
            transaction = Transaction(datastore)
            transaction.get([ROOT])
            put(datastore, {ROOT: {"n": number}, HOME.key("Gone", number + 1): None})
            transaction.rollback()

    with opened(None, history_seconds=history_seconds) as datastore:
        put(datastore, BEFORE | {ROOT: {}})
        with Reader(datastore) as long_lived:
            assert bytes_kept_by(overlap) < 1_500_000
            assert contents(long_lived) == BEFORE | {ROOT: {}}
        assert bytes_kept_by(overlap) < 200_000


MANY_VALUES = {
    "wide": {f"p{at}": value for at, value in enumerate([1, 1.0, True, None, "a", -0.0] * 3)},
    "long list": {"tags": (*"abcdefghijklm", nan, 2**63 - 1)},
    "mixed": {
        "when": datetime(2009, 1, 1),
        "list": (*range(20), HOME.key("K", 1)),
        "hidden": Tagged("a", 0, False),
        "point": Point(1.0, 2.0),
        "data": b"a",
        **{f"p{at}": "實體" for at in range(11)},
    },
}


@pytest.mark.parametrize("given", MANY_VALUES.values(), ids=MANY_VALUES)
def test_an_entity_with_many_values_comes_back_as_it_was_put(given):
    datastore, key = open_datastore(None, "datastore"), HOME.key("K", 1)
    put(datastore, {key: given})
    [entity] = datastore.get([key])
    stored = entity.properties
    assert [*stored] == [*given]
    assert all(
        is_same(one, frozen(given)) for one in (stored, frozen(stored), frozen(stored.copy()))
    )
    assert stored.get("absent") is None
    assert "absent" not in stored
    put(datastore, {key: given})
    assert datastore.get([key])[0].version == entity.version


def test_an_entity_with_many_values_takes_little_memory():
    datastore = open_datastore(None, "datastore")
    tracemalloc.start()
    for number in range(1, 201):
        values = {f"p{at}": f"value {number + at}" for at in range(100)}
        put(datastore, {HOME.key("K", number): values})
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used / 200 < 3000
