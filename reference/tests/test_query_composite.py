"""The composite indexes that queries need, beside those that Google's SDK asks for."""

import random

import pytest
import yaml

from entitygroups.core.editions import DATASTORE, FIRESTORE
from entitygroups.core.errors import BadFilterError, InvalidError
from entitygroups.core.keys import partition_of
from entitygroups.query import KEY, Filter, Or, Order, Query
from entitygroups.query.composite import Index, index_yaml, needed_indexes

PARTITION = partition_of("example")
ROOT = PARTITION.key("Task", "root")
NAMES = ["a", "b", "c", "d"]


def task(**parts):
    return Query(PARTITION, "Task", **parts)


def index(*names, ancestor=False):
    return Index("Task", ancestor, tuple(Order(n.lstrip("-"), n[0] == "-") for n in names))


def random_query(rng):
    def compare(name, operator):
        return Filter(name, operator, ROOT if name == KEY else rng.randrange(3))

    names = [*NAMES, KEY]
    filters = [compare(rng.choice(names), "=") for _ in range(rng.choice([0, 0, 1, 2, 3]))]
    orders = [Order(rng.choice(names), rng.random() < 0.4) for _ in range(rng.randrange(3))]
    if rng.random() < 0.4:
        name = rng.choice(names)
        filters.append(compare(name, rng.choice(["<", "<=", ">", ">="])))
        if orders:
            orders.insert(0, Order(name, rng.random() < 0.4))
    projection = rng.sample(NAMES, rng.choice([0, 0, 1, 2, 3]))
    return task(
        ancestor=rng.choice([None, None, ROOT]),
        filters=filters,
        orders=orders,
        projection=projection,
        distinct_on=projection[: rng.randrange(3)],
    )


def served_queries(rng, count):
    while count:
        query = random_query(rng)
        try:
            needed = needed_indexes(query, DATASTORE)
        except InvalidError:
            continue
        yield query, needed
        count -= 1


def nearby_indexes(rng, perfect):
    """Pieces of an index, some spoiled, that may or may not merge into it."""
    for _ in range(rng.randrange(1, 5)):
        cut = rng.randrange(len(perfect.properties))
        properties = rng.sample(perfect.properties[:cut], rng.randint(0, cut))
        properties += perfect.properties[cut:]
        at = rng.randrange(len(properties))
        if rng.random() < 0.2:
            properties[at] = Order(properties[at].name, not properties[at].descending)
        elif rng.random() < 0.2:
            properties.insert(rng.randrange(len(properties)), properties.pop(at))
        yield Index("Task", perfect.ancestor ^ (rng.random() < 0.3), tuple(properties))


@pytest.fixture
def sdk():
    return pytest.importorskip("google.appengine.datastore.datastore_index")


def sdk_query(sdk, query):
    message = sdk.datastore_pb.Query(kind=query.kind)
    if query.ancestor:
        message.ancestor.app = "example"
    for item in query.filters:
        operator = ["<", "<=", ">", ">=", "="].index(item.operator) + 1
        message.filter.add(op=operator).property.add(name=item.name)
    for order in query.orders:
        message.order.add(property=order.name, direction=1 + order.descending)
    message.property_name.extend(query.projection)
    message.group_by_property_name.extend(query.distinct_on)
    return message


def test_random_queries_need_the_index_that_the_sdk_recommends(sdk):
    composite = 0
    for query, needed in served_queries(random.Random(1), 3000):
        required, kind, ancestor, properties = sdk.CompositeIndexForQuery(sdk_query(sdk, query))
        specs = sdk.GetRecommendedIndexProperties(properties)
        orders = tuple(Order(spec.name, spec.direction == sdk.DESCENDING) for spec in specs)
        assert needed == [Index(kind, ancestor, orders)] * required, query
        composite += required
    assert 1000 < composite < 2500


def test_declared_indexes_merge_when_the_sdk_merges_them(sdk):
    rng = random.Random(2)
    outcomes = []
    for query, needed in served_queries(rng, 600):
        if needed:
            declared = list(nearby_indexes(rng, needed[0]))
            definitions = sdk.ParseIndexDefinitions(index_yaml(declared)).indexes
            met = sdk.MinimalCompositeIndexForQuery(sdk_query(sdk, query), definitions) is None
            assert (needed_indexes(query, DATASTORE, declared) == []) == met, (query, declared)
            outcomes.append(met)
    assert min(outcomes.count(True), outcomes.count(False)) > 50


def test_two_indexes_with_one_sort_answer_both_equalities():
    query = task(filters=[Filter("a", "=", 1), Filter("b", "=", 1)], orders=[Order("c")])
    assert needed_indexes(query, DATASTORE, [index("a", "c"), index("b", "c")]) == []
    assert needed_indexes(query, DATASTORE, [index("a", "c")]) == [index("a", "b", "c")]


def test_each_alternative_needs_its_own_index():
    either = Or([Filter("a", "=", 1), Filter("b", "in", (1, 2))])
    assert needed_indexes(task(filters=[either]), FIRESTORE) == []
    sorted_query = task(filters=[either], orders=[Order("c", descending=True)])
    assert needed_indexes(sorted_query, FIRESTORE) == [index("a", "-c"), index("b", "-c")]


@pytest.mark.parametrize("negation", [Filter("b", "!=", 1), Filter("b", "not in", (1, 2))])
def test_a_negation_is_an_inequality(negation):
    assert needed_indexes(task(filters=[negation]), FIRESTORE) == []
    query = task(filters=[negation, Filter("c", "=", 1)])
    assert needed_indexes(query, FIRESTORE) == [index("c", "b")]


def test_several_inequalities_need_one_index_in_an_edition_that_serves_them():
    query = task(filters=[Filter("b", ">", 1), Filter("a", "<", 1), Filter(KEY, ">", ROOT)])
    assert needed_indexes(query, FIRESTORE) == [index("a", "b")]
    assert needed_indexes(query, FIRESTORE, [index("b", "-a")]) == []
    with pytest.raises(BadFilterError, match="inequalities on one property"):
        needed_indexes(query, DATASTORE)


def test_a_sum_reads_its_property_from_the_index():
    done = task(filters=[Filter("done", "=", True)])
    assert needed_indexes(task(), FIRESTORE, summed=["hours"]) == []
    assert needed_indexes(done, FIRESTORE, summed=["done"]) == []
    assert needed_indexes(done, FIRESTORE, summed=["hours"]) == [index("done", "hours")]
    assert needed_indexes(task(), FIRESTORE, summed=["b", "a"]) == [index("a", "b")]


@pytest.mark.parametrize(
    "name",
    ["a.b", "no", "Null", "1", "1e3", "a: b", "#", 'a"\\', "书", "a\n\x85\u2028", "😀", " a"],
)
def test_any_name_is_read_back_as_it_was_written(name):
    text = index_yaml([Index(name, True, (Order(name, descending=True),))])
    properties = [{"name": name, "direction": "desc"}]
    assert yaml.safe_load(text) == {
        "indexes": [{"kind": name, "ancestor": True, "properties": properties}]
    }
