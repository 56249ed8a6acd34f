"""Queries read rows in proportion to their results. Rows are counted, not timed."""

import pytest

from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import DATASTORE
from entitygroups.core.errors import BadRequestError, BadValueError
from entitygroups.core.keys import partition_of
from entitygroups.core.writes import Mutation
from entitygroups.query import KEY, Filter, Order, Query, run
from entitygroups.stores.memory import MemoryStore

HOME = partition_of("example")
HUGE, SMALL = HOME.key("Root", "huge"), HOME.key("Root", "small")
SIZE = 6000
ITEMS = Query(HOME, "Item", limit=20)
QUERIES = {
    "kind": ITEMS,
    "kindless": Query(HOME, limit=20),
    "ancestor": ITEMS._replace(ancestor=HUGE),
    "key range": ITEMS._replace(filters=[Filter(KEY, ">", HUGE.child("Item", 900))]),
    "key descending": ITEMS._replace(orders=[Order(KEY, True)]),
    "equality": ITEMS._replace(filters=[Filter("even", "=", True)]),
    "two equalities": ITEMS._replace(filters=[Filter("even", "=", True), Filter("tenth", "=", 4)]),
    "in": ITEMS._replace(filters=[Filter("tenth", "in", [3, 4])]),
    "range": ITEMS._replace(filters=[Filter("n", ">", 900)]),
    "sort": ITEMS._replace(orders=[Order("n")]),
    "descending": ITEMS._replace(orders=[Order("n", True)]),
    "descending through ties": ITEMS._replace(orders=[Order("even", True)]),
    "sorted huge group": ITEMS._replace(ancestor=HUGE, orders=[Order("n", True)]),
    "sorted small group": ITEMS._replace(ancestor=SMALL, orders=[Order("n", True)]),
    "sorted equality": ITEMS._replace(filters=[Filter("even", "=", True)], orders=[Order("n")]),
}


class CountingStore(MemoryStore):
    rows_read = 0

    def get(self, rows, groups):
        self.rows_read += len(rows)
        return super().get(rows, groups)

    def scan(self, *arguments):
        for row in super().scan(*arguments):
            self.rows_read += 1
            yield row


@pytest.fixture(scope="module")
def datastore():
    datastore = Datastore(CountingStore(), DATASTORE)
    for n in range(1, SIZE):
        key = (SMALL if n <= 60 else HUGE).child("Item", n)
        datastore.write([Mutation(key, {"n": n, "even": n % 2 == 0, "tenth": n % 10})])
    return datastore


@pytest.mark.parametrize("query", QUERIES.values(), ids=QUERIES)
def test_first_and_deep_pages_read_few_rows(datastore, query):
    whole = run(query._replace(limit=None), datastore)
    for skipped in (0, len(whole.entities) // 2):
        datastore.store.rows_read = 0
        page = run(query._replace(start=whole.cursor(skipped)), datastore)
        assert page.entities == whole.entities[skipped : skipped + 20]
        assert datastore.store.rows_read < 400


def test_a_cursor_pages_backward_on_the_reversed_query(datastore):
    forward = run(ITEMS._replace(orders=[Order("tenth"), Order(KEY)]), datastore)
    reverse = ITEMS._replace(
        orders=[Order("tenth", True), Order(KEY, True)], start=forward.cursor()
    )
    assert run(reverse, datastore).entities == forward.entities[::-1]


@pytest.mark.parametrize("damage", [lambda c: c[:-1], lambda c: c[:3], lambda c: b"junk"])
def test_a_damaged_or_foreign_cursor_is_refused(datastore, damage):
    cursor = run(QUERIES["sort"], datastore).cursor()
    with pytest.raises(BadValueError, match="damaged"):
        run(QUERIES["sort"]._replace(start=damage(cursor)), datastore)
    with pytest.raises(BadRequestError, match="not from this query"):
        run(ITEMS._replace(start=cursor), datastore)
