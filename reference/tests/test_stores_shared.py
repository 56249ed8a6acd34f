"""What core/storage.py asks of every store."""

# ruff: noqa: F811

import json
import multiprocessing
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import bank
from clusters import cluster, url  # noqa: F401
from entitygroups.core.datastore import Reader
from entitygroups.core.editions import EDITIONS
from entitygroups.core.values import Entity, Tagged, frozen
from entitygroups.query import Filter, Order, Query, run
from storing import (  # noqa: F401
    HOME,
    between_steps,
    contents,
    datastore,
    durable_only,
    get,
    opened,
    put,
    put_many,
    spec,
)

A, B = HOME.key("K", "a"), HOME.key("K", "b")
TWO_SORTS = Query(HOME, "K", orders=[Order("odd"), Order("n", descending=True)])


class StopError(Exception):
    pass


def numbered(numbers):
    return {HOME.key("K", n): {"odd": n % 2, "n": n} for n in numbers}


def in_two_sorts(source):
    return [entity.properties["n"] for entity in run(TWO_SORTS, source).entities]


def by_two_sorts(numbers):
    return sorted(numbers, key=lambda n: (n % 2, -n))


def test_an_entity_keeps_its_times(datastore):
    created = put(datastore, {A: {"n": 1}})
    updated = put(datastore, {A: {"n": 2}})
    assert datastore.get([A, B]) == [Entity(A, frozen({"n": 2}), created, updated), None]
    assert created < updated == datastore.storage.group_version(A) <= datastore.storage.now()


def test_keys_and_values_may_be_long(datastore):
    key = HOME.key("K", "k" * 1500).child("K", "\x00" * 1500)
    for size in (900_000, 5, 700, 900, 0, 5000):
        put(datastore, {key: {"text": Tagged("x" * size, 0, False)}})
        assert get(datastore, key) == [{"text": Tagged("x" * size, 0, False)}]
    put(datastore, {key: None})
    assert contents(datastore) == {}


@pytest.mark.parametrize("failure", [ValueError, KeyboardInterrupt])
def test_an_update_that_raises_leaves_the_store_usable(datastore, failure):
    put(datastore, {A: {}})
    with pytest.raises(failure), datastore.storage.update([A]) as update:
        assert get(update, A) == [{}]
        raise failure
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(put, datastore, {A: None, B: {}}).result()
    assert contents(datastore) == {B: {}}


def test_many_snapshots_each_keep_their_moment(datastore):
    chance, model, moments = random.Random(1), {}, []
    keys = [HOME.key(kind, name) for kind in "KL" for name in "abcde"]
    for _ in range(25):
        reader = Reader(datastore)
        assert contents(reader) == model
        moments.append((reader, model))
        values = [None, {}, {"n": chance.random()}]
        changes = {chance.choice(keys): chance.choice(values) for _ in range(4)}
        put(datastore, changes)
        model = {key: held for key, held in (model | changes).items() if held is not None}
    chance.shuffle(moments)
    with ThreadPoolExecutor(1) as other_thread:
        for reader, then in moments:
            assert other_thread.submit(contents, reader).result() == then
            assert get(reader, *keys) == [*map(then.get, keys)]
            reader.close()
            reader.close()
            put(datastore, {A: {"n": chance.random()}})


def test_threads_lose_no_update_and_see_none_in_part(datastore):
    keys = [HOME.key("K", number) for number in range(1, 7)]
    put(datastore, {key: {"n": 0} for key in keys})

    def work(_):
        with datastore.storage.update(keys) as update:
            update.write(
                {
                    key: Entity(key, frozen({"n": held["n"] + 1}), created, update.time)
                    for key, held, created, _ in update.get(keys)
                }
            )
        assert len({held["n"] for held in contents(datastore).values()}) == 1

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(40)))
    assert get(datastore, *keys) == [{"n": 40}] * len(keys)


def test_a_group_that_is_only_read_is_held_too(datastore):
    """Each thread signs off only if the other has not: a write skew would let both."""

    def sign_off(mine, other):
        with datastore.storage.update([mine, other]) as update:
            if update.get([other]) == [None]:
                update.write({mine: Entity(mine, frozen({}), update.time, update.time)})

    with ThreadPoolExecutor(2) as pool:
        for number in range(1, 21):
            pair = [HOME.key("K", number), HOME.key("L", number)]
            list(pool.map(sign_off, pair, pair[::-1]))
            assert datastore.get(pair).count(None) == 1


def test_other_threads_go_on_between_the_steps_of_a_query(datastore):
    put_many(datastore, numbered(range(1, 601)))
    added = []

    def write_one():
        added.append(1000 + len(added))
        other_thread.submit(put, datastore, numbered(added[-1:])).result(timeout=60)

    with ThreadPoolExecutor(1) as other_thread, Reader(datastore) as reader:
        reader.get([A])
        with between_steps(write_one):
            assert in_two_sorts(reader) == by_two_sorts(range(1, 601))
    assert len(added) > 5
    assert in_two_sorts(datastore) == by_two_sorts([*range(1, 601), *added])


def test_a_cancelled_call_stops_and_leaves_nothing_in_part(datastore):
    put_many(datastore, numbered(range(1, 601)))

    def stop():
        raise StopError

    for _ in range(2):  # each stops the index's build after one more step
        with between_steps(stop), pytest.raises(StopError):
            run(TWO_SORTS, datastore)
    with between_steps(stop), pytest.raises(StopError):
        put(datastore, numbered([700]))
    put(datastore, dict.fromkeys(numbered(range(1, 400))))
    assert in_two_sorts(datastore) == by_two_sorts(range(400, 601))


@durable_only
def test_another_connection_sees_each_update_at_once(spec, datastore):
    with opened(spec) as other:
        for number in range(20):
            put(datastore, {A: {"n": number}})
            assert get(other, A) == [{"n": number}]


@durable_only
def test_a_writer_that_has_not_heard_of_an_index_leaves_it_right(spec, datastore, monkeypatch):
    monkeypatch.setattr("entitygroups.stores.mongodb.documents.SHARED_SECONDS", 3600)
    with opened(spec) as other:
        put(other, numbered(range(1, 101)))
        assert in_two_sorts(datastore) == by_two_sorts(range(1, 101))
        put(other, numbered([200]))
        with Reader(datastore) as reader:
            reader.get([A])
            assert in_two_sorts(reader) == by_two_sorts([*range(1, 101), 200])
        put(other, dict.fromkeys(numbered(range(1, 11))))
        assert in_two_sorts(datastore) == by_two_sorts([*range(11, 101), 200])
        assert run(TWO_SORTS._replace(filters=[Filter("odd", ">", 0)], limit=1), other).more


@durable_only
def test_processes_lose_no_update_and_repeat_no_id(spec):
    datastore = bank.open_bank(spec)
    bank.open_accounts(datastore)
    commands = [[sys.executable, bank.__file__, spec, str(seed), "25"] for seed in range(3)]
    with ThreadPoolExecutor(3) as pool:
        receipts = b"".join(pool.map(subprocess.check_output, commands)).split()
    assert bank.audit(datastore, [*map(int, receipts)]) == len(receipts) == 75
    datastore.storage.close()


@durable_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_has_its_own_connections_and_ids(spec):
    datastore, chance = bank.open_bank(spec), random.Random(0)
    bank.open_accounts(datastore)
    receipts = [bank.random_transfer(datastore, chance)]
    snapshot = datastore.storage.snapshot()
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
    datastore.storage.close()
    receipts += ask_child(), ask_child()
    process.kill()
    process.join()

    reopened = bank.open_bank(spec)
    assert bank.audit(reopened, receipts) == 5
    reopened.storage.close()


@durable_only
def test_the_whole_conformance_suite_passes(spec, datastore, tmp_path):
    report = tmp_path / "report.json"
    command = [sys.executable, "-m", "entitygroups_conformance", "run"]
    subprocess.run([*command, "--store", spec, "--json", report], check=True)
    results = json.loads(report.read_text("utf-8"))["results"]
    assert {result["status"] for result in results} - {"disputed", "skipped"} == {"pass"}
    serial = datastore.storage.serial
    supported = {name for name, edition in EDITIONS.items() if serial or edition.conflicts_by_group}
    assert {result["edition"] for result in results} == supported
