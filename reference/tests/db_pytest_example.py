import pytest

from entitygroups import db


class Counter(db.Model):
    total = db.IntegerProperty(default=0)


@db.transactional
def increment(key):
    counter = db.get(key)
    counter.total += 1
    counter.put()


def test_a_retry_counts_once(datastore):
    key = Counter().put()
    datastore.conflict(key, times=3)
    increment(key)
    assert db.get(key).total == 1


@pytest.mark.datastore(edition="datastore")
def test_a_name_may_start_with_a_digit():
    assert Counter(key_name="2009").put().name() == "2009"


def test_a_query_may_miss_a_new_entity(datastore):
    datastore.hold_lag()
    Counter().put()
    assert Counter.all().count() == 0
    datastore.release_lag()
    assert Counter.all().count() == 1
