"""The file is the data: people copy, rename, restore and delete it, and kill what has it open."""

import itertools
import multiprocessing
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from entitygroups.core.datastore import Reader
from entitygroups.core.errors import StoreError, TransactionFailedError
from entitygroups.core.values import Tagged
from entitygroups.query import Order, Query
from storing import HOME, contents, get, interrupted_at, opened, put
from test_stores_sqlite_files import SAMPLES, check_sample

PAGE = 4096
KEY = HOME.key("K", "one")
WRITER = """
import sys
from storing import HOME, open_datastore, put
datastore = open_datastore(sys.argv[1], "datastore")
for line in sys.stdin:
    print(put(datastore, {HOME.key("K", int(line)): {"n": 0}}), flush=True)
"""
# The limit on a file's size kills the process at its first write beyond it.
DIES_IN_COMMIT = """
import resource, signal, sys
from storing import HOME, open_datastore, put
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
datastore = open_datastore(sys.argv[1], "datastore")
put(datastore, {HOME.key("Z", number): {"text": "z" * 500} for number in range(1, 400)})
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs the signals and files of POSIX")


def numbered(count, value=0):
    return {HOME.key("K", number): {"n": value} for number in range(1, count + 1)}


def read(path):
    with opened(path) as datastore:
        found = contents(datastore)
        assert contents(datastore, Query(HOME, "K", orders=[Order("n")])) == found
        return found


def write(path, entities):
    with opened(path) as datastore:
        put(datastore, entities)


def python(code, *arguments, **options):
    folders = os.pathsep.join([os.path.dirname(__file__), os.environ.get("PYTHONPATH", "")])
    command = [sys.executable, "-B", "-c", code, *map(str, arguments)]
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": folders}, **options)


def die_in_a_commit(path, allowance=PAGE):
    with python(DIES_IN_COMMIT, path, path.stat().st_size + allowance) as process:
        assert process.wait() == -signal.SIGXFSZ
    assert path.with_name(path.name + "-journal").exists()


def back_up(path, backup):
    """What the command of the how-to does."""
    with closing(sqlite3.connect(path, timeout=30)) as connection:
        connection.execute("VACUUM INTO ?", [str(backup)])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data.db"


@posix_only
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGHUP"])
def test_a_copy_after_a_kill_has_every_commit_and_a_backup_restores(path, ending):
    def commit(numbers):
        for number in numbers:
            print(number, file=writer.stdin, flush=True)
            assert writer.stdout.readline()

    with python(WRITER, path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        commit(range(1, 21))
        back_up(path, path.with_name("backup.db"))
        commit(range(21, 51))
        writer.send_signal(getattr(signal, ending))
        writer.wait()
    assert read(shutil.copyfile(path, path.with_name("copy.db"))) == numbered(50)
    shutil.copyfile(path.with_name("backup.db"), path)
    assert read(path) == numbered(20)


@posix_only
def test_a_kill_inside_a_commit_is_undone_and_its_copy_is_refused(path):
    write(path, numbered(400))
    die_in_a_commit(path)
    with pytest.raises(StoreError, match="damaged"):
        read(shutil.copyfile(path, path.with_name("copy.db")))
    assert read(path) == numbered(400)


@posix_only
@pytest.mark.parametrize("copy", [back_up, shutil.copyfile])
def test_the_journal_of_a_crash_is_not_applied_to_a_backup(path, copy):
    write(path, numbered(400))
    backup = path.with_name("backup.db")
    copy(path, backup)
    write(path, numbered(400, value=1))
    die_in_a_commit(path)
    shutil.copyfile(backup, path)
    with pytest.raises(StoreError, match=r"restored a backup, delete 'data\.db-journal'"):
        read(path)
    path.with_name("data.db-journal").unlink()
    assert read(path) == numbered(400)


@posix_only
def test_a_file_deleted_after_a_crash_starts_empty(path):
    write(path, numbered(400))
    die_in_a_commit(path)
    path.unlink()
    assert read(path) == {}


def test_the_log_of_format_1_is_not_applied_to_a_later_file(path):
    write(path, numbered(5))
    shutil.copyfile(SAMPLES / "format-1-crashed.db-wal", path.with_name("data.db-wal"))
    with pytest.raises(StoreError, match=r"delete 'data\.db-wal'"):
        read(path)


@posix_only
def test_a_kill_inside_the_upgrade_leaves_format_1_whole(path):
    shutil.copyfile(SAMPLES / "format-1.db", path)
    die_in_a_commit(path, allowance=PAGE // 2)
    assert b"CREATE TABLE seal" in path.read_bytes()
    check_sample(path)


def test_a_copy_with_only_some_pages_of_a_commit_is_refused(path):
    """The entities keep their sizes, so each mixture is sound in SQLite's own eyes."""
    versions = []
    for letter in "ab":
        write(path, {key: {"text": Tagged(letter * 300, 0, False)} for key in numbered(60)})
        versions.append(path.read_bytes())
    old, new = versions
    mixtures = {new[:at] + old[at:] for at in range(2 * PAGE, len(old), PAGE)}
    refused = 0
    for mixture in mixtures:
        path.write_bytes(mixture)
        try:
            with opened(path) as datastore:
                assert len({held["text"] for held in contents(datastore).values()}) == 1
        except StoreError:
            refused += 1
    assert refused > 3


@posix_only
@pytest.mark.parametrize("mishap", ["rename", "remove", "replace"])
def test_a_file_that_goes_while_it_is_open_takes_no_more_writes(path, mishap):
    moved = path.with_name("moved.db")
    with opened(path) as datastore:
        put(datastore, numbered(3))
        if mishap == "remove":
            path.unlink()
        else:
            path.rename(moved)
        if mishap == "replace":
            write(path, numbered(1))
        with pytest.raises(StoreError, match="renamed, replaced or removed"):
            put(datastore, {KEY: {}})
        with pytest.raises(StoreError, match="renamed, replaced or removed"):
            get(datastore, KEY)
    assert mishap == "remove" or read(moved) == numbered(3)
    assert read(path) == numbered(mishap == "replace")


def test_a_file_that_is_overwritten_while_it_is_open_shows_its_new_data(path):
    """Both have had as many commits, so SQLite alone would go on with its cache."""
    other = path.with_name("other.db")
    write(other, {KEY: {"n": 2}})
    with opened(path) as datastore:
        put(datastore, {KEY: {"n": 1}})
        changed = path.stat().st_ctime_ns
        while path.stat().st_ctime_ns == changed:
            shutil.copyfile(other, path)
        assert get(datastore, KEY) == [{"n": 2}]


def test_a_backup_may_be_copied_over_an_open_file(path):
    write(path, numbered(2))
    back_up(path, path.with_name("backup.db"))
    write(path, numbered(5, value=1))
    with opened(path) as datastore:
        with Reader(datastore) as reader:
            shutil.copyfile(path.with_name("backup.db"), path)
            with pytest.raises(TransactionFailedError):
                contents(reader)
        assert contents(datastore) == numbered(2)
        put(datastore, numbered(3))
    assert read(path) == numbered(3)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_late_child_does_not_undo_its_parent_s_commit(path):
    context = multiprocessing.get_context("fork")
    go = context.Event()

    def run_late():
        go.wait()
        put(datastore, numbered(1, value=1))
        datastore.storage.close()

    with opened(path) as datastore:
        put(datastore, numbered(1))
        child = context.Process(target=run_late, daemon=True)
        child.start()
    with opened(path) as reopened:
        put(reopened, {KEY: {"n": 2}})
        go.set()
        child.join(60)
    assert read(path) == numbered(1, value=1) | {KEY: {"n": 2}}


def test_an_interrupt_anywhere_in_a_commit_leaves_all_of_it_or_none(path):
    with opened(path) as datastore, ThreadPoolExecutor(1) as other_thread:
        put(datastore, numbered(2, value=-1))
        for step in itertools.count(step=5):
            before = contents(datastore)
            if not interrupted_at(step, put, datastore, numbered(2, value=step)):
                break
            assert other_thread.submit(read, path).result(60) in (before, numbered(2, value=step))
    assert step > 100
