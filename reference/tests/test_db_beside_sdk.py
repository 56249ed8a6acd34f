"""Our public names beside those of Google's SDK, and programs that use both."""

import inspect
import re
from pathlib import Path

import pytest

from db_sdk import sdk, stub
from entitygroups import db
from entitygroups.db.left_out import LEFT_OUT

ROOT = Path(__file__).parents[2]
TABLE = set(re.findall(r"``([\w.]+)``", (ROOT / "docs/reference/db-differences.rst").read_text()))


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


class Visit(db.Model):
    pass


@pytest.fixture
def bed():
    testbed = pytest.importorskip("entitygroups.testbed")
    bed = testbed.Testbed()
    bed.activate()
    bed.setup_env(app_id="my-shop", overwrite=True)
    yield bed
    bed.deactivate()


@pytest.mark.parametrize("turn", range(2))
def test_the_testbed_gives_each_test_an_empty_datastore(datastore, bed, turn):
    memcache = pytest.importorskip("google.appengine.api.memcache")
    Visit().put()
    bed.init_datastore_v3_stub()
    bed.init_memcache_stub()
    assert (Visit.all().count(), memcache.incr("visits", initial_value=0)) == (0, 1)
    assert Visit().put() == db.Key.from_path("Visit", 1, _app="my-shop")


def test_the_testbed_restores_the_datastore(datastore, bed):
    bed.init_datastore_v3_stub()
    bed.deactivate()
    assert db.connection.current is datastore
    bed.activate()


def test_the_testbed_takes_the_stubs_options(bed, tmp_path):
    util = pytest.importorskip("google.appengine.datastore.datastore_stub_util")
    policy = util.PseudoRandomHRConsistencyPolicy(probability=0)
    bed.init_datastore_v3_stub(consistency_policy=policy, require_indexes=True, root_path=tmp_path)
    Visit().put()
    assert Visit.all().count() == 0
    with pytest.raises(db.NeedIndexError):
        Visit.all().order("-__key__").get()
    with pytest.raises(db.BadArgumentError, match="cannot read"):
        bed.init_datastore_v3_stub(datastore_file="data")


@pytest.fixture
def plain_connect():
    """As a program connects: outside any ``with`` block."""
    with db.connect():
        before = db.connection.current
        yield db.connect
        db.connection.current.close()
        db.connection.current = before


def test_googles_own_testbed_gives_each_test_an_empty_datastore(plain_connect):
    plain_connect(edition="datastore", app="shop")
    outside = Visit().put()
    for _ in range(2):
        with stub():
            assert Visit.all().count() == 0
            key = db.run_in_transaction(Visit(key_name="1st").put)
            assert (key.app(), Visit.all().count()) == ("shop", 1)
    assert list(Visit.all(keys_only=True)) == [outside]


def test_googles_own_testbed_leaves_a_chosen_datastore_alone(plain_connect, tmp_path):
    def is_seen_beside_a_stub():
        key = Visit().put()
        with stub():
            return db.get(key) is not None

    with db.connect():
        assert is_seen_beside_a_stub()
    plain_connect(tmp_path / "data.db")
    assert is_seen_beside_a_stub()
