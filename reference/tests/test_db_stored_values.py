"""What a load or a put defers must not show. Every test runs on Google's SDK as well."""

import datetime as dt

import pytest

from db_sdk import either_db  # noqa: F401

USER = ("a@example.com", "example.com")
VALUES = {
    "TextProperty": lambda db: ("text", db.Text),
    "BlobProperty": lambda db: (b"data", db.Blob),
    "ByteStringProperty": lambda db: (b"data", db.ByteString),
    "LinkProperty": lambda db: ("http://example.com/", db.Link),
    "RatingProperty": lambda db: (5, db.Rating),
    "GeoPtProperty": lambda db: (db.GeoPt(1, 2), db.GeoPt),
    "UserProperty": lambda db: (db.users.User(*USER), db.users.User),
    "EmailProperty": lambda db: ("a@example.com", db.Email),
    "IntegerProperty": lambda db: (1, int),
    "DateTimeProperty": lambda db: (dt.datetime(2009, 1, 1), dt.datetime),
}
READERS = {
    "attribute": lambda db, page: page.part,
    "raw attribute": lambda db, page: page._part,
    "to_dict": lambda db, page: db.to_dict(page)["part"],
    "property": lambda db, page: type(page).part.get_value_for_datastore(page),
}


@pytest.mark.parametrize("indexed", [True, False])
@pytest.mark.parametrize("declaration", VALUES)
def test_a_value_has_its_class_however_it_is_reached(db, declaration, indexed):
    class Page(db.Model):
        part = getattr(db, declaration)(**{} if indexed else {"indexed": False})

    value, cls = VALUES[declaration](db)
    for read in READERS.values():
        put_again_unread = db.get(db.get(Page(part=value).put()).put())
        for page in (Page(part=value), put_again_unread):
            found = read(db, page)
            assert (found, type(found)) == (value, cls)


def test_an_unindexed_date_and_time_are_loaded(db):
    class Page(db.Model):
        day, hour = db.DateProperty(indexed=False), db.TimeProperty(indexed=False)

    page = db.get(Page(day=dt.date(2009, 1, 2), hour=dt.time(3)).put())
    assert (page.day, page.hour) == (dt.date(2009, 1, 2), dt.time(3))


def test_an_unindexed_reference_is_resolved(db):
    class Page(db.Model):
        previous = db.SelfReferenceProperty(indexed=False)

    first = Page().put()
    second = Page(previous=first).put()
    assert db.get(second).previous.key() == first
    assert Page.previous.get_value_for_datastore(db.get(second)) == first


def test_a_rating_is_checked_as_an_integer(db):
    class Page(db.Model):
        rating = db.RatingProperty()

    with pytest.raises(db.BadValueError):
        Page(rating="5")


def test_a_computed_property_does_not_see_its_stored_value(db):
    class Order(db.Model):
        count = db.IntegerProperty()

        @db.ComputedProperty
        def total(self):
            return getattr(self, "_total", None) or self.count * 2

    order = db.get(Order(count=1).put())
    order.count = 5
    assert order.total == 10


def test_one_keys_subclass_of_text_does_not_reach_another_key(db):
    class Colour(str):
        pass

    db.Key.from_path("Page", Colour("red"))
    assert type(db.Key.from_path("Page", "red").name()) is str


def test_a_load_checks_a_constrained_string_in_full(db):
    class Page(db.Model):
        title = db.StringProperty(multiline=True)

    key = Page(title="a\nb").put()

    class Page(db.Model):
        title = db.StringProperty(validator=len)

    with pytest.raises(db.BadValueError):
        db.get(key)


def test_a_property_that_is_changed_after_use_takes_effect(db):
    class Base(db.Model):
        state = db.StringProperty()
        changed = db.DateTimeProperty()

    class Story(Base):
        pass

    long_ago = dt.datetime(2009, 1, 1)
    key = Story(state="draft", changed=long_ago).put()
    assert db.get(db.get(key).put()).changed == long_ago

    Base.changed.auto_now = True
    assert db.get(db.get(key).put()).changed > long_ago
    Base.state.choices = ["published"]
    with pytest.raises(db.BadValueError):
        Story(state="draft")
    with pytest.raises(db.BadValueError):
        db.get(key)


def test_a_load_runs_the_validator(db):
    seen = []

    class Story(db.Model):
        title = db.StringProperty(validator=seen.append)

    keys = db.put([Story(title="a"), Story()])
    seen.clear()
    db.get(keys)
    assert seen == ["a", None]


@pytest.mark.parametrize("link", ["http://", "http:///a", "example.com/a", "http://[a/", "://a"])
def test_a_link_needs_a_host(db, link):
    class Page(db.Model):
        source = db.LinkProperty()

    with pytest.raises((db.BadValueError, ValueError)):
        Page(source=link)


@pytest.mark.parametrize("email", ["", "a" * 1501, "é" * 751, 5])
def test_a_new_instance_checks_its_short_text(db, email):
    class Page(db.Model):
        owner = db.EmailProperty()

    with pytest.raises(db.BadValueError):
        Page(owner=email)


@pytest.mark.parametrize("indexed", [True, False])
def test_the_elements_of_a_list_keep_their_classes(db, indexed):
    class Page(db.Model):
        words = db.ListProperty(str, indexed=indexed)
        counts = db.ListProperty(int, indexed=indexed)
        others = db.ListProperty(db.Key, indexed=indexed)

    key = db.Key.from_path("Page", 1)
    lists = {"words": [db.Email("a@example.com"), "b"], "counts": [2, 1], "others": [key, key]}
    page = db.get(Page(**lists).put())
    for name, given in lists.items():
        assert [(one, type(one)) for one in getattr(page, name)] == [(x, type(x)) for x in given]


@pytest.mark.parametrize(
    ("numbers", "order", "names"),
    [((2, 3, 1), "n", "bca"), ((2, 3, 1), "-n", "acb"), ((1, 1, 0), "n", "bac")],
)
def test_a_small_group_is_sorted_with_and_without_ties(db, numbers, order, names):
    class Page(db.Model):
        n = db.IntegerProperty()

    book = db.Key.from_path("Book", 1)
    db.put([Page(book, name, n=n) for name, n in zip("cab", numbers, strict=True)])
    found = Page.all().ancestor(book).order(order).fetch(5)
    assert "".join(page.key().name() for page in found) == names
