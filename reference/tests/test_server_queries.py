"""Query messages reach the engine intact, and its pages come back truthfully."""

from unittest.mock import ANY

import pytest

from serving import (
    TRANSPORTS,
    Api,
    RefusedError,
    combine,
    compare,
    embedded,
    identifiers,
    key,
    named,
    put,
    under,
    values,
)

ROOT = key("Root", 1)
NOON = {"timestampValue": "1970-01-01T12:00:00Z"}


@pytest.fixture(params=TRANSPORTS[:1] + TRANSPORTS[2:])
def api(request, datastore_server):
    api = Api(datastore_server, request.param)
    parents = {1: ("Root", 1), 2: ("Root", 1), 3: ("Root", 1), 4: ("Root", 2)}
    for n, parent in parents.items():
        api.write(put(key(*parent, "A", n), n=n, tags=[n % 2, 9], at=NOON, inner=embedded(x=-n)))
    return api


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        (compare("n", "EQUAL", 2), [2]),
        (compare("n", "LESS_THAN", 2), [1]),
        (compare("n", "LESS_THAN_OR_EQUAL", 2), [1, 2]),
        (compare("n", "GREATER_THAN", 2), [3, 4]),
        (compare("n", "GREATER_THAN_OR_EQUAL", 2), [2, 3, 4]),
        (compare("n", "NOT_EQUAL", 2), [1, 3, 4]),
        (compare("n", "IN", [4, 2]), [2, 4]),
        (compare("n", "NOT_IN", [4, 2]), [1, 3]),
        (compare("inner.x", "LESS_THAN", -2), [4, 3]),
        (compare("__key__", "EQUAL", {"keyValue": key("Root", 2, "A", 4)}), [4]),
        (under(ROOT), [1, 2, 3]),
        (
            combine("AND", under(ROOT), compare("tags", "EQUAL", 0), compare("tags", "EQUAL", 9)),
            [2],
        ),
        (combine("OR", compare("n", "EQUAL", 1), compare("tags", "EQUAL", 0)), [1, 2, 4]),
        (
            combine("OR", *[combine("AND", under(ROOT), compare("n", "EQUAL", n)) for n in (1, 4)]),
            [1],
        ),
    ],
)
def test_filters(api, condition, expected):
    assert identifiers(api.query("A", filter=condition)) == expected


def test_branches_cannot_have_different_ancestors(api):
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*same ancestor"):
        api.query("A", filter=combine("OR", under(ROOT), compare("n", "EQUAL", 4)))


@pytest.mark.parametrize("operator", ["AND", "OR"])
def test_not_in_excludes_in_and_or(api, operator):
    other = compare("tags", "IN", [9]) if operator == "AND" else compare("tags", "EQUAL", 9)
    both = combine("AND", under(ROOT), combine(operator, compare("n", "NOT_IN", [1]), other))
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*NOT IN cannot"):
        api.query("A", filter=both)


def test_offsets_and_cursors(api):
    order = [{"property": {"name": "n"}, "direction": "DESCENDING"}]
    batch = api.query("A", order=order, offset=1, limit=2)
    assert (identifiers(batch), batch["skippedResults"]) == ([3, 2], 1)
    for cursor, rest in [
        (batch["skippedCursor"], [3, 2, 1]),
        (batch["entityResults"][0]["cursor"], [2, 1]),
        (batch["endCursor"], [1]),
    ]:
        assert identifiers(api.query("A", order=order, startCursor=cursor)) == rest
    before = api.query("A", order=order, endCursor=batch["endCursor"])
    assert (identifiers(before), before["moreResults"]) == ([4, 3, 2], "MORE_RESULTS_AFTER_CURSOR")


def test_more_results_is_truthful(api):
    assert api.query("A", limit=0)["moreResults"] == "MORE_RESULTS_AFTER_LIMIT"
    assert api.query("A", limit=3)["moreResults"] == "MORE_RESULTS_AFTER_LIMIT"
    assert api.query("A", limit=4)["moreResults"] == "NO_MORE_RESULTS"
    assert api.query("A")["moreResults"] == "NO_MORE_RESULTS"
    api.write(*[put(key("Many", number + 1)) for number in range(301)])
    assert api.query("Many", limit=300)["moreResults"] == "MORE_RESULTS_AFTER_LIMIT"
    assert api.query("Many", limit=301)["moreResults"] == "NOT_FINISHED"
    assert api.query("Many", offset=1)["moreResults"] == "NO_MORE_RESULTS"


def test_a_projection_gives_index_values_that_cannot_be_stored(api):
    batch = api.query("A", projection=named("tags", "at"), distinctOn=[{"name": "tags"}])
    assert (batch["entityResultType"], identifiers(batch)) == ("PROJECTION", [2, 1, 1])
    entity = batch["entityResults"][0]["entity"]
    assert entity["properties"] == {
        "tags": {"integerValue": "0", "meaning": 18},
        "at": {"integerValue": "43200000000", "meaning": 18},
    }
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*projection"):
        api.write({"upsert": entity})


def test_keys_only(api):
    batch = api.query(None, projection=named("__key__"), limit=1)
    assert batch["entityResultType"] == "KEY_ONLY"
    assert batch["entityResults"][0]["entity"] == {"key": key("Root", 1, "A", 1)}


def test_a_query_can_begin_a_transaction_and_conflict(api):
    reply = api.call("RunQuery", query={"filter": under(ROOT)}, readOptions={"newTransaction": {}})
    api.write(put(key("Root", 1, "A", 5)))
    with pytest.raises(RefusedError, match="ABORTED"):
        api.write(put(ROOT), transaction=reply["transaction"])


def test_aggregations_have_aliases(api):
    aggregations = [
        {"count": {"upTo": 2}},
        {"sum": named("n")[0], "alias": "total"},
        {"avg": named("n")[0]},
    ]
    query = {"nestedQuery": {"kind": [{"name": "A"}]}, "aggregations": aggregations}
    assert api.call("RunAggregationQuery", aggregationQuery=query)["batch"] == {
        "aggregationResults": [
            {"aggregateProperties": values(property_1=2, total=10, property_2=2.5)}
        ],
        "moreResults": "NO_MORE_RESULTS",
        "readTime": ANY,
    }
    for wrong in ([], aggregations * 2, aggregations[1:2] * 2, [{}], [{"count": {"upTo": -1}}]):
        with pytest.raises(RefusedError, match="INVALID_ARGUMENT"):
            api.call("RunAggregationQuery", aggregationQuery=query | {"aggregations": wrong})


def test_gql_is_answered_with_the_query_that_it_stands_for(datastore_server):
    api, parent = Api(datastore_server), key("P", "a", namespaceId="n")
    children = [put(key("P", "a", "A", number, namespaceId="n"), n=number) for number in (1, 2, 3)]
    api.write(*children, put(key("A", 4, namespaceId="n"), n=4))
    text = "FROM A WHERE __key__ HAS ANCESTOR KEY(P, 'a') AND n > @1"
    gql = {"allowLiterals": True, "positionalBindings": [{"value": {"integerValue": 1}}]}
    where = {"partitionId": {"namespaceId": "n"}}
    reply = api.call("RunQuery", gqlQuery={"queryString": f"SELECT * {text}", **gql}, **where)
    assert identifiers(reply["batch"]) == [2, 3]
    assert under(parent) in reply["query"]["filter"]["compositeFilter"]["filters"]
    gql["queryString"] = f"SELECT SUM(n) AS total {text}"
    reply = api.call("RunAggregationQuery", gqlQuery=gql, **where)
    [result] = reply["batch"]["aggregationResults"]
    assert result["aggregateProperties"] == {"total": {"integerValue": "5"}}
    assert reply["query"]["aggregations"][0]["alias"] == "total"
