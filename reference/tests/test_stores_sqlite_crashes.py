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
from entitygroups.core.values import Tagged
from entitygroups.stores.opening import open_storage
from storing import HOME, between_steps, get, opened, put

KEY = HOME.key("K", 1)
JOIN = """
import sys
from entitygroups.stores.opening import open_storage
open_storage(sys.argv[1]).advance_counter(by=1)
"""


@pytest.fixture
def path(tmp_path):
    datastore = bank.open_bank(tmp_path / "bank.db")
    bank.open_accounts(datastore)
    datastore.storage.close()
    return tmp_path / "bank.db"


def audit(path, acknowledged):
    datastore = bank.open_bank(path)
    with closing(datastore.storage):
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
    with closing(open_storage(path)) as storage, storage.writing([]) as table:
        settings = ("journal_mode", "synchronous", "fullfsync")
        assert [table.execute(f"PRAGMA {name}").fetchone()[0] for name in settings] == [
            "delete",
            3,
            1,
        ]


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
        with datastore.storage.reading() as table:
            table.execute(f"PRAGMA max_page_count = {pages}").fetchall()
        put(datastore, {KEY: {}, KEY.child("K", 1): {"data": Tagged(bytes(100_000), 0, False)}})

    with opened(path) as datastore:
        with pytest.raises(StoreError, match="is full; nothing was written"):
            write_within(10)
        assert get(datastore, KEY) == [None]
        write_within(1000)
        assert get(datastore, KEY) == [{}]


def test_a_lock_that_is_never_released_is_unavailable_but_readable(path, monkeypatch):
    monkeypatch.setattr("entitygroups.stores.sqlite.connection.LOCK_SECONDS", 0.01)
    monkeypatch.setattr("entitygroups.stores.sqlite.storage.LEASE_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert audit(path, []) == 0
        with opened(path) as datastore, pytest.raises(UnavailableError, match="locked"):
            put(datastore, {KEY: {}})


def test_a_writer_that_waits_for_another_process_holds_up_no_reader(path):
    def read_and_release():
        assert other_thread.submit(get, datastore, KEY).result(timeout=60) == [None]
        other.rollback()

    with closing(sqlite3.connect(path)) as other, opened(path) as datastore:
        other.execute("BEGIN IMMEDIATE")
        with (
            ThreadPoolExecutor(1) as other_thread,
            between_steps(lambda: other.in_transaction and read_and_release()),
        ):
            put(datastore, {KEY: {}})
        assert get(datastore, KEY) == [{}]


def test_a_get_waits_for_the_commit_of_another_process(path):
    with closing(sqlite3.connect(path)) as other, opened(path) as datastore:
        put(datastore, {KEY: {"n": 1}})
        other.execute("BEGIN EXCLUSIVE")
        with between_steps(other.rollback):
            assert get(datastore, KEY) == [{"n": 1}]
        assert not other.in_transaction


def test_several_may_create_one_file_at_once(tmp_path):
    for path in (tmp_path / f"{number}.db" for number in range(2)):
        command = [sys.executable, "-c", JOIN, path]
        assert [one.wait() for one in [subprocess.Popen(command) for _ in range(3)]] == [0] * 3
        with opened(path) as datastore:
            assert datastore.storage.advance_counter() == 3
