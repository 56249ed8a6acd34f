"""What is ours alone: connecting, editions and typing."""

import gc
import subprocess
import sys
import weakref
from datetime import UTC, datetime, timedelta, timezone

import pytest

from entitygroups import db
from entitygroups.core.keys import partition_of
from entitygroups.core.mutations import Mutation
from entitygroups.core.values import frozen


class Note(db.Expando):
    pass


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_works_without_set_up_and_imports_little():
    heavy = {"asyncio", "dataclasses", "google", "inspect", "lark", "logging", "sqlite3"}
    code = f"""
import sys, threading
import sortedcontainers  # on Python 3.14, its use of traceback brings in inspect
before = set(sys.modules)
from entitygroups import db
class Story(db.Model):
    title = db.StringProperty()
key = db.run_in_transaction(Story(key_name="xzy123").put)
print(key, Story.all().count(), threading.active_count(), (set(sys.modules) - before) & {heavy})
"""
    assert python(code) == "agdleGFtcGxlchELEgVTdG9yeSIGeHp5MTIzDA 1 1 set()\n"


def test_connect_restores_the_previous_datastore(datastore, tmp_path):
    key = Note(key_name="a", where="memory").put()
    with db.connect(tmp_path / "file") as connection:
        assert (db.get(key), connection.edition.name) == (None, "gae-2009")
        Note(key_name="a", where="file").put()
        with pytest.raises(db.BadArgumentError, match="no edition"):
            db.connect(edition="nonsense")
    assert db.get(key).where == "memory"
    with db.connect(tmp_path / "file"):
        assert db.get(key).where == "file"


def test_connecting_again_and_again_frees_the_earlier_stores(datastore):
    first = weakref.ref(db.connect())
    db.connect(), db.connect()
    gc.collect()
    assert first() is None


@pytest.mark.parametrize(
    ("edition", "action", "clause"),
    [
        ("gae-2009", lambda: Note(key_name="1a").put(), "name.leading-digit"),
        ("gae-2009", lambda: Note.all(namespace="n").get(), "namespace.separate"),
        ("gae-2008", lambda: Note.all().order("__key__").get(), "query.no-key-filter"),
        ("gae-2009", lambda: db.transactional(xg=True)(db.put)([Note(), Note()]), "tx.one-group"),
    ],
)
def test_an_error_that_depends_on_the_edition_names_it(edition, action, clause):
    with db.connect(edition=edition), pytest.raises(db.Error, match=edition) as caught:
        action()
    assert caught.value.clause == clause
    with db.connect(edition="datastore"):
        action()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"concurrency_mode": "locking"}, "optimistic or pessimistic"),
        ({"auto_id_policy": "random"}, "scattered or sequential"),
        ({"consistency": 1.5}, "from 0 to 1"),
        ({"consistency": "0.5"}, "from 0 to 1"),
        ({"consistency": 0.5, "edition": "firestore"}, "never lag"),
        ({"index_file": "missing/index.yaml"}, "does not exist"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(db.BadArgumentError, match=cause):
        db.connect(**options)


def test_an_edition_is_not_taken_for_a_file_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(db.BadArgumentError, match="edition='datastore'"):
        db.connect("datastore")
    assert not list(tmp_path.iterdir())


def test_a_property_that_no_model_declares_fails_when_it_is_used():
    class Stamped:
        votes = db.IntegerProperty()

    class Story(Stamped, db.Model):
        pass

    story = Story(votes=1)
    with pytest.raises(db.ConfigurationError, match="never be stored"):
        _ = story.votes
    with pytest.raises(db.ConfigurationError, match="never be stored"):
        story.votes = 2


def test_a_key_in_bytes_is_refused_as_bytes():
    with pytest.raises(db.BadArgumentError, match="not bytes"):
        db.get(str(db.Key.from_path("Note", 1)).encode())


def test_mypy_sees_the_types_of_properties(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "typed.py").write_text("""
import datetime
from typing import assert_type
from entitygroups import db

class Story(db.Model):
    title = db.StringProperty()
    day = db.DateProperty(auto_now=True)
    votes = db.ListProperty(int)

class Comment(db.Expando):
    story = db.ReferenceProperty(Story)

@db.transactional(xg=True)
def count(name: str) -> int:
    return len(name)

story = Story(title="a")
assert_type(story.title, str)
assert_type(story.day, datetime.date)
assert_type(story.votes, list[int])
assert_type(Story.title, db.StringProperty)
assert_type(Comment().story, Story)
assert_type(Story.all().filter("a =", 1).fetch(1), list[Story])
assert_type(Story.all(keys_only=True).get(), db.Key | None)
assert_type(Story.gql("")[0], Story)
assert_type(Story.get_by_id(1), Story | None)
assert_type(db.put([story]), list[db.Key])
assert_type(count("a"), int)
Comment().anything = db.GqlQuery("SELECT *").get()
story.title = 1  # type: ignore[assignment]
story.titel  # type: ignore[attr-defined]
db.Modle  # type: ignore[attr-defined]
""")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "typed.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("moment", "hours"), [(datetime.max, -1), (datetime.min, 1)])
def test_a_moment_that_utc_cannot_hold_is_a_bad_value(datastore, moment, hours):
    beyond = moment.replace(tzinfo=timezone(timedelta(hours=hours)))
    for action in (Note(at=beyond).put, Note.all().filter("at =", beyond).get):
        with pytest.raises(db.BadValueError, match="years 1 to 9999"):
            action()
    assert db.get(Note(at=moment.replace(tzinfo=UTC)).put()).at == moment


@pytest.mark.parametrize(
    ("app", "database", "cause"), [("other", "", "app='other'"), ("example", "named", "named")]
)
def test_a_file_whose_data_is_out_of_reach_is_refused(tmp_path, app, database, cause):
    with db.connect(tmp_path / "file", edition="datastore", app=app) as connection:
        key = partition_of(app, database=database).key("Note", "a")
        connection.datastore.write([Mutation(key, frozen({}))])
    with pytest.raises(db.Error, match=cause):
        db.connect(tmp_path / "file", edition="datastore")
