"""What production does by default: transactions that wait for locks, and queries that lag."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from entitygroups import db
from entitygroups.db.retry_queue import RetryQueue

locking = pytest.mark.datastore("firestore", concurrency_mode="pessimistic")


class Tally(db.Model):
    total = db.IntegerProperty(default=0)


def increment(key):
    tally = db.get(key)
    tally.total += 1
    tally.put()


@locking
def test_one_thread_scripts_a_wait():
    key = Tally().put()
    older, younger = db.Transaction(), db.Transaction()
    older.get(key)
    younger.run(increment, key)
    with pytest.raises(db.MustWaitError):
        younger.commit()
    older.commit()
    younger.commit()
    assert db.get(key).total == 1


@locking
@pytest.mark.parametrize("write", [increment, db.transactional(increment), db.delete])
def test_a_thread_does_not_wait_for_itself(write):
    key = Tally().put()
    holder = db.Transaction()
    holder.get(key)
    with pytest.raises(db.MustWaitError):
        write(key)
    assert db.get(key).total == 0
    holder.rollback()
    write(key)


@locking
def test_a_write_waits_for_another_threads_transaction():
    key = Tally().put()
    holder = db.Transaction()
    holder.run(increment, key)
    with ThreadPoolExecutor() as pool:
        plain = pool.submit(Tally(key=key, total=10).put)
        with pytest.raises(TimeoutError):
            plain.result(0.1)
        holder.commit()
        plain.result()
    assert db.get(key).total == 10


@locking
def test_a_function_that_loses_its_locks_is_tried_again():
    key, seen = Tally().put(), []
    older = db.Transaction()
    older.run(increment, key)

    def read_twice():
        seen.append(db.get(key).total)
        if len(seen) == 1:
            older.commit()
        return db.get(key).total

    assert (db.run_in_transaction(read_twice), seen) == (1, [0, 1])


@locking
def test_many_threads_lose_no_update():
    key = Tally().put()
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(db.transactional(retries=100)(increment), [key] * 320))
    assert db.get(key).total == 320


def test_retries_take_turns_by_age():
    queue, order = RetryQueue(), []

    def retry(started):
        queue.await_turn(started)
        order.append(started)
        queue.leave(started)

    queue.await_turn(1)
    with ThreadPoolExecutor() as pool:
        younger = pool.submit(retry, 2)
        with pytest.raises(TimeoutError):
            younger.result(0.1)
        retry(0)
        retry(1)
    assert order == [0, 1, 2]


@pytest.mark.datastore("datastore")
def test_a_test_holds_and_releases_the_lag(datastore):
    datastore.hold_lag()
    first, second, _ = db.put([Tally(), Tally(), Tally()])
    assert Tally.all().count() == 0
    assert db.get(first, read_policy=db.EVENTUAL_CONSISTENCY) is None
    assert Tally.all().ancestor(first).get(read_policy=db.EVENTUAL_CONSISTENCY) is None
    assert db.get(first) and Tally.all().ancestor(second).get()
    assert len(list(Tally.all())) == 2
    datastore.release_lag()
    assert Tally.all().count() == 3


def test_lag_repeats_for_a_seed():
    def seen(seed):
        with db.connect(consistency=0.5, seed=seed):
            db.put([Tally(total=number) for number in range(40)])
            return {tally.total for tally in Tally.all()}

    assert seen(1) == seen(1) != seen(2)
    assert 0 < len(seen(1)) < 40
