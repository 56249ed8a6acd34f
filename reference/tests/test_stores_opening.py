"""Naming a store, and opening one under another edition or application."""

import subprocess
import sys
from pathlib import Path

import pytest

import storing
from entitygroups.core.editions import EDITIONS
from entitygroups.core.errors import BadArgumentError, StoreError
from entitygroups.core.keys import partition_of
from entitygroups.stores.opening import open_storage, without_secrets
from storing import put

SHOP = partition_of("shop")
PLAIN = SHOP.key("Item", "a")
LATER_KEYS = [
    SHOP.key("Item", "1st"),
    PLAIN.child("Part", "1st").child("Bolt", 1),
    SHOP.key("Item", "x" * 501),
    partition_of("shop", "tenant").key("Item", "a"),
]


@pytest.fixture
def opened(tmp_path):
    return lambda edition, app="shop": storing.opened(tmp_path / "data.db", edition, app)


@pytest.mark.parametrize(
    "spec",
    [
        "postgres://me:hunter2@127.0.0.1/db",
        " mongodb://me:hunter2@127.0.0.1",
        "MONGODB://me:hunter2@127.0.0.1",
        Path("mongodb://me:hunter2@127.0.0.1"),
        "sqlite:///data.db",
        ":memory:",
        "",
        "a\0b",
        7,
    ],
)
def test_what_is_no_store_does_not_become_a_file(spec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadArgumentError, match="a store is a file path") as caught:
        open_storage(spec)
    assert "hunter2" not in str(caught.value)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["a b?mode=ro#c%41.db", "数据.db", "file:x.db"])
def test_a_path_is_taken_literally_and_survives_a_change_of_folder(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with storing.opened(name) as datastore:
        monkeypatch.chdir(tmp_path.parent)
        put(datastore, {PLAIN: {}})
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_backend_is_imported_only_when_it_is_named():
    code = """if True:
        import sys
        from entitygroups.stores.opening import open_datastore
        open_datastore(None, "datastore")
        assert "sqlite3" not in sys.modules
        sys.modules["pymongo"] = None
        open_datastore("mongodb://127.0.0.1:1", "datastore")
    """
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "the extra 'mongodb'" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("argument", "shown"),
    [
        ("--store=mongodb://me:p@s/s@db:1/shop", "--store=mongodb://***@db:1/shop"),
        ("mongodb://db/?tlsCertificateKeyFilePassword=x", "mongodb://db/"),
        ("mongodb://db/?tlsCertificateKeyFilePassword=x@y", "mongodb://***"),
        ("me@home?.db", "me@home?.db"),
    ],
)
def test_an_argument_is_shown_without_secrets(argument, shown):
    assert without_secrets(argument) == shown


def test_plain_keys_move_between_all_editions(opened):
    for number, edition in enumerate([*EDITIONS, *reversed(EDITIONS)]):
        with opened(edition) as datastore:
            [found] = datastore.get([PLAIN])
            assert (found.properties["n"] if found else 0) == number
            put(datastore, {PLAIN: {"n": number + 1}})


@pytest.mark.parametrize("key", LATER_KEYS, ids=range(len(LATER_KEYS)))
@pytest.mark.parametrize("app", ["shop", None])
def test_an_edition_that_cannot_reach_an_entity_is_refused_while_it_exists(opened, key, app):
    with opened("firestore") as datastore:
        put(datastore, {PLAIN: {}, key: {}})
    with (
        pytest.raises(StoreError, match=r"holds Item:.*gae-2009.*edition='datastore'"),
        opened("gae-2009", app),
    ):
        pass
    with opened("datastore") as datastore:
        assert all(datastore.get([PLAIN, key]))
        put(datastore, {key: None})
    with opened("gae-2009", app) as datastore:
        assert all(datastore.get([PLAIN]))


def test_an_application_with_nothing_in_a_used_store_is_refused(opened):
    with opened("datastore", None) as server:
        put(server, {PLAIN: {}, partition_of("shop2").key("Item", "1st"): {}})
    message = r"application 'shop', 'shop2' and none of 'sho'; pass app='shop'"
    with pytest.raises(StoreError, match=message), opened("datastore", "sho"):
        pass
    with opened("gae-2008", "shop") as datastore:
        assert all(datastore.get([PLAIN]))


@pytest.mark.parametrize("app", ["shop", "other"])
def test_a_store_with_only_a_named_database_is_refused_to_an_application(opened, app):
    with opened("datastore", None) as server:
        put(server, {partition_of("shop", database="books").key("Item", "a"): {}})
        assert server.storage.databases() == [("shop", "books")]
    with (
        pytest.raises(StoreError, match="database 'books' of application 'shop'"),
        opened("datastore", app),
    ):
        pass


def test_opening_alone_changes_nothing(opened, tmp_path):
    with opened("firestore", "first"):
        pass
    before = (tmp_path / "data.db").read_bytes()
    for edition in EDITIONS:
        with opened(edition, edition):
            pass
    assert (tmp_path / "data.db").read_bytes() == before
