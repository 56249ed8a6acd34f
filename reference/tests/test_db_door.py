"""What is ours alone: connecting, editions, typing, and living beside Google's SDK."""

import gc
import inspect
import re
import subprocess
import sys
import weakref
from pathlib import Path

import pytest

from db_sdk import sdk, stub
from entitygroups import db
from entitygroups.core.values import Embedded, Point, Tagged
from entitygroups.core.writes import Mutation
from entitygroups.db.left_out import LEFT_OUT

ROOT = Path(__file__).parents[2]
TABLE = set(re.findall(r"``([\w.]+)``", (ROOT / "docs/reference/db-differences.rst").read_text()))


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


def test_values_are_stored_as_the_v1_api_shows_them(datastore):
    class Typed(db.Expando):
        hidden = db.ByteStringProperty(indexed=False)

    values = {
        "text": (db.Text("a"), Tagged("a", 15, False)),
        "blob": (db.Blob(b"a"), Tagged(b"a", 0, False)),
        "short": (db.ByteString(b"a"), b"a"),
        "hidden": (db.ByteString(b"a"), Tagged(b"a", 16, False)),
        "mail": (db.Email("a"), Tagged("a", 8)),
        "point": (db.GeoPt(1, 2), Point(1, 2)),
    }
    key = Typed(**{name: value for name, (value, _) in values.items()}).put()
    [entity] = datastore.datastore.get([key._key])
    assert entity.properties == {name: stored for name, (_, stored) in values.items()}
    loaded = db.to_dict(db.get(key))
    assert all(type(loaded[name]) is type(value) for name, (value, _) in values.items())


def test_another_clients_values_survive_a_get_and_a_put(datastore):
    key = db.Key.from_path("Note", "a")
    kept = {"key": 1, "_private": 2, "inner": Embedded(None, {"a": 1})}
    datastore.datastore.write([Mutation(key._key, kept | {"long": Tagged("a" * 2000, 0, False)})])
    note = db.get(key)
    assert (note.put(), note.long) == (key, "a" * 2000)
    assert datastore.datastore.get([key._key])[0].properties.items() >= kept.items()


@pytest.mark.parametrize("own_init", [False, True])
def test_another_clients_long_unindexed_values_can_be_put_back(datastore, own_init):
    def __init__(self, *args, **kwds):
        db.Expando.__init__(self, *args, **kwds)

    type("Shared", (db.Expando,), {"__init__": __init__} if own_init else {})
    key, long = db.Key.from_path("Shared", "a"), "a" * 2000
    inner = Tagged(Embedded(None, {"a": long}), 0, False)
    stored = {"lines": [Tagged(long, 0, False)], "inner": inner}
    datastore.datastore.write([Mutation(key._key, stored)])
    assert db.get(db.get(key).put()).lines == [long]
    assert datastore.datastore.get([key._key])[0].properties["inner"] == inner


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


def public(namespace):
    return {name for name in dir(namespace) if name[0] != "_"}


def test_each_public_name_of_the_sdk_exists_or_is_in_the_table():
    google = sdk()
    incidental = {"copy", "datetime", "logging", "long", "map", "re", "six", "time", "warnings"}
    left_out = {name for names in LEFT_OUT for name in names.split()}
    assert public(google) - incidental - set(db.__all__) <= left_out <= TABLE
    for name in left_out:
        with pytest.raises(AttributeError, match="left out"):
            getattr(db, name)


@pytest.mark.parametrize(
    "statement",
    [
        "from entitygroups.db import polymodel",
        "from entitygroups.db import Key, BlobReferenceProperty",
        "from entitygroups.db.metadata import get_kinds",
        "import entitygroups.db.stats",
    ],
)
def test_importing_what_is_left_out_says_so(statement):
    with pytest.raises(ImportError, match="is left out of entitygroups"):
        exec(statement)


def test_classes_have_the_sdks_methods_and_error_classes_its_bases():
    google = sdk()
    for name in set(db.__all__) & public(google):
        ours, theirs = getattr(db, name), getattr(google, name)
        if inspect.isclass(theirs) and issubclass(theirs, Exception):
            assert all(issubclass(ours, getattr(db, b.__name__)) for b in theirs.__mro__[:-3])
        elif inspect.isclass(theirs):
            missing = public(theirs) - public(ours) - {"ToXml", "ToTagUri", "TERM", "meaning_uri"}
            assert missing <= {"lat", "lon", "protocol", "address"}, name  # ours are on instances
    assert public(db.Model) == public(google.Model)  # so the same words are reserved


def test_a_property_of_the_sdk_is_refused_when_the_class_is_defined():
    class Custom(sdk().StringProperty):
        pass

    class Mixin:
        title = Custom()

    for bases, body in [((db.Model,), {"title": Custom()}), ((Mixin, db.Expando), {})]:
        with pytest.raises(db.ConfigurationError, match=r"title is a Custom built on google"):
            db.PropertiedClass("Mixed", bases, body)
    blob = pytest.importorskip("google.appengine.ext.blobstore").BlobReferenceProperty()
    with pytest.raises(db.ConfigurationError, match="BlobReferenceProperty is left out"):
        db.PropertiedClass("Upload", (db.Model,), {"blob": blob})
    with pytest.raises(db.ConfigurationError, match="private method"):
        db.PropertiedClass("Hooked", (db.Model,), {"_to_entity": lambda self, entity: None})


@pytest.mark.datastore("datastore")
def test_googles_users_and_namespace_work_here():
    with stub() as google:

        class Owned(db.Model):
            owner, editors = db.UserProperty(), db.ListProperty(google.users.User)

        ana = google.users.User("ana@example.com", _user_id="7")
        google.namespace_manager.set_namespace("tenant")
        try:
            key = Owned(owner=ana, editors=[ana]).put()
            owned = Owned.all().filter("owner =", ana).get()
        finally:
            google.namespace_manager.set_namespace(None)
    assert (key.namespace(), owned.owner.user_id()) == ("tenant", "7")
    assert ana == owned.owner and {ana} == set(owned.editors)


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
