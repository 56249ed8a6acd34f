"""Models and properties. Every test runs on Google's SDK as well."""

import copy
import datetime as dt
import pickle
import sys

import pytest

from db_sdk import either_db  # noqa: F401


@pytest.fixture
def Story(db, monkeypatch):
    class Story(db.Model):
        __qualname__ = "Pickled"
        title = db.StringProperty("The title", default="none")
        tags = db.StringListProperty()

    monkeypatch.setattr(sys.modules[__name__], "Pickled", Story, raising=False)
    return Story


def test_an_instance_has_a_key_once_it_is_named_or_put(db, Story):
    story = Story()
    with pytest.raises(db.NotSavedError):
        story.key()
    with pytest.raises(db.BadValueError):
        Story(parent=story)
    key = story.put()
    assert (story.is_saved(), story.put(), Story.get_by_id(key.id()).key()) == (True, key, key)
    story.delete()
    assert (story.is_saved(), db.get(key), story.put()) == (False, None, key)
    named = Story(key_name="a")
    assert (named.key().name(), named.is_saved()) == ("a", False)


def test_a_child_is_found_through_its_parent(db, Story):
    parent = Story(key_name="a")
    child = Story(parent, "b")
    key = child.put()
    assert child.parent() is parent
    assert (db.get(key).parent(), db.get(key).parent_key()) == (None, parent.key())
    assert Story.get_by_key_name("b") is None
    for above in (parent, parent.key(), str(parent.key())):
        assert [bool(found) for found in Story.get_by_key_name(["b", "c"], above)] == [True, False]


@pytest.mark.parametrize(
    ("expression", "error"),
    [
        ("Story(key_name='')", "BadKeyError"),
        ("Story(key_name=1)", "BadKeyError"),
        ("Story(key_name=b'a')", "BadKeyError"),
        ("Story(parent=str(key))", TypeError),
        ("Story(key=1)", TypeError),
        ("Story(key=('Other', 1))", "BadKeyError"),
        ("Story(key=('Story', 0))", "BadKeyError"),
        ("Story(key=key, key_name='b')", "BadArgumentError"),
        ("Story(key=key, parent=key)", "BadArgumentError"),
        ("Story(key_name='a' * 1501).put()", "BadValueError"),
        ("Story.get_by_id('1')", "BadArgumentError"),
        ("Story.get_by_id(0)", "BadKeyError"),
        ("Story.get_by_key_name(None)", "BadArgumentError"),
        ("Story.get_by_key_name('')", "BadValueError"),
        ("Story.get_by_key_name('a', parent='nonsense')", "BadArgumentError"),
        ("Story.get(type(db.Model)('Other', (db.Model,), {})().put())", "KindError"),
        ("db.get(None)", "BadArgumentError"),
        ("db.get([key, 1])", "BadArgumentError"),
        ("db.get('nonsense')", "BadKeyError"),
        ("db.get(db.Key.from_path('Story', 1, _app='another'))", "BadRequestError"),
        ("db.get(key, nonsense=1)", TypeError),
        ("db.get(key, deadline=0)", "BadArgumentError"),
        ("db.put(key)", "BadArgumentError"),
        ("db.delete(Story())", "NotSavedError"),
        ("db.class_for_kind('Unknown')", "KindError"),
        ("db.allocate_ids(key, 0)", "BadArgumentError"),
        ("db.allocate_id_range(key, 5, 4)", "BadArgumentError"),
        ("db.TextProperty(indexed=True)", "ConfigurationError"),
        ("db.ListProperty(int, required=False)", "ConfigurationError"),
        ("db.ListProperty(dict)", ValueError),
        ("db.ListProperty('int')", TypeError),
        ("db.ReferenceProperty('Story')", "KindError"),
        ("db.SelfReferenceProperty(reference_class=Story)", "ConfigurationError"),
        ("db.Expando(x={})", TypeError),
        ("db.Expando(x=(1,)).put()", "BadValueError"),
        ("db.Expando(x=[[1]]).put()", "BadValueError"),
        ("db.Expando(put=1)", "ReservedWordError"),
        ("db.GeoPt(0, 181)", "BadValueError"),
        ("db.Email('')", "BadValueError"),
        ("db.Rating(1.0)", "BadValueError"),
        ("db.Blob('text')", TypeError),
        ("db.Text(1)", TypeError),
    ],
)
def test_refusals(db, Story, expression, error):
    names = {"db": db, "Story": Story, "key": db.Key.from_path("Story", "a")}
    with pytest.raises(getattr(db, error) if isinstance(error, str) else error):
        eval(expression, names)


@pytest.mark.parametrize("name", ["key", "key_name", "parent", "kind", "put", "fields", "__x__"])
def test_reserved_attribute_names(db, name):
    with pytest.raises(db.ReservedWordError):
        type(db.Model)("Bad", (db.Model,), {name: db.StringProperty()})


def test_a_batch_keeps_its_order_and_the_last_write_of_a_key(db, Story):
    keys = db.put(iter([Story(key_name="a", title="1"), Story(), Story(key_name="a", title="2")]))
    assert [story.title for story in db.get(keys)] == ["2", "none", "2"]
    db.delete([keys[0], str(keys[0]), db.get(keys[1])], config=db.create_config(deadline=5))
    assert (db.get(keys), db.get([]), db.put([])) == ([None] * 3, [], [])


def test_inheritance_makes_a_new_kind_with_the_same_properties(db, Story):
    class Left(Story):
        left = db.IntegerProperty()

    class Right(Story):
        pass

    class Both(Left, Right):
        pass

    Both(title="a", left=1).put()
    assert (sorted(Both.properties()), Story.all().count()) == (["left", "tags", "title"], 0)
    assert Both.title.verbose_name == "The title"
    with pytest.raises(db.DuplicatePropertyError):

        class Again(Story):
            title = db.StringProperty()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda story: pickle.loads(pickle.dumps(story))]
)
def test_a_copy_is_independent_and_has_the_same_key(db, Story, clone):
    story = db.get(Story(parent=Story(key_name="a"), title="old", tags=["x"]).put())
    twin = clone(story)
    twin.title = "new"
    assert (story.title, twin.tags, twin.is_saved()) == ("old", ["x"], True)
    assert twin.put() == story.key() == clone(story.key())
    assert db.get(story.key()).title == "new"


def test_lists_are_copied_in_and_out_and_checked_again_at_the_put(db, Story):
    story = Story(tags=["a"])
    key = story.put()
    story.tags.append(1)
    db.get(key).tags.append("b")
    assert (db.get(key).tags, Story().tags) == (["a"], [])
    with pytest.raises(db.BadValueError):
        story.put()


def test_a_changed_model_keeps_unknown_properties_and_checks_known_ones(db):
    def define(**properties):
        return type(db.Model)("Thing", (db.Model,), properties)

    key = define(old=db.TextProperty(), n=db.IntegerProperty(), l=db.ListProperty(int))(
        old="kept", n=1, l=[1]
    ).put()
    thing = define(new=db.IntegerProperty(default=7)).get(key)
    assert (thing.new, hasattr(thing, "old"), thing.put()) == (7, False, key)
    assert define(old=db.StringProperty()).get(key).old == "kept"
    for properties in (
        {"n": db.StringProperty()},
        {"n": db.IntegerProperty(choices=[2])},
        {"old": db.IntegerProperty()},
        {"old": db.StringListProperty()},
        {"l": db.StringListProperty()},
        {"l": db.IntegerProperty()},
        {"absent": db.StringProperty(required=True)},
    ):
        with pytest.raises(db.BadValueError):
            define(**properties).get(key)


def test_name_gives_the_stored_name(db):
    class Thing(db.Model):
        kind_ = db.StringProperty(name="sort")

    Thing(sort="a").put()
    thing = Thing.all().filter("sort =", "a").get()
    assert (thing.kind_, db.to_dict(thing)) == ("a", {"sort": "a"})


def test_auto_now_stamps_each_put_and_auto_now_add_the_creation(db):
    class Thing(db.Model):
        created = db.DateTimeProperty(auto_now_add=True)
        updated = db.DateTimeProperty(auto_now=True)
        day = db.DateProperty(auto_now=True)

    past = dt.datetime(2009, 1, 1)
    assert Thing().created > past
    thing = db.get(Thing(created=past, updated=past, day=past.date()).put())
    assert (thing.created, thing.updated > past, thing.day > past.date()) == (past, True, True)
    assert isinstance(Thing.day, db.DateTimeProperty)


def test_the_current_user_comes_from_the_environment(db, monkeypatch):
    class Thing(db.Model):
        owner = db.UserProperty(auto_current_user_add=True)
        editor = db.UserProperty(auto_current_user=True)

    monkeypatch.setenv("USER_EMAIL", "ana@gmail.com")
    thing = Thing()
    monkeypatch.setenv("USER_EMAIL", "bo@example.com")
    thing = db.get(thing.put())
    assert (thing.owner.nickname(), thing.editor.email()) == ("ana", "bo@example.com")


def test_expando(db):
    class Thing(db.Expando):
        fixed = db.IntegerProperty()
        colour = "grey"

    thing = Thing(a=1, colour="red")
    thing.b, thing._private = db.Text("x"), 2
    del thing.a
    thing = db.get(thing.put())
    assert (sorted(thing.dynamic_properties()), thing.colour) == (["b", "colour"], "red")
    assert (type(thing.b), hasattr(thing, "a"), hasattr(thing, "_private")) == (db.Text, 0, 0)
    del thing.colour
    assert db.to_dict(db.get(thing.put())) == {"fixed": None, "b": "x"}


def test_references(db, Story):
    class Comment(db.Model):
        story = db.ReferenceProperty(Story, collection_name="comments")
        reply_to = db.SelfReferenceProperty()

    story = Story(key_name="a")
    comment = Comment(story=story)
    reply = db.get(Comment(reply_to=comment.put()).put())
    assert comment.story is story
    assert reply.reply_to is reply.reply_to
    assert Comment.reply_to.get_value_for_datastore(reply) == reply._reply_to == comment.key()
    assert [one.key() for one in story.comments] == [comment.key()]
    assert comment.comment_set.get().key() == reply.key()
    with pytest.raises(db.ReferencePropertyResolveError):
        _ = reply.reply_to.story
    with pytest.raises(db.KindError):
        comment.story = reply
    with pytest.raises(db.BadValueError):
        comment.story = Story()
    with pytest.raises(db.DuplicatePropertyError):

        class Twice(db.Model):
            one, two = db.ReferenceProperty(Story), db.ReferenceProperty(Story)


def test_property_subclasses(db):
    class SetProperty(db.ListProperty):
        def validate(self, value):
            return set(super(db.ListProperty, self).validate(value))

        def get_value_for_datastore(self, instance):
            return sorted(self.__get__(instance, None))

    class Shouting(db.StringProperty):
        def __set__(self, instance, value):
            setattr(instance, self._attr_name(), value and value.upper())

    class Pickled(db.Property):
        def get_value_for_datastore(self, instance):
            return db.Blob(pickle.dumps(super().get_value_for_datastore(instance)))

        def make_value_from_datastore(self, value):
            return pickle.loads(value)

    class Thing(db.Model):
        numbers, word, anything = SetProperty(int), Shouting(), Pickled()
        size = db.ComputedProperty(lambda self: len(self.numbers))

    Thing(numbers={2, 1}, word="a", anything={"k": 1}).put()
    thing = Thing.all().filter("numbers =", 2).filter("size =", 2).get()
    assert (thing.numbers, thing.word, thing.anything) == ({1, 2}, "A", {"k": 1})
    with pytest.raises(db.DerivedPropertyError):
        Thing(size=1)


@pytest.mark.parametrize("base", ["Model", "Expando"])
def test_overridden_methods_run_as_in_the_sdk(db, base):
    class Thing(getattr(db, base)):
        name, lower = db.StringProperty(), db.StringProperty()

        def __init__(self, *args, **kwds):
            super().__init__(*args, **kwds)
            self._loaded = bool(kwds.get("_from_entity"))

        @classmethod
        def from_entity(cls, entity):
            entity["name"] += "!"
            return super().from_entity(entity)

        def _populate_internal_entity(self):
            self.lower = self.name.lower()
            return super()._populate_internal_entity()

    thing = db.get(db.put([Thing(name="A", extra=1)])[0])
    assert (thing.name, thing.lower, thing._loaded, thing.is_saved()) == ("A!", "a", True, True)
    assert thing.dynamic_properties() == (["extra"] if base == "Expando" else [])


def test_properties_can_be_added_to_a_class_later(db, Story):
    Story().put()
    Story.votes = db.IntegerProperty(default=1)
    db._initialize_properties(Story, "Story", Story.__bases__, vars(Story))
    assert db.get(Story(votes=2).put()).votes == 2
    assert db._kind_map["Story"] is Story


def test_ranges_of_ids(db, Story):
    key = db.Key.from_path("Story", 1)
    assert [db.allocate_ids(key, 10), db.allocate_ids(key, 5)] == [(1, 10), (11, 15)]
    Story(key=("Story", 45)).put()
    ranges = [(20, 30), (25, 35), (40, 50)]
    assert [db.allocate_id_range(key, *bounds) for bounds in ranges] == [
        db.KEY_RANGE_EMPTY,
        db.KEY_RANGE_CONTENTION,
        db.KEY_RANGE_COLLISION,
    ]
    assert db.allocate_ids(key, 1) == (51, 51)


def test_namespaces_keep_entities_apart(db, Story):
    outside = Story(key_name="a")
    db.namespace_manager.set_namespace("tenant")
    try:
        key = Story(key_name="a").put()
        assert (key.namespace(), Story(parent=outside).put().namespace()) == ("tenant", "")
        with pytest.raises(db.BadArgumentError):
            Story.all().ancestor(outside).get()
    finally:
        db.namespace_manager.set_namespace(None)
    assert (Story.get_by_key_name("a"), Story.all(namespace="tenant").get().key()) == (None, key)
    with pytest.raises(db.namespace_manager.BadValueError):
        db.namespace_manager.set_namespace("a b")


def test_a_property_may_be_named_like_our_own_attributes(db):
    class Link(db.Model):
        db_key = db.StringProperty()
        db_values = db.StringProperty()

    key = Link(db_key="a", db_values="b").put()
    assert db.to_dict(db.get(key)) == {"db_key": "a", "db_values": "b"}


def test_a_new_instance_cannot_take_a_negative_id(db, Story):
    with pytest.raises(db.BadValueError):
        Story(key=db.Key.from_path("Story", -1)).put()


def test_an_expandos_init_is_given_the_dynamic_values_on_loading(db):
    class Item(db.Expando):
        def __init__(self, *args, **kwds):
            kwds["size"] += 1
            super().__init__(*args, **kwds)

    assert db.get(Item(size=0).put()).size == 2


def test_from_entity_can_migrate_a_dynamic_value(db):
    class Item(db.Expando):
        @classmethod
        def from_entity(cls, entity):
            entity["price"] = float(entity["price"])
            return super().from_entity(entity)

    assert repr(db.get(Item(price=3).put()).price) == "3.0"
