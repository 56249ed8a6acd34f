"""Writers that are killed, fill the disk or race for a new file leave it whole."""

import random
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import bank
from entitygroups.core.errors import StoreError, UnavailableError
from entitygroups.stores.opening import open_store
from entitygroups.stores.sqlite import file


@pytest.fixture
def path(tmp_path):
    datastore = bank.open_bank(tmp_path / "bank.db")
    bank.open_accounts(datastore)
    datastore.store.close()
    return tmp_path / "bank.db"


def audit(path, acknowledged):
    datastore = bank.open_bank(path)
    with closing(datastore.store):
        return bank.audit(datastore, acknowledged)


@pytest.mark.parametrize(
    ("seed", "rounds"),
    [(0, 3), *(pytest.param(seed, 10, marks=pytest.mark.stress) for seed in range(1, 21))],
)
def test_killed_writers_tear_nothing_and_lose_nothing(path, seed, rounds):
    """Two writers a round, so that the first dies beside a live one and the second alone."""
    chance, acknowledged = random.Random(seed), []
    for _ in range(rounds):
        commands = [[sys.executable, bank.__file__, path, str(chance.random())] for _ in range(2)]
        writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]
        try:
            acknowledged += [int(writer.stdout.readline()) for writer in writers]
            for writer in writers:
                time.sleep(chance.uniform(0, 0.02))
                assert writer.poll() is None
                writer.kill()
        finally:
            for writer in writers:
                writer.kill()
                with writer:
                    acknowledged += map(int, writer.stdout.read().split())
        stored = audit(path, acknowledged)
    assert len(acknowledged) <= stored <= len(acknowledged) + 2 * rounds
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"{2 * rounds} kills, {len(acknowledged)} commits acknowledged, {stored} stored")


def test_every_commit_is_synced_to_the_disk(path):
    def plan(table):
        settings = ("journal_mode", "synchronous", "fullfsync")
        assert [table.execute(f"PRAGMA {name}").fetchone()[0] for name in settings] == ["wal", 2, 1]
        return {}

    with closing(open_store(path)) as store:
        store.update(plan)


def test_a_disk_that_fills_in_a_commit_loses_nothing(path):
    resource = pytest.importorskip("resource")
    writer = subprocess.run(
        [sys.executable, bank.__file__, path, "0", "1000"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)),
        capture_output=True,
        text=True,
    )
    assert "StoreError: the disk that holds" in writer.stderr
    assert writer.stderr.endswith("nothing was written\n")
    acknowledged = [*map(int, writer.stdout.split())]
    assert audit(path, acknowledged) == len(acknowledged) > 0


def test_a_store_goes_on_once_the_disk_has_room(path):
    def write_within(pages):
        def plan(table):
            table.execute(f"PRAGMA max_page_count = {pages}").fetchone()
            return {b"g": {b"a": b"1", b"b": bytes(100_000)}}

        store.update(plan)

    with closing(open_store(path)) as store:
        with pytest.raises(StoreError, match="is full; nothing was written"):
            write_within(10)
        assert store.read(lambda view: view.get([b"a", b"b"], None)) == [None, None]
        write_within(1000)
        assert store.read(lambda view: view.get([b"a"], None)) == [b"1"]


def test_a_lock_that_is_never_released_is_unavailable_but_readable(path, monkeypatch):
    monkeypatch.setattr(file, "LOCK_SECONDS", 0.01)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert audit(path, []) == 0
        with closing(open_store(path)) as store, pytest.raises(UnavailableError, match="locked"):
            store.update(lambda view: {})


def test_several_may_create_one_file_at_once(tmp_path):
    def join(path, number):
        with closing(open_store(path)) as store:
            store.update(lambda view: {b"g": {bytes([number]): b""}})

    with ThreadPoolExecutor(4) as pool:
        for path in (tmp_path / f"{number}.db" for number in range(8)):
            list(pool.map(join, [path] * 4, range(4)))
            with closing(open_store(path)) as store:
                assert store.read(lambda view: len([*view.scan(b"", b"\xff", False, None)])) == 4


def test_a_dropped_snapshot_lets_the_log_shrink(path, monkeypatch):
    monkeypatch.setattr(file, "LOG_BYTES", 50_000)
    log = path.with_name(path.name + "-wal")
    with closing(open_store(path)) as store:

        def write_often():
            for number in range(100):
                store.update(lambda view, number=number: {b"g": {b"a": bytes([number])}})

        snapshot = store.snapshot()
        write_often()
        assert snapshot.read(lambda view: view.get([b"a"], None)) == [None]
        assert log.stat().st_size > 400_000
        del snapshot
        write_often()
        write_often()
        assert log.stat().st_size < 50_000
