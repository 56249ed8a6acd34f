"""Cloud GQL, as the structured queries that it stands for."""

import pytest
from google.cloud.datastore_v1 import types
from google.protobuf.json_format import MessageToDict

from entitygroups.core.errors import BadQueryError
from entitygroups.server.api import gql

PARTITION = types.PartitionId.pb()(project_id="p", database_id="d", namespace_id="n")
NAMED = {"seven": {"value": {"integer_value": 7}}, "mark": {"cursor": b"abc"}}
SEVEN = {"integerValue": "7"}


def message(text, **fields):
    fields = {"allow_literals": True, "named_bindings": NAMED, **fields}
    return types.GqlQuery.pb()(query_string=text, **fields)


def query(text, **fields):
    return MessageToDict(gql.query_of(message(text, **fields), PARTITION))


def where(condition, **fields):
    return query(f"SELECT * FROM A WHERE {condition}", **fields)["filter"]


def compare(name, operator="EQUAL", value=SEVEN):
    return {"propertyFilter": {"property": {"name": name}, "op": operator, "value": value}}


def key(*path, **partition):
    partition = {"projectId": "p", "databaseId": "d", "namespaceId": "n", **partition}
    return {"keyValue": {"partitionId": partition, "path": list(path)}}


def test_every_clause():
    text = """select distinct on (a) a, b from A where a > 7 order by a desc, b
              limit first(@mark, 5) offset @mark + @seven"""
    assert query(text) == {
        "projection": [{"property": {"name": "a"}}, {"property": {"name": "b"}}],
        "distinctOn": [{"name": "a"}],
        "kind": [{"name": "A"}],
        "filter": compare("a", "GREATER_THAN"),
        "order": [
            {"property": {"name": "a"}, "direction": "DESCENDING"},
            {"property": {"name": "b"}, "direction": "ASCENDING"},
        ],
        "limit": 5,
        "endCursor": "YWJj",
        "startCursor": "YWJj",
        "offset": 7,
    }


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("SELECT DISTINCT a, b FROM A", "SELECT DISTINCT ON (a, b) a, b FROM A"),
        ("SELECT A.a, A.A.b, x.y FROM A", "SELECT a, `A.b`, `x.y` FROM A"),
        ("SELECT * WHERE a IS NULL", "SELECT * WHERE a = null"),
        ("SELECT * WHERE 1 IN a AND 1 < b", "SELECT * WHERE a CONTAINS 1 AND b > 1"),
        ("SELECT * WHERE 1 >= a AND 1 != b", "SELECT * WHERE a <= 1 AND b != 1"),
        ("SELECT * LIMIT FIRST(1, @mark)", "SELECT * LIMIT FIRST(@mark, 1)"),
        ("SELECT * OFFSET @mark + +17", "SELECT * OFFSET @mark + 17"),
    ],
)
def test_two_spellings_of_one_query(short, long):
    assert query(short) == query(long)


def test_and_binds_more_tightly_than_or():
    def combined(operator, *filters):
        return {"compositeFilter": {"op": operator, "filters": list(filters)}}

    a, b, c = compare("a"), compare("b"), compare("c")
    assert where("a = 7 OR b = 7 AND c = 7") == combined("OR", a, combined("AND", b, c))
    assert where("(a = 7 OR b = 7) AND ((c = 7))") == combined("AND", combined("OR", a, b), c)


def test_ancestors_and_lists():
    ancestor = compare("__key__", "HAS_ANCESTOR", key({"kind": "P", "name": "a"}))
    assert where("__key__ HAS  ANCESTOR KEY(P, 'a')") == ancestor
    assert where("key(P, 'a') has descendant __key__") == ancestor
    sevens = {"arrayValue": {"values": [SEVEN, SEVEN]}}
    assert where("a IN ARRAY(7, @seven)") == compare("a", "IN", sevens)
    assert where("a NOT IN ARRAY(7, 7)") == compare("a", "NOT_IN", sevens)


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        (r"'Joe''s \n\Z\%\\ \' '", {"stringValue": "Joe's \n\x1a\\%\\ ' "}),
        ('"say ""OR"" \'\'"', {"stringValue": "say \"OR\" ''"}),
        ("-9223372036854775808", {"integerValue": "-9223372036854775808"}),
        ("-3.", {"doubleValue": -3.0}),
        ("+.5", {"doubleValue": 0.5}),
        ("6E2", {"doubleValue": 600.0}),
        ("False", {"booleanValue": False}),
        ("BLOB('_-8')", {"blobValue": "/+8="}),
        (
            "DATETIME('1969-09-29t09:30:20.00002-08:00')",
            {"timestampValue": "1969-09-29T17:30:20.000020Z"},
        ),
        (
            "KEY(PROJECT('q'), NAMESPACE('m'), project, 1, `Order`, '1')",
            key(
                {"kind": "project", "id": "1"},
                {"kind": "Order", "name": "1"},
                projectId="q",
                namespaceId="m",
            ),
        ),
    ],
)
def test_literals(literal, value):
    assert where(f"a = {literal}") == compare("a", value=value)


@pytest.mark.parametrize(
    ("written", "name"),
    [(name, name) for name in ("key", "first", "big$bux", "order$", "书", "ſum", "A", "counter")]
    + [("`silly``putty`", "silly`putty"), ("`order`", "order"), ("`A.b`", "A.b")],
)
def test_names(written, name):
    assert where(f"{written} = 7") == compare(name)


def test_a_bound_value_is_never_parsed():
    text = {"value": {"string_value": "' OR a = @2"}}
    found = where("a = @1", positional_bindings=[text], allow_literals=False)
    assert found == compare("a", value={"stringValue": "' OR a = @2"})


def test_a_text_that_is_sent_again_takes_its_new_bindings():
    for number in ("1", "2"):
        bound = {"value": {"integer_value": int(number)}}
        found = where("A.a = @1", positional_bindings=[bound])
        assert found == compare("a", value={"integerValue": number})


def test_aggregations_in_both_forms():
    functions = "COUNT(*) AS n, COUNT_UP_TO(@seven), SUM(A.a), AVG(b) AS `avg`"
    expected = {
        "nestedQuery": {"kind": [{"name": "A"}], "filter": compare("a")},
        "aggregations": [
            {"count": {}, "alias": "n"},
            {"count": {"upTo": "7"}},
            {"sum": {"property": {"name": "a"}}},
            {"avg": {"property": {"name": "b"}}, "alias": "avg"},
        ],
    }
    for text in (
        f"SELECT {functions} FROM A WHERE a = 7",
        f"AGGREGATE {functions} OVER (SELECT * FROM A WHERE a = 7)",
    ):
        assert MessageToDict(gql.aggregation_query_of(message(text), PARTITION)) == expected
    with pytest.raises(BadQueryError, match="no aggregation"):
        gql.aggregation_query_of(message("SELECT * FROM A"), PARTITION)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends too early"),
        ("DELETE FROM A", "unexpected 'DELETE"),
        ("SELECT * FROM A;", "unexpected ';'"),
        ("SELECT * FROM Order", "write `Order`"),
        ("SELECT COUNT(*) FROM A", "runAggregationQuery"),
        ("SELECT COUNT(*) FROM A LIMIT 1", "unexpected 'LIMIT"),
        ("SELECT * WHERE a = b", "unexpected 'b'"),
        ("SELECT * WHERE a = falſe", "unexpected 'falſe'"),
        ("SELECT * WHERE a ın ARRAY(1)", "unexpected 'ın"),
        ("SELECT * ORDER BY a deſc", "unexpected 'deſc'"),
        ("SELECT * WHERE 1 in$b", "unexpected 'in"),
        ("SELECT * WHERE a = '" + "long " * 100_000, "unexpected"),
        ("SELECT * WHERE a IS TRUE", "only with NULL"),
        ("SELECT * WHERE a = 'two\nlines'", "unexpected"),
        (r"SELECT * WHERE a = '\q'", "not an escape"),
        ("SELECT * WHERE a = 9223372036854775808", "64 bits"),
        ("SELECT * WHERE a = 1e999", "too large"),
        ("SELECT * WHERE a = KEY(A, 0)", "positive ID"),
        ("SELECT * WHERE a = KEY(A, '')", "needs a name"),
        ("SELECT * WHERE a = BLOB('YQ==')", "without padding"),
        ("SELECT * WHERE a = DATETIME('2013-09-29T09:30:20+00:00')", "Z for UTC"),
        ("SELECT * WHERE a = DATETIME('2013-02-29T09:30:20Z')", "out of range|in range"),
        ("SELECT * WHERE a = @other", "nothing is bound to @other"),
        ("SELECT * WHERE a = @1", "nothing is bound to @1"),
        ("SELECT * WHERE a = @mark", "only in LIMIT or OFFSET"),
        ("SELECT * LIMIT 1.5", "not an integer"),
        ("SELECT * LIMIT 3000000000", "32 bits"),
        ("SELECT * LIMIT FIRST(1, 2)", "one cursor and one count"),
        ("SELECT * OFFSET 1 + @mark", "cursor comes before"),
        ("SELECT * OFFSET @mark +17", "unexpected '\\+17'"),
        ("SELECT * WHERE " + "(" * 10_000, "nest at most"),
        ("SELECT " + "a," * 30_000, "at most 50000"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(BadQueryError, match=cause):
        query(text)


@pytest.mark.parametrize(
    "rest",
    [
        "WHERE a = 1",
        "WHERE a IS NULL",
        "WHERE a = KEY(A, 1)",
        "WHERE a IN ARRAY(@seven)",
        "LIMIT 1",
    ],
)
def test_literals_must_be_allowed(rest):
    with pytest.raises(BadQueryError, match="allow_literals"):
        query(f"SELECT * FROM A {rest}", allow_literals=False)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"positional_bindings": [NAMED["seven"]]}, "does not use positional binding @1"),
        ({"named_bindings": {"__x__": NAMED["seven"]}}, "cannot be the name"),
        ({"named_bindings": {"seven": {}}}, "a value or a cursor"),
        ({"named_bindings": {"seven": {"value": {"string_value": "7"}}}}, "must be an integer"),
    ],
)
def test_bad_bindings(fields, cause):
    with pytest.raises(BadQueryError, match=cause):
        query("SELECT * LIMIT @seven", **fields)
