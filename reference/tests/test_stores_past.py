"""Every store reads the past within its bounds, and keeps no more of it than is needed."""

# ruff: noqa: F811

import time

import pytest

from clusters import cluster, url  # noqa: F401
from entitygroups.core.datastore import Reader
from entitygroups.core.errors import TooOldError, TransactionFailedError
from entitygroups.core.keys import partition_of
from entitygroups.core.values import Tagged
from entitygroups.query import KEY, Order, Query
from entitygroups.stores import history
from entitygroups.stores.history import SECOND
from entitygroups.stores.rows import layout
from storing import HOME, contents, durable_only, get, opened, put, spec  # noqa: F401

HOUR = 3600
A, B = HOME.key("K", "a"), HOME.key("K", "b")
SORTED = Query(HOME, "K", orders=[Order("n"), Order(KEY, descending=True)])  # is composite


@pytest.fixture
def wait(monkeypatch):
    """Move the clock on by some seconds."""

    def move(seconds):
        clock = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: clock() + seconds * 10**9)

    return move


@pytest.fixture
def frequent_sweeps(monkeypatch):
    monkeypatch.setattr("entitygroups.stores.memory.past.SMALLEST_SWEEP", 0)
    monkeypatch.setattr("entitygroups.stores.rows.past.SWEEP_BYTES", 0)


def state_at(datastore, moment):
    with Reader(datastore, moment) as reader:
        found = contents(reader, SORTED)
        assert get(reader, A, B) == [found.get(A), found.get(B)]
        return found


def versions_kept(datastore):
    with datastore.storage.reading() as rows:
        counts = {len(rows.scan(layout.under(tag), 1000)) for tag in (layout.VERSION, layout.LOG)}
    (count,) = counts
    return count


def test_each_past_moment_can_be_read(spec):
    with opened(spec, history_seconds=HOUR) as datastore:
        moments, model = {datastore.storage.now() - 3500 * SECOND: {}}, {}
        others = {HOME.key("K", number): {"n": number} for number in range(1, 80)}
        for changes in [
            {A: {"n": 1}},
            others,
            {A: {"n": 2}, B: {"n": 0}},
            {A: None},
            {A: {"n": 3}},
        ]:
            time = put(datastore, changes)
            moments[time - 1] = model
            model = {key: held for key, held in (model | changes).items() if held}
            moments[time] = model
        for moment, then in moments.items():
            assert state_at(datastore, moment) == then


def test_the_past_ends_after_an_hour(spec, wait):
    with opened(spec, history_seconds=HOUR) as datastore:
        first = put(datastore, {A: {"n": 1}})
        put(datastore, {A: {"n": 2}})
        wait(HOUR - 100)
        put(datastore, {A: {"n": 3}})
        assert state_at(datastore, first) == {A: {"n": 1}}
        wait(200)
        put(datastore, {B: {"n": 0}})
        with pytest.raises(TooOldError, match="kept for 3600 seconds"):
            state_at(datastore, first)
        assert state_at(datastore, first + 200 * SECOND) == {A: {"n": 2}}
        assert spec is None or versions_kept(datastore) == 1


def test_the_past_ends_at_its_size_but_not_for_an_open_snapshot(spec, monkeypatch, frequent_sweeps):
    monkeypatch.setattr(history, "MOST_BYTES", 60_000)
    values = [{"n": n, "text": Tagged("x" * 10_000, 0, False)} for n in range(20)]
    with opened(spec, history_seconds=HOUR) as datastore:
        times = [put(datastore, {A: values[0]})]
        with Reader(datastore) as reader:
            reader.get([B])
            times += [put(datastore, {A: held}) for held in values[1:]]
            assert contents(reader) == {A: values[0]}
        with pytest.raises(TooOldError, match="MiB of replaced entities"):
            state_at(datastore, times[5])
        assert state_at(datastore, times[-4]) == {A: values[-4]}
        assert spec is None or versions_kept(datastore) < 9


def test_without_a_history_the_past_is_refused(spec):
    with opened(spec) as datastore:
        first = put(datastore, {A: {"n": 1}})
        put(datastore, {A: None})
        with pytest.raises(TooOldError, match="only open transactions"):
            state_at(datastore, first)


@durable_only
def test_without_a_history_only_what_a_snapshot_needs_is_kept(spec, frequent_sweeps, wait):
    with opened(spec) as datastore:
        put(datastore, {A: {"n": 0}})
        with Reader(datastore) as reader:
            reader.get([B])
            for number in range(1, 10):
                put(datastore, {A: {"n": number}})
            assert versions_kept(datastore) <= 1
            assert contents(reader) == {A: {"n": 0}}
        wait(100)
        put(datastore, {A: None})
        assert versions_kept(datastore) == 0


@durable_only
def test_a_writer_keeps_the_past_that_another_process_wants(spec, frequent_sweeps):
    with opened(spec, history_seconds=HOUR) as server, opened(spec) as program:
        times = [put(program, {A: held}) for held in ({"n": 1}, {"n": 2}, None, {"n": 3})]
        assert state_at(server, times[0]) == {A: {"n": 1}}
        assert state_at(server, times[2]) == {}


@durable_only
def test_the_past_outlives_a_restart(spec):
    with opened(spec, history_seconds=HOUR) as datastore:
        first = put(datastore, {A: {"n": 1}})
        put(datastore, {A: None})
    with opened(spec, history_seconds=HOUR) as datastore:
        assert state_at(datastore, first) == {A: {"n": 1}}


def test_a_snapshot_of_a_file_outlives_other_writers_until_its_lease_ends(tmp_path, wait):
    with opened(tmp_path / "data.db") as datastore, opened(tmp_path / "data.db") as other:
        put(other, {A: {"n": 1}})
        with Reader(datastore) as reader:
            put(other, {A: {"n": 2}})
            wait(590)
            put(other, {A: {"n": 3}})
            assert get(reader, A) == [{"n": 1}]
            wait(700)
            put(other, {A: None})
            with pytest.raises(TransactionFailedError, match="begin again"):
                reader.get([A])


@durable_only
def test_purging_an_application_leaves_no_row_of_it(spec):
    def every_row():
        with datastore.storage.reading() as rows:
            return rows.scan(layout.under(b""), 10_000)

    guest = partition_of("guest-1", "space")
    with opened(spec, history_seconds=HOUR) as datastore:
        for number in range(2):
            put(datastore, {A: {"n": number}})
        before = every_row()
        for number in range(2):
            put(datastore, {guest.key("K", name): {"n": number} for name in range(1, 80)})
            contents(datastore, SORTED._replace(partition=guest))
        datastore.storage.purge("guest-")
        assert every_row() == before


def test_clearing_a_file_erases_its_past_and_its_counters(tmp_path):
    with opened(tmp_path / "data.db", history_seconds=HOUR) as datastore:
        storage, first = datastore.storage, put(datastore, {A: {"n": 1}})
        drawn = storage.draw_number(), storage.advance_counter(by=5)
        with Reader(datastore) as reader:
            storage.clear()
            with pytest.raises(TransactionFailedError):
                reader.get([A])
        with pytest.raises(TooOldError):
            state_at(datastore, first)
        assert contents(datastore) == {}
        assert (storage.draw_number(), storage.advance_counter()) == drawn
