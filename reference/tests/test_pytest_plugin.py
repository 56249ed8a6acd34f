"""The ``datastore`` fixture, its marker and its conflicts."""

import subprocess
import sys
from pathlib import Path

import pytest

from entitygroups import db


class Score(db.Expando):
    pass


def test_a_users_project_gets_the_plugin(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\ndatastore_edition = gae-2008\n")
    example = Path(__file__).with_name("db_pytest_example.py")
    (tmp_path / "test_example.py").write_text(example.read_text())
    (tmp_path / "test_more.py").write_text("""
import unittest, pytest
from entitygroups import db

class Thing(db.Model):
    pass

@pytest.mark.parametrize("turn", range(2))
def test_starts_empty(datastore, turn):
    assert (datastore.edition.name, Thing.all().count()) == ("gae-2008", 0)
    Thing().put()
    db.namespace_manager.set_namespace("left-behind")

def test_nothing_leaked():
    assert Thing.all().count() == 0

@pytest.mark.datastore("firestore", app="mine")
class TestMarked(unittest.TestCase):
    @pytest.mark.datastore(edition="datastore")
    def test_the_nearest_marker_wins(self):
        assert Thing(key_name="1").put().app() == "mine"
        assert db.connection.current.edition.name == "datastore"

def test_the_servers_fixture_is_there(datastore_servers):
    assert callable(datastore_servers)
""")
    command = [sys.executable, "-m", "pytest", "-q", "--strict-markers", "-p", "no:cacheprovider"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "7 passed" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    "edition",
    [pytest.param(name, marks=pytest.mark.datastore(name)) for name in ("gae-2008", "firestore")],
)
def test_conflicts_run_out_and_write_nothing(datastore, edition):
    root, tries = Score(key_name="root"), []

    def add():
        tries.append(Score(parent=root).put())

    datastore.conflict(root, times=5)
    with pytest.raises(db.TransactionFailedError):
        db.run_in_transaction(add)
    assert (len(tries), datastore.conflicts_left, Score.all().count()) == (4, 1, 0)
    db.run_in_transaction(add)
    assert (len(tries), datastore.conflicts_left, Score.all().count()) == (6, 0, 1)
    assert datastore.edition.name == edition


@pytest.mark.datastore("datastore")
def test_only_a_writing_transaction_that_uses_the_group_conflicts(datastore):
    key = Score(key_name="root").key()
    datastore.conflict(db.Key.from_path("Score", "child", parent=key))
    Score(key=key).put()
    db.run_in_transaction(db.get, key)
    db.run_in_transaction(Score().put)
    assert datastore.conflicts_left == 1
    transaction = db.Transaction(xg=True)
    transaction.run(Score.all().ancestor(key).get)
    transaction.put(Score())
    with pytest.raises(db.TransactionFailedError):
        transaction.commit()
