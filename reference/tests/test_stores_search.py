"""On every store, the indexes give what a test of each entity gives, also amid writes."""

# ruff: noqa: F811

import random
from contextlib import closing, suppress
from itertools import groupby, product

import pytest

from clusters import cluster, url  # noqa: F401
from entitygroups.core.editions import FIRESTORE
from entitygroups.core.errors import BadRequestError, BadValueError, InvalidError
from entitygroups.core.keys import partition_of
from entitygroups.core.values import Embedded, Entity, Tagged, frozen
from entitygroups.query import KEY, And, Filter, Or, Order, Query, run
from entitygroups.query.planning import plan_query
from entitygroups.stores.encoding.forms import forms_end
from entitygroups.stores.encoding.keys import encode_path
from entitygroups.stores.memory import groups
from entitygroups.stores.rows import layout
from entitygroups.stores.search import indexes, pages, scans
from entitygroups.stores.search.positions import Matcher
from storing import HOME, between_steps, datastore, opened, put, spec  # noqa: F401

ROOTS = [HOME.key("R", 1), HOME.key("R", "big")]
VALUES = {
    "a": [False, True],
    "b": [None, 1, "", "\x00", 2.5],
    "c": range(-20, 40),
    "box.d": ["x", "xy", HOME.key("K", 1), HOME.key("K", 1).child("K", 1)],
}


def random_key(chance):
    parent = chance.choice([HOME.key, ROOTS[0].child, *[ROOTS[1].child] * 4])
    key = parent(chance.choice("KKKKKL"), chance.randint(1, 120))
    return key.child(chance.choice(["K", "\x00"]), "a") if chance.random() < 0.2 else key


def random_properties(chance):
    held = {}
    for name, values in VALUES.items():
        several = tuple(chance.choices(values, k=chance.randint(0, 4)))
        one = chance.choice(values)
        held[name] = chance.choice(
            [several, several, Tagged(one, 0, False), Tagged(one), *[one] * 6]
        )
    held["box"] = Embedded(None, frozen({"d": held.pop("box.d")}))
    return held


def random_changes(chance, count):
    return {
        random_key(chance): random_properties(chance) if chance.random() < 0.85 else None
        for _ in range(count)
    }


def random_filter(chance, name, operators):
    value = random_key(chance) if name == KEY else chance.choice(VALUES[name])
    return Filter(name, chance.choice(operators), value)


def random_query(chance):
    names = chance.sample([*VALUES, KEY], 4)
    unequal = names[: chance.choice([0, 0, 1, 1, 2])]
    filters = [
        random_filter(chance, name, ["!=", "<", "<=", ">", ">="])
        for name in unequal
        for _ in range(chance.randint(1, 2))
    ]
    options = [
        And([random_filter(chance, name, "=") for name in chance.choices("aab", k=count)])
        for count in chance.choice([[], [], [1], [2], [1, 1], [1, 2, 1]])
    ]
    projection = chance.choice([[], [], [], ["c"], ["box.d", "c"]])
    return Query(
        HOME,
        "K",
        chance.choice([None, None, *ROOTS]),
        [*filters, Or(options)] if options else filters,
        [Order(name, chance.random() < 0.5) for name in names[: chance.randint(0, 3)]],
        projection=projection,
        distinct_on=names[: chance.choice([0, 0, 0, 1, 2])],
    )


def valid_query(chance):
    while True:
        query = random_query(chance)
        with suppress(InvalidError):
            plan_query(query, FIRESTORE)
            return query


def entities_of(changes):
    return {key: held and Entity(key, frozen(held)) for key, held in changes.items()}


def expected(query, entities):
    plan = plan_query(query, FIRESTORE)
    listed = [
        (encode_path(key.path), one) for key, one in entities.items() if one and key.kind == "K"
    ]
    found = sorted((position, one.key) for position, _, one in Matcher(plan).matches(listed))
    runs = groupby(found, lambda one: one[0][: forms_end(one[0], plan.distinct) or None])
    return [next(run) for _, run in runs]


def results(page):
    return [
        (position, one.key) for position, one in zip(page.positions, page.entities, strict=True)
    ]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.stress) for seed in range(2, 60))]
)
def test_pages_match_the_entities_of_their_moment(datastore, seed, monkeypatch):
    chance, storage = random.Random(seed), datastore.storage
    monkeypatch.setattr(indexes, "MOST_COMBINATIONS", 8)
    monkeypatch.setattr(scans, "STEP", 40)
    monkeypatch.setattr(scans, "FEW", 20)
    entities, later = {}, {}

    def write(count):
        changes = random_changes(chance, count)
        put(datastore, changes)
        later.update(entities_of(changes))

    write(300)
    for _ in range(40 if storage.serial else 10):
        query = valid_query(chance)
        stale = entities_of(random_changes(chance, chance.choice([0, 0, 20])))
        entities = dict(later)
        wanted = expected(query, entities | stale)
        with closing(storage.snapshot()) as snapshot:
            snapshot.get(ROOTS)
            write(chance.choice([0, 30]))

            def search(query, stale=stale, snapshot=snapshot):
                return snapshot.search(plan_query(query, FIRESTORE), stale)

            with between_steps(lambda: chance.random() < 0.1 and write(3)):
                whole = search(query)
            assert results(whole) == wanted, query

            page = search(query._replace(limit=chance.choice([3, 30])))
            paged = results(page)
            while page.more:
                page = search(query._replace(limit=chance.choice([1, 50]), start=page.cursor()))
                paged += results(page)
            assert paged == wanted, query

            first, last = sorted(chance.randint(0, len(wanted)) for _ in range(2))
            window = query._replace(start=whole.cursor(first), end=whole.cursor(last), offset=1)
            assert results(search(window)) == wanted[first + 1 : last], query


@pytest.mark.parametrize("ties", [[], [Order(KEY, descending=True)]])
@pytest.mark.parametrize("descending", [False, True])
def test_a_sort_on_one_property_builds_no_index_in_a_file(tmp_path, descending, ties):
    chance = random.Random(0)
    values = [*VALUES["b"], *VALUES["box.d"], *range(30), *[7] * 30]
    held = {HOME.key("K", n): {"v": chance.choice(values)} for n in range(1, 200)}
    conditions = [[], [("!=", 7)], [(">", 7)], [("<=", 7)], [(">=", 3), ("<", "x")]]
    with opened(tmp_path / "data.db") as datastore:
        put(datastore, held)
        for condition, size in product(conditions, [1, 7, 300]):
            filters = [Filter("v", *comparison) for comparison in condition]
            query = Query(HOME, "K", None, filters, [Order("v", descending), *ties], limit=size)
            page = run(query, datastore)
            paged = results(page)
            while page.more:
                page = run(query._replace(start=page.cursor()), datastore)
                paged += results(page)
            assert paged == expected(query, entities_of(held)), query
        with datastore.storage.reading() as rows:
            assert not rows.scan(layout.under(layout.CATALOG), 1)


@pytest.mark.parametrize("values", [[1, 2, -3], ["é", "\uffff", "😀"], [1, "a", (0, 5), ()]])
def test_a_small_group_in_memory_is_answered_as_its_index_would(values, monkeypatch):
    chance, ancestors = random.Random(0), [ROOTS[0], ROOTS[0].child("K", 1)]
    keys = [above.child(kind, n) for above in ancestors for kind in "KR" for n in (2, 1, "a", 3)]
    held = {key: {name: chance.choice(values) for name in "ab"} for key in [*keys, ROOTS[0]]}
    with opened(None) as datastore:
        put(datastore, held)
        for _ in range(60):
            kind = chance.choice([None, "K", "R"])
            names = chance.sample(["a", "b", KEY], chance.randint(0, 3) if kind else 0)
            orders = [Order(name, chance.random() < 0.5) for name in names]
            query = Query(HOME, kind, chance.choice(ancestors), [], orders, chance.random() < 0.3)
            query = query._replace(limit=chance.choice([None, 0, 4]))
            page = run(query, datastore)
            with monkeypatch.context() as patch:
                patch.setattr(groups, "is_plain", lambda plan: False)
                indexed = run(query, datastore)
            assert (page, page.entities, page.cursor()) == (
                indexed,
                indexed.entities,
                indexed.cursor(),
            )


@pytest.fixture
def numbers():
    with opened(None) as datastore:
        put(datastore, {HOME.key("N", number): {"v": number} for number in range(1, 6)})
        yield datastore


@pytest.mark.parametrize("ties", [[], [KEY]])
def test_a_cursor_pages_backward_on_the_reversed_query(numbers, ties):
    def sorted_query(descending):
        return Query(HOME, "N", orders=[Order(name, descending) for name in ["v", *ties]])

    cursor = run(sorted_query(False)._replace(limit=4), numbers).cursor()
    backward = run(sorted_query(True)._replace(start=cursor, limit=2), numbers)
    assert [entity.properties["v"] for entity in backward.entities] == [4, 3]


@pytest.mark.parametrize(
    "damage", [lambda c: c[:-1], lambda c: c[:3], lambda c: b"junk", lambda c: c[:5] + c[7:]]
)
def test_a_damaged_or_foreign_cursor_is_refused(numbers, damage):
    query = Query(HOME, "N", orders=[Order("v")])
    cursor = run(query, numbers).cursor()
    with pytest.raises(BadValueError, match="damaged"):
        run(query._replace(start=damage(cursor)), numbers)
    with pytest.raises(BadRequestError, match="not from this query"):
        run(Query(HOME, "N", start=cursor), numbers)


def test_a_query_without_a_kind_goes_on_from_the_cursor_of_one_with_a_kind(numbers):
    cursor = run(Query(HOME, "N", limit=4), numbers).cursor()
    assert [one.key for one in run(Query(HOME, start=cursor), numbers).entities] == [
        HOME.key("N", 5)
    ]


@pytest.mark.parametrize("part", ["orders", "projection", "distinct_on"])
def test_no_query_reaches_the_index_of_every_property(numbers, part):
    def naming(name):
        return Query(HOME, "N", **{part: [Order(name) if part == "orders" else name]})

    assert run(naming("__property__"), numbers).entities == []
    with pytest.raises(InvalidError):
        run(naming(indexes.EVERY_PROPERTY[0].name), numbers)


def test_a_scatter_sort_gives_a_sample_in_no_order_of_keys(datastore):
    put(datastore, {HOME.key("N", number): {} for number in range(1, 201)})
    query = Query(HOME, "N", orders=[Order(indexes.SCATTER)], keys_only=True)
    sample = [entity.key.identifier for entity in run(query, datastore).entities]
    assert 70 < len(set(sample)) == len(sample) < 130
    assert min(sample[:20]) < 50 < 150 < max(sample[:20])


@pytest.mark.parametrize("limit", [None, 1])
def test_metadata_is_that_of_the_snapshot(datastore, limit):
    def listed(view, kind):
        page = pages.Page(plan_query(Query(HOME, kind), FIRESTORE))
        found, page.more = [], "limit"
        while page.more:
            page = view.search(
                plan_query(Query(HOME, kind, limit=limit, start=page.cursor()), FIRESTORE), {}
            )
            found += [(one.key.identifier, *one.properties.values()) for one in page.entities]
        return found

    gone = [partition_of("example", "gone").key("A", 1), HOME.key("B", 1)]
    put(
        datastore,
        {HOME.key("A", 1): {"p": (1, "x"), "pq": None}} | {key: {"r": 1.5} for key in gone},
    )
    with closing(datastore.storage.snapshot()) as snapshot:
        snapshot.get([HOME.key("A", 1)])
        new = [partition_of("example", "new").key("A", 1), HOME.key("AA", 1), HOME.key("A", 1)]
        put(datastore, dict.fromkeys(gone) | {key: {"s": True} for key in new})
        assert listed(snapshot, "__namespace__") == [(1,), ("gone",)]
        assert listed(snapshot, "__kind__") == [("A",), ("B",)]
        assert listed(snapshot, "__property__") == [
            ("p", ("INT64", "STRING")),
            ("pq", ("NULL",)),
            ("r", ("DOUBLE",)),
        ]
    assert listed(datastore.storage, "__namespace__") == [(1,), ("new",)]
    assert listed(datastore.storage, "__property__") == [("s", ("BOOLEAN",))] * 2
