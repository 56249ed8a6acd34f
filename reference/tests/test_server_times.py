"""Times and versions in replies, reads of the past, and transforms."""

import pytest
from google.protobuf.timestamp_pb2 import Timestamp

from serving import Api, RefusedError, identifiers, key, put, under, value, values

A, B = key("A", 1), key("A", 2)


@pytest.fixture
def api(datastore_server):
    return Api(datastore_server)


def test_replies_carry_the_times_of_the_commits(api):
    [first] = api.write(put(A, n=1))
    commit = api.call("Commit", transaction=api.begin(), mutations=[put(A, n=2), {"delete": B}])
    second, deleted = commit["mutationResults"]
    assert first["createTime"] == first["updateTime"] == second["createTime"]
    assert second["updateTime"] == commit["commitTime"] != first["updateTime"]
    assert deleted.keys() == {"version"}

    lookup, batch = api.call("Lookup", keys=[A, B]), api.query("A", filter=under(A))
    for result in (lookup["found"][0], batch["entityResults"][0]):
        assert second.items() <= result.items()
    assert int(lookup["missing"][0]["version"]) >= int(second["version"])
    assert int(batch["snapshotVersion"]) >= int(second["version"])
    assert "readTime" in lookup and "readTime" in batch
    assert not {"snapshotVersion", "readTime"} & api.query("A").keys()  # it may lag


def test_index_updates_count_the_entries_that_change(api):
    def count(mutation):
        reply = api.call("Commit", mode="NON_TRANSACTIONAL", mutations=[mutation])
        return reply.get("indexUpdates", 0)

    unindexed = {"stringValue": "x", "excludeFromIndexes": True}
    assert count(put(A, n=[1, 2], text=unindexed)) == 5
    assert count(put(A, n=[1, 2], text=unindexed)) == 0
    assert count(put(A, n=[1, 3])) == 4
    assert count(put(A, n=[{"booleanValue": True}, 3])) == 4
    assert count(put(A, n=3)) == 2
    assert count({"delete": A}) == 3


def test_every_read_can_be_of_the_past(api):
    past = {"readTime": api.write(put(A, n=1))[0]["updateTime"]}
    api.write(put(A, n=2), put(B, n=2))
    query = {"kind": [{"name": "A"}]}
    total = {"nestedQuery": query, "aggregations": [{"alias": "n", "count": {}}]}
    assert api.get(A, readOptions=past) == values(n=1)
    assert api.get(B, readOptions={"transaction": api.begin(readOnly=past)}) is None
    batch = api.call("RunQuery", query=query, readOptions=past)["batch"]
    assert (identifiers(batch), batch["readTime"]) == ([1], past["readTime"])
    batch = api.call("RunAggregationQuery", aggregationQuery=total, readOptions=past)["batch"]
    assert batch["aggregationResults"] == [{"aggregateProperties": values(n=1)}]


@pytest.mark.parametrize(
    ("time", "refusal"),
    [
        ("2001-01-01T00:00:00Z", "FAILED_PRECONDITION"),
        ("2999-01-01T00:00:00Z", "INVALID_ARGUMENT.*future"),
        ("2001-01-01T00:00:00.000000001Z", "INVALID_ARGUMENT.*microseconds"),
    ],
)
@pytest.mark.datastore_server("firestore")
def test_a_time_that_is_not_kept_is_refused(api, time, refusal):
    with pytest.raises(RefusedError, match=refusal):
        api.get(A, readOptions={"readTime": time})


def test_edition_datastore_takes_a_read_time_in_nanoseconds_as_javas_clock_gives(api):
    time = Timestamp()
    time.FromJsonString(api.write(put(A, n=1))[0]["updateTime"])
    time.nanos += 999
    assert api.get(A, readOptions={"readTime": time.ToJsonString()}) == values(n=1)


def test_a_write_can_depend_on_the_update_time(api):
    based = {"updateTime": api.write(put(A, n=1))[0]["updateTime"]}
    assert "conflictDetected" not in api.write(put(A, n=2) | based)[0]
    assert api.write(put(A, n=3) | based)[0]["conflictDetected"]
    assert api.get(A) == values(n=2)


def test_transforms_apply_in_order_and_give_their_results(api):
    api.write(put(A, n=1, tags=["a", "b"]))
    transforms = [
        {"property": "n", "increment": value(4)},
        {"property": "n", "maximum": value(7.5)},
        {"property": "n", "minimum": value(6)},
        {"property": "tags", "appendMissingElements": value(["b", "c"])["arrayValue"]},
        {"property": "tags", "removeAllFromArray": value(["a"])["arrayValue"]},
        {"property": r"seen\.at", "setToServerValue": "REQUEST_TIME"},
    ]
    [result] = api.write(put(A) | {"propertyMask": {}, "propertyTransforms": transforms})
    *results, now = result["transformResults"]
    assert results == [value(5), value(7.5), value(6), *[{"nullValue": None}] * 2]
    assert api.get(A) == values(n=6, tags=["b", "c"]) | {"seen.at": now}


@pytest.mark.parametrize(
    "transform",
    [
        {"property": "n"},
        {"property": "n", "setToServerValue": "SERVER_VALUE_UNSPECIFIED"},
        {"property": "n", "increment": value("one")},
        {"property": "", "increment": value(1)},
        {"property": "__key__", "increment": value(1)},
    ],
    ids=str,
)
def test_a_malformed_transform_is_refused(api, transform):
    with pytest.raises(RefusedError, match="INVALID_ARGUMENT"):
        api.write(put(A) | {"propertyTransforms": [transform]})
