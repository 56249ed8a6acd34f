"""The file format, and files that cannot be used.

The samples of format 1 are what version 0.2.0 writes, and those of format 2 what 0.3.0 writes.
None is ever rewritten.
Run this file as a script to write the sample of a new format.
"""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path
from unittest import mock

import pytest

from entitygroups.contents.values import USER_MEANING
from entitygroups.core.errors import StoreError
from entitygroups.core.ids import take_range
from entitygroups.core.keys import partition_of
from entitygroups.core.values import Embedded, Point, Tagged, frozen
from entitygroups.query import Filter, Order, Query, run
from entitygroups.stores.opening import open_datastore, open_storage
from entitygroups.stores.rows.layout import FORMAT_VERSION
from entitygroups.stores.rows.reading import RowView
from entitygroups.stores.search.indexes import Index
from entitygroups.stores.search.snapshots import Span
from storing import opened, put

SAMPLES = Path(__file__).parent / "samples"
CURRENT = SAMPLES / f"format-{FORMAT_VERSION}.db"
APP = partition_of("sample")
ROOT = APP.key("Story", "tale")
INDEXED = {
    "null": None,
    "boolean": True,
    "integer": -(2**63),
    "float": 1.0,
    "infinite": float("-inf"),
    "not-a-number": float("nan"),
    "text": "olá 故事 \x00 \U0001f600",
    "bytes": b"\x00\xff",
    "time": datetime(2009, 8, 7, 6, 5, 4, 321),
    "key": partition_of("other", "space", "base").key("Story", 7).child("Comment", "first"),
    "point": Point(-23.5, -46.625),
    "link": Tagged("a link", 6),
    "user": Tagged(
        Embedded(None, frozen({"email": "a@example.com", "auth_domain": "x"})), USER_MEANING
    ),
}
ENTITIES = {
    ROOT: INDEXED,
    ROOT.child("Comment", 2**63 - 1): {
        "list": (1, "two", b"3", None),
        "empty": (),
        "entity": Embedded(APP.key("Part"), frozen({"inner": Embedded(None, frozen({"n": 1}))})),
        "long": Tagged("long text " * 600, 15, indexed=False),
    },
    partition_of("sample", "tenant").key("Story", "1st"): {},
    **{APP.key("Number", number): {"n": number % 7} for number in range(1, 81)},
}
COMPOSITE = Index(APP, "Number", (Order("n", descending=True),), firsts=(0,))
ISSUED_ID = 5629499534213120


def write_sample(path):
    """With a clock that stands still and no chance, the rows are the same each time."""
    with (
        mock.patch("time.time_ns", lambda: 1_800_000_000 * 10**9),
        mock.patch("os.urandom", bytes),
        opened(path, history_seconds=3600) as datastore,
    ):
        put(datastore, {ROOT: {"replaced": True}})
        put(datastore, ENTITIES)
        datastore.storage.build(COMPOSITE, None)
        assert datastore.allocate([APP.key("Story")])[0].identifier == ISSUED_ID
        datastore.reserve([APP.key("Story", 99)])
        take_range(datastore.storage, 10)


def check_sample(path):
    datastore = open_datastore(path, "datastore", "sample")
    with closing(datastore.storage):
        found = [entity and dict(entity.properties) for entity in datastore.get(list(ENTITIES))]
        assert repr(found) == repr(list(ENTITIES.values()))  # tells True from 1, and equals NaN
        for name, value in INDEXED.items():
            page = run(Query(APP, "Story", filters=[Filter(name, "=", value)]), datastore)
            assert [entity.key for entity in page.entities] == [ROOT]
        floats = Query(APP, "Story", filters=[Filter("not-a-number", ">", 0.0)])
        assert len(run(floats, datastore).entities) == 1
        for orders in ([], [Order("n")], [Order("n", descending=True)]):
            page = run(Query(APP, "Number", orders=orders, keys_only=True), datastore)
            assert sorted(entity.key.identifier for entity in page.entities) == [*range(1, 81)]


def check_sample_goes_on(spec):
    """Its counters go on from where they were, and its indexes follow new writes."""
    first, second, new = (APP.key("Number", number) for number in (1, 2, 81))
    with opened(spec) as datastore:
        assert datastore.allocate([APP.key("Story")])[0].identifier != ISSUED_ID
        assert take_range(datastore.storage, 1) == 11
        put(datastore, {first: {"n": 8}, second: None, new: {"n": 7}})
        for descending in (False, True):
            page = run(Query(APP, "Number", orders=[Order("n", descending)]), datastore)
            keys = [entity.key for entity in page.entities]
            assert len(set(keys)) == len(keys) == 80
            assert (keys if descending else keys[::-1])[:2] == [first, new]
        with datastore.storage.reading() as rows:
            assert len(RowView(rows).entries(COMPOSITE, Span(b"", b"\xff"), 100)) == 80
    open_storage(spec).close()  # which checks a file's seal


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copyfile(CURRENT, tmp_path / "data.db"))


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def check_refused(path, message, unchanged=True):
    before = {entry: entry.read_bytes() for entry in path.parent.iterdir()}
    with pytest.raises(StoreError, match=message) as caught:
        check_sample(path)
    assert path.name in str(caught.value)
    after = {entry: entry.read_bytes() for entry in path.parent.iterdir()}
    assert after == before or not unchanged


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_the_sample_of_each_format_opens(version, tmp_path):
    path = shutil.copyfile(SAMPLES / f"format-{version}.db", tmp_path / "data.db")
    check_sample(path)
    check_sample_goes_on(path)


def test_the_log_that_a_crash_left_in_format_1_is_kept(tmp_path):
    for suffix in ("", "-wal"):
        shutil.copyfile(SAMPLES / f"format-1-crashed.db{suffix}", tmp_path / f"data.db{suffix}")
    check_sample(tmp_path / "data.db")
    assert [path.name for path in tmp_path.iterdir()] == ["data.db"]


def test_format_1_is_not_upgraded_under_another_program(tmp_path, monkeypatch):
    monkeypatch.setattr("entitygroups.stores.sqlite.file.UPGRADE_WAIT_SECONDS", 0)
    path = shutil.copyfile(SAMPLES / "format-1.db", tmp_path / "data.db")
    with closing(sqlite3.connect(path)) as older:
        older.execute("SELECT count(*) FROM rows").fetchall()
        with pytest.raises(StoreError, match="open in another program"):
            open_storage(path)
    check_sample(path)
    with closing(sqlite3.connect(path)) as older:  # as version 0.2 would, if it were still running
        assert older.execute("PRAGMA user_version").fetchall() == [(2,)]
        with pytest.raises(sqlite3.OperationalError, match="no such table"):
            older.execute("DELETE FROM rows")


def test_several_may_upgrade_one_file_at_once(tmp_path):
    path = shutil.copyfile(SAMPLES / "format-1.db", tmp_path / "data.db")
    command = [
        sys.executable,
        "-c",
        "import sys, entitygroups.stores.opening as o; o.open_storage(sys.argv[1])",
        path,
    ]
    assert [process.wait() for process in [subprocess.Popen(command) for _ in range(3)]] == [0] * 3
    check_sample(path)


def test_a_file_with_two_names_is_refused(path):
    path.with_name("other.db").hardlink_to(path)
    check_refused(path, "hard links")


def test_a_change_in_what_is_written_needs_a_new_format_version(path, tmp_path):
    def dump(path):
        with closing(sqlite3.connect(path)) as connection:
            return list(connection.iterdump())

    write_sample(tmp_path / "new.db")
    assert dump(tmp_path / "new.db") == dump(path)


def test_an_empty_file_becomes_a_store(tmp_path):
    (tmp_path / "empty").touch()
    write_sample(tmp_path / "empty")
    check_sample(tmp_path / "empty")


@pytest.mark.parametrize("content", [b"\n", b"notes", b"name,price\n" * 1000, bytes(4096)], ids=len)
def test_a_file_of_another_type_is_refused(path, content):
    path.write_bytes(content)
    check_refused(path, "not an entitygroups store")


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE rows (row, value, checksum); PRAGMA user_version = 1",
        "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)",
        "PRAGMA application_id = 5",
    ],
)
def test_another_program_s_database_is_refused(path, script):
    path.unlink()
    change(path, script)
    check_refused(path, "not an entitygroups store")


def test_a_newer_format_is_refused(path):
    change(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    check_refused(path, "from a newer version")


def test_a_read_only_file_is_refused(path):
    path.chmod(0o444)
    check_refused(path, "read-only")


def test_a_folder_or_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(StoreError, match="is a folder"):
        open_storage(tmp_path)
    with pytest.raises(StoreError, match="folder does not exist"):
        open_storage(tmp_path / "missing" / "data.db")


@pytest.mark.parametrize("kept", [slice(600), slice(4096), slice(-4096), slice(-100)], ids=str)
def test_a_truncated_file_is_refused(path, kept):
    path.write_bytes(path.read_bytes()[kept])
    check_refused(path, "damaged")


@pytest.mark.parametrize(
    "script",
    [
        "DROP TABLE long",
        "DELETE FROM long",
        "UPDATE long SET value = substr(value, 2)",
        "UPDATE short SET value = x'' WHERE value IS NULL",
        "UPDATE short SET value = 'text'",
        "UPDATE short SET value = CAST(x'ff' AS TEXT)",
        "UPDATE short SET value = 7",
        "DELETE FROM short WHERE row = (SELECT max(row) FROM short)",
    ],
)
def test_edited_tables_are_refused(path, script):
    change(path, script)
    check_refused(path, "damaged")


@pytest.mark.parametrize("original", ["olá".encode(), b"long text", b"tale", b"Number"])
def test_a_changed_byte_in_a_value_or_a_key_is_noticed(path, original):
    path.write_bytes(path.read_bytes().replace(original, b"X" + original[1:]))
    check_refused(path, "damaged", unchanged=False)  # a sound query may have come first


def test_a_single_get_notices_a_changed_byte(path):
    path.write_bytes(path.read_bytes().replace("olá".encode(), b"four"))
    with opened(path) as datastore, pytest.raises(StoreError, match="damaged"):
        datastore.get([ROOT])


@pytest.mark.parametrize("count", [150, pytest.param(5000, marks=pytest.mark.stress)])
def test_a_flipped_bit_gives_an_error_or_the_right_answers(path, count):
    chance, sample, refused = random.Random(0), path.read_bytes(), 0
    for _ in range(count):
        damaged = bytearray(sample)
        damaged[chance.randrange(len(sample))] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        try:
            check_sample(path)
        except StoreError:
            refused += 1
    assert refused > count / 10


if __name__ == "__main__":
    if CURRENT.exists():
        raise SystemExit(f"{CURRENT} exists, and must stay as it is")
    write_sample(CURRENT)
