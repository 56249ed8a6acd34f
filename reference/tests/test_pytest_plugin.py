"""The ``datastore`` fixture, its marker and its conflicts."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from entitygroups import db


class Score(db.Expando):
    pass


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "-q", "--strict-markers", "-p", "no:cacheprovider"]
    done = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr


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
    assert "8 passed" in run_pytest(tmp_path)


@pytest.mark.parametrize("home", ["conftest", "own_plugin"])
def test_a_project_with_its_own_marker_and_fixture_is_untouched(tmp_path, home):
    (tmp_path / "pytest.ini").write_text("[pytest]\nmarkers = datastore(name): a back end\n")
    (tmp_path / f"{home}.py").write_text("""
import pytest

@pytest.fixture(scope="session", name="datastore")
def own_datastore():
    return "own"
""")
    (tmp_path / "test_own.py").write_text("""
import sys, pytest

@pytest.mark.datastore("postgres")
def test_a_name(request):
    assert "datastore" not in request.fixturenames

@pytest.mark.datastore
@pytest.mark.datastore(["a", "b"], edition="enterprise", version=16)
def test_other_arguments():
    assert "entitygroups.db" not in sys.modules

@pytest.fixture(scope="module")
def connection(datastore):
    return datastore

@pytest.mark.datastore("postgres")
def test_the_fixture(connection, datastore):
    assert connection == datastore == "own"

@pytest.mark.datastore("postgres")
def test_ours_has_another_name(entitygroups_datastore):
    assert entitygroups_datastore.conflicts_left == 0
""")
    assert "4 passed" in run_pytest(tmp_path, *(["-p", home] if home != "conftest" else []))


def test_a_misspelt_edition_is_reported(tmp_path):
    (tmp_path / "test_typo.py").write_text("""
import pytest
from entitygroups import db

@pytest.mark.datastore(edition="firestor")
def test_nothing():
    pass
""")
    assert "there is no edition 'firestor'" in run_pytest(tmp_path)


@pytest.mark.datastore_server
def test_the_servers_marker_works_without_the_fixture(datastore_servers):
    assert os.environ["DATASTORE_EMULATOR_HOST"] == datastore_servers().host_port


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


def test_a_client_may_outlive_a_test(tmp_path):
    example = Path(__file__).with_name("server_pytest_example.py")
    (tmp_path / "test_example.py").write_text(example.read_text())
    assert "2 passed" in run_pytest(tmp_path)


@pytest.mark.datastore_server(consistency=1, require_indexes=True, index_file="none.yaml")
def test_the_servers_marker_takes_options_and_its_fixture_holds_lag(datastore_server):
    client = pytest.importorskip("google.cloud.datastore").Client()
    datastore_server.hold_lag()
    client.put(client.entity(client.key("Score", "a")))
    assert list(client.query(kind="Score").fetch()) == []
    datastore_server.release_lag()
    assert len(list(client.query(kind="Score").fetch())) == 1
    with pytest.raises(Exception, match="no matching index"):
        list(client.query(kind="Score", order=["a", "b"]).fetch())


@pytest.mark.parametrize(
    ("marker", "message"),
    [
        ("datastore_server(consistancy=0.5)", "unrecognized arguments: --consistancy"),
        ("datastore_server('firestor')", "invalid choice: 'firestor'"),
        ("datastore(consistancy=0.5)", "unexpected keyword argument 'consistancy'"),
    ],
)
def test_a_misspelt_marker_is_not_ignored(tmp_path, marker, message):
    test = f"import pytest\n@pytest.mark.{marker}\ndef test_nothing(): pass\n"
    (tmp_path / "test_typo.py").write_text(test)
    assert message in run_pytest(tmp_path)
