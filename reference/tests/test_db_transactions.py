"""Transactions. Tests that take ``db`` run on Google's SDK as well."""

import asyncio
import contextvars
from concurrent.futures import ThreadPoolExecutor

import pytest

from db_sdk import either_db  # noqa: F401
from entitygroups import db as ours


class Tally(ours.Expando):
    pass


@pytest.fixture
def Thing(db):
    class Thing(db.Expando):
        pass

    return Thing


@pytest.mark.parametrize(("retries", "rivals", "tries"), [(None, 3, 4), (None, 4, 4), (0, 1, 1)])
def test_retries(db, Thing, retries, rivals, tries):
    key, calls = Thing(n=0).put(), []

    @db.transactional(retries=retries)
    def change():
        calls.append(db.get(key))
        if len(calls) <= rivals:
            db.non_transactional(Thing(parent=key).put)()
        return Thing(key=key, n=1).put()

    if rivals < tries:
        assert change() == key
    else:
        with pytest.raises(db.TransactionFailedError):
            change()
    assert (len(calls), db.get(key).n) == (tries, int(rivals < tries))


def test_propagation(db, Thing):
    inside = db.is_in_transaction
    assert not inside()
    assert db.run_in_transaction(db.transactional(inside))
    assert not db.run_in_transaction(db.non_transactional(inside))
    for refused in (
        lambda: db.run_in_transaction(db.run_in_transaction, inside),
        lambda: db.run_in_transaction(Thing.get_or_insert, "a"),
        lambda: db.run_in_transaction(db.non_transactional(allow_existing=False)(inside)),
        lambda: db.run_in_read_only_transaction(Thing().put),
        db.transactional(propagation=db.MANDATORY)(inside),
    ):
        with pytest.raises(db.BadRequestError):
            refused()
    assert not inside()


def test_an_independent_transaction_outlives_a_rollback(db, Thing):
    def outer():
        Thing(key_name="outer").put()
        db.transactional(propagation=db.INDEPENDENT)(Thing(key_name="inner").put)()
        raise db.Rollback

    assert db.run_in_transaction_custom_retries(0, outer) is None
    assert [key.name() for key in Thing.all(keys_only=True)] == ["inner"]


def test_xg_allows_25_groups(db, Thing):
    options = db.create_transaction_options(xg=True)
    assert len(db.run_in_transaction_options(options, db.put, [Thing() for _ in range(25)])) == 25
    for options, count in ((options, 26), (None, 2)):  # noqa: B020
        with pytest.raises(db.BadRequestError):
            db.run_in_transaction_options(options, db.put, [Thing() for _ in range(count)])
    with pytest.raises(db.BadArgumentError):
        db.create_transaction_options(xg=1)


def test_transactions_interleave_in_one_thread(datastore):
    key = Tally(n=0).put()
    first, second = ours.Transaction(), ours.Transaction()
    for number, transaction in enumerate((first, second), 1):
        tally = transaction.get(key)
        tally.n += number
        transaction.put(tally)
    assert (ours.is_in_transaction(), ours.get(key).n) == (False, 0)
    second.commit()
    with pytest.raises(ours.TransactionFailedError):
        first.commit()
    assert ours.get(key).n == 2
    with pytest.raises(ours.BadRequestError):
        second.delete(key)


def test_threads_lose_no_update(datastore):
    key = Tally(n=0).put()

    @ours.transactional(retries=10_000)
    def increment(_):
        tally = ours.get(key)
        tally.n += 1
        tally.put()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(increment, range(2000)))
    assert ours.get(key).n == 2000


def test_a_thread_with_a_copy_of_the_context_is_outside(datastore):
    def spawn():
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(contextvars.copy_context().run, ours.is_in_transaction).result()

    assert ours.run_in_transaction(spawn) is False


def test_a_task_created_in_a_transaction_has_its_own(datastore):
    async def child():
        assert not ours.is_in_transaction()
        return ours.run_in_transaction(Tally().put)

    async def parent():
        return await ours.run_in_transaction(lambda: asyncio.create_task(child()))

    def run_to_the_end_and_roll_back():
        asyncio.run(child())
        raise ours.Rollback

    asyncio.run(parent())
    ours.run_in_transaction(run_to_the_end_and_roll_back)
    assert Tally.all().count() == 2


def test_a_callback_scheduled_in_a_transaction_is_outside(datastore):
    context = ours.run_in_transaction(contextvars.copy_context)
    assert not context.run(ours.is_in_transaction)


def test_a_function_whose_body_runs_later_is_refused(datastore):
    async def coroutine():
        Tally().put()

    async def async_generator():
        yield Tally().put()

    def generator():
        yield Tally().put()

    for function in (coroutine, async_generator, generator):
        with pytest.raises(ours.BadArgumentError, match="would run after its transaction"):
            ours.transactional(function)()
    assert list(ours.run_in_transaction(lambda: (n for n in [1]))) == [1]


@pytest.mark.parametrize("error", [ours.OutcomeUnknownError, ours.UnavailableError])
def test_only_a_conflict_is_retried(datastore, monkeypatch, error):
    def fail(plan):
        raise error

    calls = []
    monkeypatch.setattr(datastore.datastore.storage, "update", fail)
    with pytest.raises(error):
        ours.run_in_transaction(lambda: calls.append(Tally(key_name="a").put()))
    assert len(calls) == 1
