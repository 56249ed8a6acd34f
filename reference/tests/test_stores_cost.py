"""Queries read in proportion to their results. Entries and entities are counted, not timed."""

import pytest

from entitygroups.core.keys import partition_of
from entitygroups.query import KEY, Filter, Order, Query, run
from entitygroups.stores.memory.state import State
from entitygroups.stores.rows.reading import RowView
from entitygroups.stores.search.positions import Matcher
from storing import HOME, opened, put, put_many

HUGE, SMALL = HOME.key("Root", "huge"), HOME.key("Root", "small")
SIZE = 3000
ITEMS = Query(HOME, "Item", limit=20)


def where(*filters, orders=(), **options):
    sorts = [Order(name.removeprefix("-"), name.startswith("-")) for name in orders]
    return ITEMS._replace(filters=[Filter(*one) for one in filters], orders=sorts, **options)


QUERIES = {
    "kind": ITEMS,
    "kindless": Query(HOME, limit=20),
    "ancestor": where(ancestor=HUGE),
    "key range": where((KEY, ">", HUGE.child("Item", 900))),
    "key descending": where(orders=["-" + KEY]),
    "equality": where(("even", "=", True)),
    "equalities that never meet": where(("even", "=", True), ("tenth", "=", 3)),
    "a common and a rare tag": where(("tags", "=", "all"), ("tags", "=", "rare")),
    "in": where(("tenth", "in", (3, 4))),
    "in, sorted by it": where(("tenth", "in", (3, 4)), orders=["-tenth", "n"]),
    "not equal to most": where(("usual", "!=", True)),
    "range": where(("n", ">", 900)),
    "two ranges with few values in the first": where(("even", ">=", False), ("n", ">", 2000)),
    "a wide and a narrow range": where(("n", ">", 0), ("rest", "<", 40), orders=["n"]),
    "sort": where(orders=["n"]),
    "descending through ties": where(orders=["-even"]),
    "two sorts": where(orders=["even", "-n"]),
    "sorted huge group": where(ancestor=HUGE, orders=["-n"]),
    "sorted small group": where(ancestor=SMALL, orders=["-n"]),
    "equality and sort": where(("tenth", "=", 3), orders=["-n"]),
    "tag and sort": where(("tags", "=", "rare"), orders=["rest"]),
    "sort on a list": where(orders=["tags"]),
    "a list up to a bound": where(("tags", "<", "zzz")),
    "a list down to a bound": where(("tags", ">=", "a"), orders=["-tags", "n"]),
    "sort on a list and more": where(orders=["-tags", "n"]),
    "projection": where(projection=["even", "n"]),
    "distinct": where(projection=["even"], distinct_on=["even"]),
    "namespaces": Query(HOME, "__namespace__", limit=20),
    "kinds": Query(HOME, "__kind__", limit=20),
    "properties": Query(HOME, "__property__", limit=20),
}


@pytest.fixture(scope="module", params=["memory", "sqlite"])
def datastore(request, tmp_path_factory):
    spec = tmp_path_factory.mktemp("cost") / "data.db" if request.param == "sqlite" else None
    with opened(spec, "firestore") as datastore:
        items = {
            (SMALL if n <= 60 else HUGE).child("Item", n): {
                "n": n,
                "rest": SIZE - n,
                "even": n % 2 == 0,
                "tenth": n % 10,
                "usual": n % 100 != 0,
                "tags": ("all", "rare") if n % 500 == 0 else ("all", "common"),
            }
            for n in range(1, SIZE)
        }
        put_many(datastore, items)
        put_many(datastore, {partition_of("example", f"n{n}").key("A", 1): {} for n in range(900)})
        yield datastore


def count_calls(monkeypatch, owners, names, size=lambda result: 1):
    sizes = []

    def counting(method):
        def counted(*arguments):
            result = method(*arguments)
            sizes.append(size(result))
            return result

        return counted

    for owner in owners:
        for name in names:
            monkeypatch.setattr(owner, name, counting(getattr(owner, name)))
    return sizes


@pytest.mark.parametrize("query", QUERIES.values(), ids=QUERIES)
def test_first_middle_and_last_pages_read_little(datastore, query, monkeypatch):
    whole = run(query._replace(limit=None), datastore)
    methods = ["entries", "load", "scope_from"]
    read = count_calls(
        monkeypatch, [State, RowView], methods, lambda got: len(got) if type(got) is list else 1
    )
    for skipped in (0, len(whole.entities) // 2, max(len(whole.entities) - 10, 0)):
        read.clear()
        page = run(query._replace(start=whole.cursor(skipped)), datastore)
        assert page.entities == whole.entities[skipped : skipped + 20]
        assert sum(read) < 500


@pytest.mark.parametrize("orders", [["xs"], ["-xs", "ys"]])
def test_an_entity_with_long_lists_is_placed_once(datastore, orders, monkeypatch):
    put(datastore, {HOME.key("Long", 1): {"xs": tuple(range(2000)), "ys": tuple(range(2000))}})
    placed = count_calls(monkeypatch, [Matcher], ["positions"])
    assert len(run(where(orders=orders, kind="Long"), datastore).entities) == len(placed) == 1
