"""The indexed search must give what a plain reading of the rules gives on every entity."""

import operator
import random
from functools import cmp_to_key
from itertools import product

import pytest

from entitygroups.core.editions import DATASTORE, FIRESTORE
from entitygroups.core.keys import partition_of
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity, frozen
from entitygroups.query import KEY, And, Filter, Or, Order, Query, run
from entitygroups.query.matching import matches
from entitygroups.query.planning import plan_query
from entitygroups.stores.opening import open_datastore
from writing import put

HOME = partition_of("example")
ROOTS = [HOME.key("R", 1), HOME.key("R", "big")]
COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def random_key(rng):
    key = rng.choice([HOME.key, ROOTS[0].child, *[ROOTS[1].child] * 6])("K", rng.randint(1, 200))
    return key.child("K", rng.choice("ab")) if rng.random() < 0.2 else key


def random_value(rng, name):
    return rng.randint(0, {"a": 1, "b": 4, "c": 60}[name])


def random_properties(rng):
    return {
        name: tuple(random_value(rng, name) for _ in range(rng.randint(0, 3)))
        if rng.random() < 0.3
        else random_value(rng, name)
        for name in "abc"
        if rng.random() < 0.9
    }


def scramble(rng, datastore, data, count):
    for _ in range(count):
        key = random_key(rng)
        data[key] = None if rng.random() < 0.15 else random_properties(rng)
        datastore.write([put(key, data[key])])


def random_query(rng):
    """A query, and its filters as alternatives."""
    names = rng.sample(["a", "b", "c", KEY], 4)
    unequal = names[0] if rng.random() < 0.5 else None
    shared = [
        Filter(
            unequal,
            comparison,
            random_key(rng) if unequal == KEY else random_value(rng, unequal),
        )
        for comparison in rng.sample(
            ["!=", "<", "<=", ">", ">="], rng.randint(1, 2) if unequal else 0
        )
    ]
    orders = [Order(name, rng.random() < 0.5) for name in names[: rng.randint(0, 3)]]
    options = [
        [Filter(name, "=", random_value(rng, name)) for name in rng.choices("aab", k=count)]
        for count in rng.choice([[0], [0], [1], [2], [1, 1], [1, 2, 1]])
    ]
    projected = "c" if rng.random() < 0.2 else ""
    filters = [*shared, Or([And(option) for option in options])]
    ancestor = rng.choice([None, *ROOTS])
    query = Query(HOME, "K", ancestor, filters, orders, projection=list(projected))
    return query, [shared + option for option in options], unequal


def expected(query, alternatives, unequal, data):
    orders = {}
    for name, descending in query.orders:
        if KEY not in orders:
            orders[name] = descending
    for name in filter(None, [unequal, *query.projection, KEY]):
        orders.setdefault(name, False)

    def compare(left, right):
        for a, b, descending in zip(left[0], right[0], orders.values(), strict=True):
            if a != b:
                return -1 if (a < b) != descending else 1
        return 0

    found = []
    for key, properties in data.items():
        if properties is None or (query.ancestor and key.path[:1] != query.ancestor.path):
            continue
        held = {name: properties.get(name, ()) for name in "abc"} | {KEY: key}
        held = {name: v if type(v) is tuple else [v] for name, v in held.items()}
        for filters in alternatives:
            equal = [(name, value) for name, op, value in filters if op == "="]
            ranged = [(COMPARE[op], value) for _, op, value in filters if op != "="]
            if not all(value in held[name] for name, value in equal):
                continue
            usable = {name: [v for n, v in equal if n == name] or held[name] for name in held}
            if unequal:
                usable[unequal] = [v for v in held[unequal] if all(f(v, x) for f, x in ranged)]
            for position in product(*(usable[name] for name in orders)):
                shown = {
                    n: v for n, v in zip(orders, position, strict=True) if n in query.projection
                }
                found.append((position, key, shown if query.projection else properties))
    results = []
    for _, *result in sorted(found, key=cmp_to_key(compare)):
        if tuple(result) not in results:
            results.append(tuple(result))
    return results


def results(page):
    return [(entity.key, entity.properties) for entity in page.entities]


@pytest.mark.parametrize("edition", [DATASTORE, FIRESTORE], ids=lambda edition: edition.name)
@pytest.mark.parametrize("seed", range(3))
def test_pages_and_snapshots_match_the_rules(edition, seed):
    rng = random.Random(f"{edition.name} {seed}")
    datastore, data = open_datastore(None, edition), {}
    scramble(rng, datastore, data, 250)
    for _ in range(60):
        query, alternatives, unequal = random_query(rng)
        wanted = expected(query, alternatives, unequal, data)
        source = datastore
        if (query.ancestor or edition is FIRESTORE) and rng.random() < 0.5:
            source = Transaction(datastore)
            source.get([ROOTS[0]])
            scramble(rng, datastore, data, 15)
        whole = run(query, source)
        assert results(whole) == wanted, query
        assert whole.more is None

        size, start, paged = rng.choice([3, 7, 40]), None, []
        while True:
            page = run(query._replace(start=start, limit=size), source)
            paged += results(page)
            start = page.cursor()
            if page.more is None:
                break
        assert paged == wanted, query

        first, last = sorted(rng.randint(0, len(wanted)) for _ in range(2))
        window = query._replace(start=whole.cursor(first), end=whole.cursor(last), offset=1)
        assert results(run(window, source)) == wanted[first + 1 : last], query


def test_an_entity_may_lack_the_property_of_another_alternative():
    query = Query(HOME, "K", filters=[Or([Filter("a", "=", 1), Filter("b", "=", 1)])])
    plan = plan_query(query, FIRESTORE)
    assert matches(plan, Entity(HOME.key("K", 1), frozen({"b": 1})))
    assert not matches(plan, Entity(HOME.key("K", 1), frozen({"b": 2})))


def test_the_range_that_a_query_locks_holds_just_its_results():
    rng = random.Random(0)
    data = {random_key(rng): random_properties(rng) for _ in range(100)}
    entities = [Entity(key, frozen(properties)) for key, properties in data.items()]
    for _ in range(100):
        query, alternatives, unequal = random_query(rng)
        plan = plan_query(query, FIRESTORE)
        wanted = {key for key, _ in expected(query, alternatives, unequal, data)}
        assert {entity.key for entity in entities if matches(plan, entity)} == wanted, query
