"""Aggregations and metadata queries."""

import math
from datetime import datetime

import pytest

from entitygroups.core.errors import BadQueryError, TransactionFailedError
from entitygroups.core.keys import partition_of
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Embedded, Point, Tagged, frozen
from entitygroups.query import KEY, Filter, Order, Query, run
from entitygroups.query.aggregation import Aggregation, aggregate, count
from entitygroups.stores.opening import open_datastore
from writing import put

HOME = partition_of("example")
ALL = Query(HOME, "A")
COUNT, SUM, AVG = Aggregation("count"), Aggregation("sum", "n"), Aggregation("avg", "n")


@pytest.fixture(params=["memory", "file"])
def datastore(request, tmp_path):
    opened = open_datastore(None if request.param == "memory" else tmp_path / "data", "firestore")
    yield opened
    opened.storage.close()


def totals(query, aggregations, source):
    return list(aggregate(query, aggregations, source).values())


def store(datastore, *numbers):
    datastore.write([put(HOME.key("A", at + 1), {"n": n}) for at, n in enumerate(numbers)])


@pytest.mark.parametrize(
    ("numbers", "total", "average"),
    [
        ([], 0, None),
        ([1, 2], 3, 1.5),
        ([1, 3.0], 4.0, 2.0),
        ([4, None, True, "5", Tagged(6, indexed=False)], 4, 4.0),
        ([1, datetime(1970, 1, 1, 0, 0, 0, 3)], 4, 2.0),
        ([(1, 2), Tagged(3, meaning=13)], 6, 2.0),
        ([2**62, 2**62], 2.0**63, 2.0**62),
        ([2**62, 2**62, -1], 2**63 - 1, (2**63 - 1) / 3),
        ([1, math.inf], math.inf, math.inf),
        ([1, math.nan], math.nan, math.nan),
    ],
)
def test_sum_and_average(datastore, numbers, total, average):
    store(datastore, *numbers)
    assert repr(totals(ALL, [SUM, AVG], datastore)) == repr([total, average])


@pytest.mark.parametrize(
    ("changes", "size", "total"),
    [
        ({}, 4, 10),
        ({"limit": 2}, 2, 3),
        ({"limit": 0}, 0, 0),
        ({"offset": 3}, 1, 4),
        ({"offset": 9}, 0, 0),
        ({"offset": 1, "limit": 2, "orders": [Order(KEY)]}, 2, 5),
        ({"filters": [Filter("n", "=", 3)]}, 1, 3),
        ({"filters": [Filter("n", "in", (1, 4))]}, 2, 5),
        ({"filters": [Filter(KEY, ">", HOME.key("A", 2))]}, 2, 3),
    ],
)
def test_aggregations_follow_the_query(datastore, changes, size, total):
    store(datastore, 4, 3, 2, 1)
    query = ALL._replace(**changes)
    assert totals(query, [COUNT, COUNT._replace(up_to=1)], datastore) == [size, min(size, 1)]
    assert totals(query, [COUNT, SUM], datastore) == [size, total]


def test_a_count_beside_a_sum_leaves_out_entities_without_the_property(datastore):
    datastore.write([put(HOME.key("A", 1), {"n": 5}), put(HOME.key("A", 2), {})])
    assert totals(ALL, [COUNT], datastore) == [2]
    assert totals(ALL, [COUNT, SUM], datastore) == [1, 5]


def test_a_count_meets_a_list_once_for_each_element_in_the_range(datastore):
    store(datastore, (1, 2, 3))
    query = ALL._replace(filters=[Filter("n", ">", 1)])
    assert totals(query, [COUNT], datastore) == [2]
    assert count(query, datastore, 1000)[0] == 1


@pytest.mark.parametrize("name", [KEY, "__scatter__"])
def test_only_a_property_can_be_summed(datastore, name):
    with pytest.raises(BadQueryError, match="only a property"):
        aggregate(ALL, [Aggregation("sum", name)], datastore)


def test_aggregations_without_an_alias_are_numbered(datastore):
    found = aggregate(ALL, [COUNT, COUNT._replace(alias="all"), SUM], datastore)
    assert list(found) == ["property_1", "all", "property_2"]


@pytest.mark.parametrize("aggregation", [COUNT, SUM])
def test_a_transaction_conflicts_if_its_aggregation_changes(datastore, aggregation):
    store(datastore, 1)
    transaction = Transaction(datastore)
    assert totals(ALL, [aggregation], transaction) == [1]
    store(datastore, 1, 2)
    transaction.write([put(HOME.key("B", 1), {})])
    with pytest.raises(TransactionFailedError):
        transaction.commit()


def names(datastore, kind, partition=HOME, **fields):
    page = run(Query(partition, kind, **fields), datastore)
    return [entity.key.identifier for entity in page.entities]


def test_namespaces_and_kinds_are_those_that_hold_entities(datastore):
    other = partition_of("example", "other")
    keys = [HOME.key("Absent", 1).child("B", 1), HOME.key("A", 1), HOME.key("A", 2)]
    keys += [other.key("C", 1), partition_of("example", "far", "database").key("D", 1)]
    datastore.write([put(key, {}) for key in keys])
    assert names(datastore, "__namespace__") == [1, "other"]
    assert names(datastore, "__kind__") == ["A", "B"]
    assert names(datastore, "__kind__", other) == ["C"]
    datastore.write([put(keys[0], None), put(keys[3], None)])
    assert names(datastore, "__namespace__", other) == [1]
    assert names(datastore, "__kind__") == ["A"]


def test_metadata_can_be_filtered_and_paged_by_key_only(datastore):
    datastore.write([put(HOME.key(kind, 1), {}) for kind in "ABC"])
    after_a = Filter(KEY, ">", HOME.key("__kind__", "A"))
    assert names(datastore, "__kind__", filters=[after_a], keys_only=True) == ["B", "C"]
    cursor = run(Query(HOME, "__kind__", limit=2), datastore).cursor()
    assert names(datastore, "__kind__", start=cursor) == ["C"]
    for fields in ({"filters": [Filter("n", "=", 1)]}, {"orders": [Order(KEY, descending=True)]}):
        with pytest.raises(BadQueryError):
            names(datastore, "__kind__", **fields)


def test_properties_are_the_indexed_ones_with_their_representations(datastore):
    first = {
        "a": (b"", 1.5),
        "e": Embedded(None, frozen({"x": None})),
        "u": Tagged(1, indexed=False),
    }
    second = {"a": datetime(2020, 1, 1), "b": (True, Point(0.0, 0.0), HOME.key("A", 1))}
    datastore.write([put(HOME.key("A", 1), first), put(HOME.key("A", 2), second)])
    datastore.write([put(HOME.key("B", 1), {"z": 1})])
    assert names(datastore, "__property__") == ["a", "b", "e.x", "z"]
    page = run(Query(HOME, "__property__", HOME.key("__kind__", "A")), datastore)
    assert [entity.properties["property_representation"] for entity in page.entities] == [
        ("DOUBLE", "INT64", "STRING"),
        ("BOOLEAN", "POINT", "REFERENCE"),
        ("NULL",),
    ]
