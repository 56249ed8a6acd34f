"""Lookups, commits, IDs and transactions, over each transport."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from entitygroups.server.process import running
from serving import TRANSPORTS, Api, RefusedError, embedded, key, put, value, values

A, B = key("A", 1), key("B", "olá")
EVERY_VALUE = {
    "null": {"nullValue": None},
    "false": {"booleanValue": False},
    "zero": {"integerValue": "0"},
    "least": {"integerValue": str(-(2**63))},
    "exact": {"integerValue": "9007199254740993"},
    "whole": {"doubleValue": 1.0},
    "nan": {"doubleValue": "NaN"},
    "infinity": {"doubleValue": "-Infinity"},
    "epoch": {"timestampValue": "1970-01-01T00:00:00Z"},
    "first": {"timestampValue": "0001-01-01T00:00:00.000001Z"},
    "last": {"timestampValue": "9999-12-31T23:59:59.999999Z"},
    "empty text": {"stringValue": ""},
    "名字": {"stringValue": "{\0\U0001f600"},
    "long": {"stringValue": "x" * 2000, "meaning": 15, "excludeFromIndexes": True},
    "empty blob": {"blobValue": ""},
    "blob": {"blobValue": "/wA=", "meaning": 22},
    "origin": {"geoPointValue": {}},
    "point": {"geoPointValue": {"latitude": -22.9, "longitude": 180.0}},
    "key": {"keyValue": key("A", -1, "B", "7", projectId="p", databaseId="d", namespaceId="n")},
    "empty list": {"arrayValue": {}},
    "list": value([{"nullValue": None, "excludeFromIndexes": True}, 2, embedded(a=[1])]),
    "empty entity": {"entityValue": {}},
    "entity": {"entityValue": {"key": key("__x__"), "properties": values(a=1)}},
    "user": embedded(email="a@example.com") | {"meaning": 20, "excludeFromIndexes": True},
    "dotted.name": value(1),
}


@pytest.fixture(params=TRANSPORTS)
def api(request, datastore_server):
    return Api(datastore_server, request.param)


@pytest.fixture
def rest(datastore_server):
    return Api(datastore_server)


def test_every_value_comes_back_as_it_was_stored(api):
    api.write(put(A, **EVERY_VALUE))
    assert api.get(A) == EVERY_VALUE
    assert api.query("A")["entityResults"][0]["entity"] == {"key": A, "properties": EVERY_VALUE}


def test_a_timestamp_is_rounded_down_to_microseconds(api):
    api.write(put(A, t={"timestampValue": "1969-12-31T23:59:59.999999999Z"}))
    assert api.get(A) == {"t": {"timestampValue": "1969-12-31T23:59:59.999999Z"}}


def test_projects_databases_and_namespaces_are_apart(api):
    places = [{}, {"projectId": "other"}, {"databaseId": "other"}]
    for number, place in enumerate(places):
        for namespace in ("", "other"):
            where = key("A", 1, namespaceId=namespace, **place)
            assert api.get(where, **place) is None
            api.write(put(where, n=number), **place)
    for number, place in enumerate(places):
        assert api.get({"path": A["path"]}, **place) == values(n=number)
    for place in places[1:]:
        with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*'other'"):
            api.get(key("A", 1, **place))


def test_each_refusal_has_its_status(api):
    api.write(put(A, "insert"))
    with pytest.raises(RefusedError, match="ALREADY_EXISTS"):
        api.write(put(A, "insert"))
    with pytest.raises(RefusedError, match="NOT_FOUND"):
        api.write(put(B, "update"))
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*\[write.once\]"):
        api.write(put(A), {"delete": A})
    with pytest.raises(RefusedError, match=r"NOT_FOUND.*\[write.update\]"):
        api.write(put(key(*["K", "\U0001f600" * 370] * 4), "update"))


def test_ids_are_assigned_allocated_and_reserved(api):
    [first] = api.call("AllocateIds", keys=[key("A")])["keys"]
    api.server.reset()
    api.call("ReserveIds", keys=[first])
    named, assigned = api.write(put(B), put(key("A"), n=1))
    assert "key" not in named
    assert assigned["key"] != first
    assert api.get(assigned["key"]) == values(n=1)


def test_versions_grow_even_across_a_delete(api):
    written = [api.write(one)[0]["version"] for one in (put(A), {"delete": A}, put(A))]
    assert 0 < int(written[0]) < int(written[1]) < int(written[2])
    assert api.call("Lookup", keys=[A])["found"][0]["version"] == written[2]


@pytest.mark.parametrize("how", [{}, {"singleUseTransaction": {}}])
def test_a_stale_base_version_leaves_out_its_mutation(rest, how):
    old = rest.write(put(A, n=1) | {"baseVersion": 0}, **how)[0]["version"]
    [new] = rest.write(put(A, n=2) | {"baseVersion": old}, **how)
    stale = put(A, n=3) | {"baseVersion": old}
    assert rest.write(stale, put(B), **how)[0] == new | {"conflictDetected": True}
    with pytest.raises(RefusedError, match="FAILED_PRECONDITION"):
        rest.write({"delete": B}, stale | {"conflictResolutionStrategy": "FAIL"}, **how)
    assert (rest.get(A), rest.get(B)) == (values(n=2), {})


def test_racing_masked_writes_lose_no_property(tmp_path):
    names = [f"p{number}" for number in range(60)]
    with running("--store", str(tmp_path / "data")) as server, ThreadPoolExecutor(8) as pool:
        rest = Api(server)
        writes = [put(A, **{name: 1}) | {"propertyMask": {"paths": [name]}} for name in names]
        list(pool.map(rest.write, writes))
        assert rest.get(A).keys() == set(names)


@pytest.mark.parametrize("how", [{}, {"singleUseTransaction": {}}])
def test_a_mask_narrows_writes_and_reads(rest, how):
    rest.write(put(A, kept=1, gone=1, inner=embedded(a=1, b=1), **{"x.y": 1}))
    mask = {"paths": ["gone", "inner.b", r"x\.y", "new.c", "__key__"]}
    change = put(A, kept=2, inner=embedded(a=2, b=2), new=embedded(c=2, d=2), **{"x.y": 2})
    rest.write(change | {"propertyMask": mask}, **how)
    masked = values(inner=embedded(b=2), new=embedded(c=2), **{"x.y": 2})
    assert rest.get(A) == masked | values(kept=1, inner=embedded(a=1, b=2))
    assert rest.get(A, propertyMask=mask) == masked
    batch = rest.call("RunQuery", query={}, propertyMask=mask)["batch"]
    assert batch["entityResults"][0]["entity"]["properties"] == masked


def test_the_loser_of_a_race_is_aborted_and_can_roll_back(api):
    first = api.begin()
    second = api.call("Lookup", keys=[A], readOptions={"newTransaction": {}})["transaction"]
    api.get(A, readOptions={"transaction": first})
    api.write(put(A, n=1), transaction=first)
    with pytest.raises(RefusedError, match="ABORTED"):
        api.write(put(A, n=2), transaction=second)
    assert api.call("Rollback", transaction=second) == {}
    assert api.get(A) == values(n=1)
    for ended in (first, second):
        with pytest.raises(RefusedError, match="INVALID_ARGUMENT"):
            api.write(transaction=ended)


def test_a_read_only_transaction_keeps_its_snapshot_and_cannot_write(api):
    reading = api.begin(readOnly={})
    assert api.get(A, readOptions={"transaction": reading}) is None
    api.write(put(A))
    assert api.get(A, readOptions={"transaction": reading}) is None
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*read-only"):
        api.write(put(B), transaction=reading)
    assert api.write(transaction=reading) == []


def test_a_single_use_transaction_is_atomic_and_ordered(api):
    with pytest.raises(RefusedError, match="NOT_FOUND"):
        api.write(put(A), put(B, "update"), singleUseTransaction={})
    assert api.get(A) is None
    api.write(put(A, n=1), {"delete": A}, put(A, "insert", n=2), singleUseTransaction={})
    assert api.get(A) == values(n=2)


@pytest.mark.parametrize(("count", "size"), [(9, 900_000), (120, 50_000)])
def test_large_replies_stay_within_what_a_grpc_client_takes(datastore_server, count, size):
    api = Api(datastore_server, "grpc")
    text = {"stringValue": "x" * size, "excludeFromIndexes": True}
    keys = [key("A", number + 1) for number in range(count)]
    api.write(*[put(one, text=text) for one in keys])

    found, reply = [], {"deferred": keys}
    while "deferred" in reply:
        reply = api.call("Lookup", keys=reply["deferred"])
        found += [result["entity"]["key"] for result in reply["found"]]
    assert found == keys

    found, batch = [], {"moreResults": "NOT_FINISHED", "endCursor": ""}
    while batch["moreResults"] == "NOT_FINISHED":
        batch = api.query("A", startCursor=batch["endCursor"])
        found += [result["entity"]["key"] for result in batch["entityResults"]]
    assert (found, batch["moreResults"]) == (keys, "NO_MORE_RESULTS")


def test_a_lookup_has_at_most_1000_keys(rest):
    keys = [key("A", number + 1) for number in range(1001)]
    assert len(rest.call("Lookup", keys=keys[:1000])["missing"]) == 1000
    with pytest.raises(RefusedError, match=r"INVALID_ARGUMENT.*1000 keys"):
        rest.call("Lookup", keys=keys)


LEFT_OUT = [
    ("explain", "RunQuery", {"query": {}, "explainOptions": {}}),
    ("explain", "RunAggregationQuery", {"aggregationQuery": {}, "explainOptions": {}}),
    ("vector search", "RunQuery", {"query": {"findNearest": {}}}),
]


@pytest.mark.parametrize(("feature", "method", "fields"), LEFT_OUT)
def test_what_is_left_out_is_refused_by_name(api, feature, method, fields):
    with pytest.raises(RefusedError, match=f"UNIMPLEMENTED.*{feature}"):
        api.call(method, **fields)
    assert api.get(A) is None


def test_the_admin_api_is_refused_by_name(rest):
    with pytest.raises(RefusedError, match=r"UNIMPLEMENTED.*DatastoreAdmin/ListIndexes"):
        rest.call_grpc("/google.datastore.admin.v1.DatastoreAdmin/ListIndexes", b"")
    with pytest.raises(RefusedError, match=r"UNIMPLEMENTED.*admin API"):
        rest.call("Export")
