"""What a load or a put defers must not show. Every test runs on Google's SDK as well."""

import datetime as dt

import pytest

from db_sdk import either_db  # noqa: F401


def test_a_value_has_its_class_however_it_is_reached(db):
    class Page(db.Model):
        body, image = db.TextProperty(), db.BlobProperty()
        link, owner = db.LinkProperty(), db.UserProperty()
        votes = db.IntegerProperty(indexed=False)

    user = db.users.User("a@example.com", "example.com")
    given = {
        "body": "text",
        "image": b"data",
        "link": "http://example.com/",
        "owner": user,
        "votes": 1,
    }
    classes = {
        "body": db.Text,
        "image": db.Blob,
        "link": db.Link,
        "owner": type(user),
        "votes": int,
    }
    readers = [
        getattr,
        lambda page, name: getattr(page, "_" + name),
        lambda page, name: db.to_dict(page)[name],
        lambda page, name: getattr(Page, name).get_value_for_datastore(page),
    ]
    for read in readers:
        unread_and_put_again = db.get(db.get(Page(**given).put()).put())
        for page in (Page(**given), unread_and_put_again):
            values = {name: read(page, name) for name in given}
            assert values == given
            assert {name: type(value) for name, value in values.items()} == classes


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
