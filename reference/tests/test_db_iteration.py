"""Iterating over a query fetches as it goes, and sees one moment."""

import pytest

from entitygroups import db
from entitygroups.db.queries import batches

COUNT = 150


class Item(db.Model):
    n = db.IntegerProperty()
    tags = db.ListProperty(int)


@pytest.fixture
def root(datastore):
    root = db.Key.from_path("Box", "a")
    db.put([Item(parent=root, n=n, tags=[n, n + COUNT]) for n in range(COUNT)])
    return root


@pytest.fixture
def fetched(monkeypatch):
    sizes, run = [], batches.run

    def counting(*arguments):
        page = run(*arguments)
        sizes.append(len(page.entities))
        return page

    monkeypatch.setattr(batches, "run", counting)
    return sizes


def numbers(items):
    return [item.n for item in items]


def test_leaving_a_loop_early_fetches_little(root, fetched):
    next(iter(Item.all()))
    db.run_in_transaction(lambda: next(iter(Item.all().ancestor(root))))
    assert fetched == [batches.FIRST_BATCH] * 2


@pytest.mark.parametrize("limit", [None, 0, 20, 21, 60, 61, 1000])
@pytest.mark.parametrize("offset", [0, 30])
def test_batches_add_up_to_a_fetch(root, limit, offset):
    for query in (
        Item.all().order("-n"),
        Item.all().order("tags"),
        Item.all().filter("n !=", 40),
        Item.all(projection=["n"], distinct=True),
    ):
        assert numbers(query.run(limit=limit, offset=offset)) == numbers(query.fetch(limit, offset))


def test_a_loop_that_writes_meets_each_result_once(root):
    seen = []
    for item in Item.all().order("n"):
        seen.append(item.n)
        item.n += COUNT
        db.put([item, Item(n=item.n)])
    assert seen == list(range(COUNT))


def test_a_loop_may_outlive_its_transaction(root):
    items = db.run_in_transaction(Item.all().ancestor(root).order("n").run)
    db.delete(Item.all(keys_only=True))
    assert numbers(items) == list(range(COUNT))


@pytest.mark.datastore("firestore")
def test_a_later_batch_is_also_a_read_of_the_transaction(root):
    transaction = db.Transaction()
    *_, last = transaction.run(lambda: list(Item.all().order("n")))
    last.delete()
    transaction.put(Item())
    with pytest.raises(db.TransactionFailedError):
        transaction.commit()


@pytest.mark.parametrize("taken", [1, 20, 21, 70])
def test_the_cursor_follows_the_loop(root, taken):
    query = Item.all().order("n")
    next(item for item in query if item.n == taken - 1)
    assert Item.all().order("n").with_cursor(query.cursor()).get().n == taken
