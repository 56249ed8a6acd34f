"""What core/store.py asks of every store."""

import json
import multiprocessing
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import pytest

import bank
from clusters import cluster, url  # noqa: F401
from entitygroups.core.editions import EDITIONS
from entitygroups.stores.opening import open_store

DURABLE = ["sqlite", pytest.param("mongodb", marks=pytest.mark.mongodb)]
durable_only = pytest.mark.parametrize("spec", DURABLE, indirect=True)
TOP = b"\xff" * 8


@pytest.fixture(params=["memory", *DURABLE])
def spec(request, tmp_path):
    if request.param == "mongodb":
        return request.getfixturevalue("url")
    return str(tmp_path / "data.db") if request.param == "sqlite" else None


@pytest.fixture
def store(spec):
    with closing(open_store(spec)) as opened:
        yield opened


def put(store, values):
    """A row's last byte is its group, so that neighbours lie in different groups."""
    writes = {}
    for row, value in values.items():
        writes.setdefault(row[-1:], {})[row] = value
    store.update(lambda view: writes)


def get(source, *rows):
    groups = {row[-1:] for row in rows}
    found = source.read(lambda view: view.get(rows, groups))
    if hasattr(source, "lookup"):
        assert source.lookup(rows, groups) == found
    return found


def scan(source, low=b"", high=TOP, reverse=False, group=None):
    return source.read(lambda view: list(view.scan(low, high, reverse, group)))


def contents(source):
    rows = scan(source)
    return dict(zip(rows, source.read(lambda view: view.get(rows, None)), strict=True))


def test_an_empty_value_is_not_a_missing_row(store):
    assert get(store, b"a") == [None]
    put(store, {b"a": b"", b"c": b"\x00\xff"})
    assert get(store, b"c", b"b", b"a", b"c", b"d") == [b"\x00\xff", None, b"", b"\x00\xff", None]
    assert get(store) == []
    put(store, {b"a": None, b"never": None})
    assert contents(store) == {b"c": b"\x00\xff"}


def test_rows_sort_by_their_bytes_and_not_their_length(store):
    rows = [b"\x00", b"\x00\x00", b"\x00\xff", b"a", b"a\x00", b"ab", b"b", b"\x80", b"\xff"]
    put(store, dict.fromkeys(reversed(rows), b""))
    assert scan(store) == rows
    assert scan(store, b"a", b"b") == [b"a", b"a\x00", b"ab"]
    assert scan(store, b"a", b"b", reverse=True) == [b"ab", b"a\x00", b"a"]
    assert scan(store, b"a", b"a") == scan(store, b"b", b"a") == scan(store, b"b", b"a", True) == []


def test_entity_rows_can_be_scanned_in_the_middle_of_an_index_scan(store):
    put(store, dict.fromkeys([b"E1", b"E2", b"E3", b"G1", b"K1", b"K2"], b""))
    with closing(store.snapshot()) as before:
        get(before, b"E1")
        put(store, {b"E2": None, b"E4": b""})

        def read(view):
            index = view.scan(b"K", b"K" + TOP, False, None)
            return [next(index), *view.scan(b"E", b"E" + TOP, False, None), *index]

        assert before.read(read) == [b"K1", b"E1", b"E2", b"E3", b"K2"]
    put(store, {b"E1": None, b"E0": b""})
    assert scan(store) == [b"E0", b"E3", b"E4", b"G1", b"K1", b"K2"]


@pytest.mark.parametrize("reverse", [False, True])
def test_long_scans_are_whole_and_may_be_interleaved_or_abandoned(store, reverse):
    rows = sorted((number.to_bytes(2) for number in range(700)), reverse=reverse)
    put(store, dict.fromkeys(rows, b"v"))

    def read(view):
        first, second, abandoned = (view.scan(b"", TOP, reverse, None) for _ in range(3))
        assert list(islice(abandoned, 3)) == rows[:3]
        assert list(zip(first, second, strict=True)) == list(zip(rows, rows, strict=True))
        assert view.get(rows, None) == [b"v"] * len(rows)
        return abandoned

    kept = store.read(read)
    put(store, {b"new": b"v"})
    assert get(store, b"new") == [b"v"], kept


def test_a_scan_of_one_group_has_all_of_its_rows(store):
    rows = [bytes([number, group]) for number in range(50) for group in b"xyz"]
    put(store, dict.fromkeys(rows, b""))
    assert [row for row in scan(store, group=b"y") if row[-1:] == b"y"] == rows[1::3]


def test_rows_and_values_may_be_long(store):
    row = b"k" * 15_000
    for value in (b"a" * 2_000_000, b"large", b"b" * 900, b"c" * 901, b"", b"d" * 5000, None):
        put(store, {row: value})
        assert get(store, row) == [value]
    many = {bytes([number]): bytes([number]) * 1_000_000 for number in range(20)}
    put(store, many)
    assert contents(store) == many


@pytest.mark.parametrize("failure", [ValueError, KeyboardInterrupt])
def test_a_function_that_raises_leaves_the_store_usable(store, failure):
    def fail(view):
        assert view.get([b"a"], [b"a"]) == [b"1"]
        raise failure

    put(store, {b"a": b"1"})
    for call in (store.update, store.read):
        with pytest.raises(failure):
            call(fail)
    store.update(lambda view: {})
    put(store, {b"b": b"2"})
    assert contents(store) == {b"a": b"1", b"b": b"2"}


def test_many_snapshots_each_keep_their_moment(store):
    chance, model, moments = random.Random(1), {}, []
    for _ in range(40):
        snapshot = store.snapshot()
        assert contents(snapshot) == model
        moments.append((snapshot, model))
        values = [None, b"", chance.randbytes(5), chance.randbytes(1000)]
        changes = {bytes(chance.choices(b"abcde", k=2)): chance.choice(values) for _ in range(6)}
        put(store, changes)
        model = {row: value for row, value in (model | changes).items() if value is not None}
    chance.shuffle(moments)
    with ThreadPoolExecutor(1) as other_thread:
        for snapshot, then in moments:
            assert other_thread.submit(contents, snapshot).result() == then
            assert scan(snapshot, reverse=True) == sorted(then, reverse=True)
            snapshot.close()
            snapshot.close()
    assert contents(store) == model


def test_threads_lose_no_update_and_see_none_in_part(store):
    rows = [bytes([group]) for group in b"abcdef"]

    def add_one(view):
        values = view.get(rows, rows)
        return {row: {row: (value or b"") + b"+"} for row, value in zip(rows, values, strict=True)}

    def work(_):
        store.update(add_one)
        assert len(set(store.read(lambda view: [view.get([r], [r])[0] for r in rows]))) == 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(40)))
    assert get(store, *rows) == [b"+" * 40] * len(rows)


def test_a_group_named_with_no_rows_is_held_too(store):
    """Each thread signs off only if the other has not: a write skew would let both."""

    def sign_off(mine, other):
        def plan(view):
            return (
                {mine[-1:]: {mine: b""}, other[-1:]: {}}
                if view.get([other], None) == [None]
                else {}
            )

        store.update(plan)

    with ThreadPoolExecutor(2) as pool:
        for number in range(20):
            pair = [bytes([number, 1]), bytes([number, 2])]
            list(pool.map(sign_off, pair, pair[::-1]))
            assert get(store, *pair).count(None) == 1


@durable_only
def test_another_connection_sees_each_update_at_once(spec, store):
    with closing(open_store(spec)) as other:
        for number in range(20):
            row = bytes([number])
            put(store, {row: b"v"})
            assert get(other, row) == [b"v"]


@durable_only
def test_processes_lose_no_update_and_repeat_no_id(spec):
    datastore = bank.open_bank(spec)
    bank.open_accounts(datastore)
    commands = [[sys.executable, bank.__file__, spec, str(seed), "25"] for seed in range(3)]
    with ThreadPoolExecutor(3) as pool:
        receipts = b"".join(pool.map(subprocess.check_output, commands)).split()
    assert bank.audit(datastore, [*map(int, receipts)]) == len(receipts) == 75
    datastore.store.close()


@durable_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_has_its_own_connections_and_ids(spec):
    datastore, chance = bank.open_bank(spec), random.Random(0)
    bank.open_accounts(datastore)
    receipts = [bank.random_transfer(datastore, chance)]
    snapshot = datastore.store.snapshot()
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def child():
        while theirs.recv():
            theirs.send(bank.random_transfer(datastore, chance))

    def ask_child():
        ours.send(True)
        return ours.recv()

    process = context.Process(target=child, daemon=True)
    process.start()
    theirs.close()
    receipts += ask_child(), bank.random_transfer(datastore, chance)
    snapshot.close()
    datastore.store.close()  # must not take the file's log from under the child
    receipts += ask_child(), ask_child()
    process.kill()
    process.join()

    reopened = bank.open_bank(spec)
    assert bank.audit(reopened, receipts) == 5
    reopened.store.close()


@durable_only
def test_the_whole_conformance_suite_passes(spec, store, tmp_path):
    report = tmp_path / "report.json"
    command = [sys.executable, "-m", "entitygroups_conformance", "run"]
    subprocess.run([*command, "--store", spec, "--json", report], check=True)
    results = json.loads(report.read_text("utf-8"))["results"]
    assert {result["status"] for result in results} == {"pass"}
    supported = set(EDITIONS) - (set() if store.serial else {"firestore"})
    assert {result["edition"] for result in results} == supported
