"""Sharing a store with the clients of the server: a load and a put change nothing by themselves."""

import copy
import pickle

import pytest

from entitygroups import db
from entitygroups.core.mutations import Mutation
from entitygroups.core.values import Embedded, Point, Tagged, frozen, is_same

LONG = "a" * 2000
COMPRESSED = Tagged(b"x\x9c", 22, False)


def hidden(value):
    return Tagged(value, 0, False)


FOREIGN = {
    "number": hidden(1),
    "nothing": hidden(None),
    "nan": hidden(float("nan")),
    "long": hidden(LONG),
    "compressed": COMPRESSED,
    "old_blob": Tagged(b"a", 14, False),
    "unknown": Tagged("a", 99),
    "no_link": Tagged("not a link", 2),
    "no_rating": Tagged("five", 13),
    "mixed": (1, hidden(1), hidden(True), hidden(LONG), COMPRESSED),
    "empty": (),
    "vector": Tagged((1.0, 2.0), 31, False),
    "point": hidden(Point(1.0, 2.0)),
    "inner": hidden(Embedded(None, frozen({"a": (hidden(LONG),)}))),
    "user": Tagged(Embedded(None, frozen({"email": "a@example.com"})), 20),
    "key": hidden(1),
    "_private": (hidden(2),),
}


class Shared(db.Expando):
    pass


class SharedModel(db.Model):
    pass


class SharedWithInit(db.Expando):
    def __init__(self, *args, **kwds):
        super().__init__(*args, **kwds)


@pytest.fixture
def put_back(datastore):
    """Store properties as another client, load and put them with a model, and say what is left."""

    def run(model, properties, change=lambda instance: None):
        key = db.Key.from_path(model.kind(), "a")
        datastore.datastore.write([Mutation(key._key, frozen(properties))])
        instance = db.get(key)
        (change(instance) or instance).put()
        return datastore.datastore.get([key._key])[0].properties

    return run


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


@pytest.mark.parametrize("model", [Shared, SharedModel, SharedWithInit])
@pytest.mark.parametrize(
    "twin", [lambda one: one, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))]
)
def test_undeclared_values_are_put_back_as_they_were(put_back, model, twin):
    left = put_back(model, FOREIGN, twin)
    assert left.keys() == FOREIGN.keys()
    assert [name for name in FOREIGN if not is_same(left[name], FOREIGN[name])] == []


def test_only_what_the_program_changes_is_stored_anew(put_back):
    def change(shared):
        shared.number, shared.short = 2, str(shared.short)
        shared.mixed[:2] = ["new"]
        del shared.long

    stored = {"number": hidden(1), "short": hidden("a"), "long": hidden(LONG), "same": hidden(1)}
    left = put_back(Shared, stored | {"mixed": FOREIGN["mixed"]}, change)
    mixed = ("new", *FOREIGN["mixed"][2:])
    assert is_same(left, frozen({"number": 2, "short": "a", "same": hidden(1), "mixed": mixed}))


def test_a_declared_property_keeps_a_meaning_and_decides_what_is_indexed(put_back):
    class Declared(db.Model):
        data, text = db.BlobProperty(), db.TextProperty()
        shown, secret = db.IntegerProperty(), db.IntegerProperty(indexed=False)
        tags = db.StringListProperty()

    kept = {"data": COMPRESSED, "text": hidden(LONG), "tags": ()}
    left = put_back(Declared, kept | {"shown": hidden(1), "secret": 1})
    assert left == kept | {"shown": 1, "secret": hidden(1)}


def test_a_pickle_holds_a_long_text_once(datastore):
    loaded = db.get(Shared(text=db.Text(LONG)).put())
    assert pickle.dumps(loaded).count(LONG.encode()) == 1


def test_a_load_and_a_put_keep_the_version_in_a_file(tmp_path):
    with db.connect(tmp_path / "file") as connection:
        key = Shared(text=db.Text(LONG), blob=db.Blob(b"a"), tags=[db.Text("a"), 1]).put()
        before = connection.datastore.get([key._key])[0].version
        db.get(key).put()
        assert connection.datastore.get([key._key])[0].version == before


@pytest.mark.parametrize(
    ("declaration", "stored"),
    [(db.RatingProperty, Tagged(200, 13)), (db.LinkProperty, Tagged("no link", 2))],
)
def test_a_declared_property_refuses_what_does_not_fit_its_class(put_back, declaration, stored):
    class Declared(db.Model):
        part = declaration()

    with pytest.raises(db.BadValueError):
        put_back(Declared, {"part": stored})


def test_a_string_that_was_unindexed_is_not_checked_again(put_back):
    class Declared(db.Model):
        title = db.StringProperty()

    assert put_back(Declared, {"title": hidden("a\nb")}) == {"title": "a\nb"}
