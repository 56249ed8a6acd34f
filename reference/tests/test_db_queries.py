"""Query and GQL. Tests that take ``db`` run on Google's SDK as well."""

import datetime as dt

import pytest

from db_sdk import either_db  # noqa: F401
from entitygroups import db as ours


@pytest.fixture
def Item(db):
    class Item(db.Model):
        n = db.IntegerProperty()
        word = db.StringProperty()
        hidden = db.StringProperty(indexed=False)

    db.put([Item(key_name=f"k{n}", n=n, word="ab"[n % 2]) for n in range(5)])
    return Item


def numbers(results):
    return [item.n for item in results]


def test_slices_counts_and_options(db, Item):
    query = Item.all().order("n")
    assert (numbers(query[1:3]), query[4].n, query[3:2]) == ([1, 2], 4, [])
    assert (query.count(), query.count(2), query.count(None, offset=1)) == (5, 2, 4)
    assert numbers(query.run(limit=2, offset=2, batch_size=1)) == [2, 3]
    assert query.fetch(1, keys_only=True) == [db.Key.from_path("Item", "k0")]
    assert (query.get(projection=["n"]).word, query.run().next().n) == (None, 0)
    assert Item.all().filter("n IN", []).fetch(None) == []


def test_a_cursor_follows_the_iteration(db, Item):
    query = Item.all().order("-n")
    results = iter(query)
    next(results), next(results)
    cursor = query.cursor()
    assert numbers(Item.all(cursor=cursor.decode()).order("-n")) == [2, 1, 0]
    assert numbers(query.with_cursor(None, cursor)) == [4, 3]
    assert query.with_cursor("").count(3) == 3
    assert numbers(query.with_cursor(query.cursor())) == [1, 0]


def test_iteration_does_not_meet_its_own_writes(db, Item):
    for item in Item.all().order("n"):
        item.n += 10
        item.put()
    assert numbers(Item.all()) == [10, 11, 12, 13, 14]


@pytest.mark.parametrize(
    ("expression", "error"),
    [
        ("Item.all().filter('hidden =', 'a')", "PropertyError"),
        ("Item.all().order('unknown')", "PropertyError"),
        ("Item.all().filter('n =', [1])", "BadValueError"),
        ("Item.all().filter('n IN', 1)", "BadValueError"),
        ("Item.all().filter('n IN', list(range(31))).get()", "BadArgumentError"),
        ("Item.all().filter('n >', 1).filter('word >', 'a').get()", "BadFilterError"),
        ("Item.all().filter('n >', 1).order('word').get()", "BadArgumentError"),
        ("Item.all().filter('__key__ =', 'a').get()", "BadFilterError"),
        ("Item.all(keys_only=True).filter('n !=', 1)", "BadQueryError"),
        ("Item.all().filter('n !=', 1).get(keys_only=True)", "BadRequestError"),
        ("Item.all(distinct=True).get()", "BadQueryError"),
        ("Item.all(projection='n').get()", "BadArgumentError"),
        ("Item.all(projection=['n']).get().put()", "BadRequestError"),
        ("Item.all(projection=['n'], keys_only=True).get()", "BadRequestError"),
        ("Item.all(projection=['__key__']).get()", "BadRequestError"),
        ("Item.all().ancestor(Item())", "NotSavedError"),
        ("Item.all().ancestor('a')", TypeError),
        ("Item.all().fetch(-1)", "BadArgumentError"),
        ("Item.all().fetch('1')", "BadArgumentError"),
        ("Item.all().with_cursor(1)", "BadValueError"),
        ("Item.all().with_cursor('a')", "BadValueError"),
        ("Item.all().cursor()", AssertionError),
        ("Item.all()[5]", IndexError),
        ("Item.all()[1:]", ValueError),
        ("Item.all()[-1]", ValueError),
        ("db.Query().filter('n =', 1)", "BadQueryError"),
        ("db.Query().order('-__key__')", "BadQueryError"),
        ("db.run_in_transaction(Item.all().get)", "BadRequestError"),
        ("db.GqlQuery('SELECT * FROM Unknown')", "KindError"),
        ("Item.gql('WHERE hidden = 1')", "PropertyError"),
        ("Item.gql('WHERE n = :1').get()", "BadArgumentError"),
        ("Item.gql('WHERE n = :1', 1, 2).get()", "BadArgumentError"),
        ("Item.gql('WHERE n = :name').get()", "BadArgumentError"),
        ("Item.gql('WHERE n IN :1', 1).get()", "BadArgumentError"),
        ("Item.gql('WHERE n = DATE(2009, 13, 1)').get()", "BadQueryError"),
        ("Item.gql('WHERE n = KEY(1)').get()", "BadQueryError"),
    ],
)
def test_refusals(db, Item, expression, error):
    with pytest.raises(getattr(db, error) if isinstance(error, str) else error):
        eval(expression, {"db": db, "Item": Item})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", [0, 1, 2, 3, 4]),
        ("where n>=3 order by n desc", [4, 3]),
        ("WHERE word = 'a' AND n != 2 ORDER BY n ASC", [0, 4]),
        ("WHERE n IN (3, :two, -1)", [2, 3]),
        ("ORDER BY word DESC, n DESC LIMIT 3 ;", [3, 1, 4]),
        ("LIMIT 1, 2", [1, 2]),
        ("LIMIT 2 OFFSET 3 HINT ORDER_FIRST", [3, 4]),
        ("OFFSET 4", [4]),
        ("WHERE __key__ > KEY('Item', 'k3')", [4]),
        ("WHERE ANCESTOR IS KEY('agdleGFtcGxlcgwLEgRJdGVtIgJrMQw')", [1]),
        ("WHERE __key__ IN (KEY('Item', 'k0'), KEY('Item', 'k4'))", [0, 4]),
        ('\n WHERE "n" = 1', [1]),
    ],
)
def test_gql(db, Item, text, expected):
    assert numbers(Item.gql(text, two=2)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "WHERE",
        "WHERE n",
        "WHERE n = 1 OR n = 2",
        "WHERE n = word",
        "WHERE n == 1",
        "WHERE n = (1, 2)",
        "WHERE n IN ()",
        "WHERE word = 'open",
        "WHERE n IS 1",
        "WHERE ANCESTOR = :1",
        "WHERE ANCESTOR IS :1 AND ANCESTOR IS :1",
        "WHERE n IN " + "(" * 5000,
        "ORDER n",
        "LIMIT 0",
        "LIMIT -1",
        "LIMIT 1, 2 OFFSET 3",
        "; SELECT",
    ],
    ids=lambda text: text[:40],
)
def test_malformed_gql(db, Item, text):
    with pytest.raises(db.BadQueryError):
        Item.gql(text)


def test_gql_literals_and_keywords_as_names(db):
    class Order(db.Expando):
        pass

    literals = {
        "'it''s 中'": "it's 中",
        "''": "",
        "-2.5": -2.5,
        "TRUE": True,
        "false": False,
        "NULL": None,
        "DATE('2009-05-01')": dt.datetime(2009, 5, 1),
        "DATE(2009, 5, 2)": dt.datetime(2009, 5, 2),
        "TIME('01:02:03')": dt.datetime(1970, 1, 1, 1, 2, 3),
        "TIME(4, 5)": dt.datetime(1970, 1, 1, 4, 5),
        "DATETIME('2009-05-01 01:02:03')": dt.datetime(2009, 5, 1, 1, 2, 3),
        "DATETIME(2009, 5, 1, 4, 5, 6)": dt.datetime(2009, 5, 1, 4, 5, 6),
        "GEOPT(1.5, -2)": db.GeoPt(1.5, -2),
        "USER('ana@example.com')": db.users.User("ana@example.com"),
    }
    keys = {text: Order(date=value, order=1).put() for text, value in literals.items()}
    for text, key in keys.items():
        query = db.GqlQuery(f"SELECT __key__ FROM Order WHERE date = {text} AND order = 1")
        assert list(query) == [key], text


def test_a_bound_parameter_is_never_parsed(db, Item):
    query = Item.gql("WHERE word = :1", "a' AND n = 0 AND word = 'a")
    assert query.count() == 0
    query.bind("b")
    assert numbers(query) == [1, 3]


def test_gql_projections(db, Item):
    query = db.GqlQuery("SELECT DISTINCT word FROM Item")
    assert [(item.word, item.n) for item in query] == [("a", None), ("b", None)]
    assert (query.projection(), query.is_distinct(), query.is_keys_only()) == (("word",), 1, 0)


def test_model_gql_takes_any_kind_as_text(datastore):
    class Odd(ours.Model):
        @classmethod
        def kind(cls):
            return 'a "b" WHERE c'

    key = Odd().put()
    assert Odd.gql("").get().key() == key


def test_a_damaged_cursor_and_an_oversized_string_have_the_sdks_error_classes(db):
    class Page(db.Model):
        title = db.StringProperty()

    with pytest.raises(db.BadValueError):
        Page.all().with_cursor("None").fetch(1)
    with pytest.raises(db.BadRequestError, match="title"):
        Page(title="é" * 1000).put()
