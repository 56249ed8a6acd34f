"""Which replaced versions are kept as rows, and when they are dropped.

A process knows its own snapshots. To keep others from dropping what those need, it takes a lease
in the state row, which asks every writer to keep some seconds of the past.
"""

import json
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager
from typing import Protocol

from entitygroups.core.values import Time
from entitygroups.stores import history
from entitygroups.stores.cancellation import give_way
from entitygroups.stores.encoding.keys import decode_key, encode_group
from entitygroups.stores.history import SECOND, wall_clock
from entitygroups.stores.rows import layout
from entitygroups.stores.rows.layout import NO_GROUP, Changes, Logged, Rows
from entitygroups.stores.search.snapshots import STEP, Span

SNAPSHOT_SECONDS = 600  # a snapshot outlives the writes of other processes for this long
SWEEP_BYTES = 1 << 20
SWEEP_SECONDS = 60


class Transactions(Protocol):
    def reading(self) -> AbstractContextManager[Rows]: ...

    def writing(self, groups: Collection[bytes]) -> AbstractContextManager[Rows]: ...


class State:
    """``time`` is that of the last commit, on a store where commits take turns."""

    def __init__(self, value: bytes | None) -> None:
        fields = json.loads(value) if value else {}
        self.time: Time = fields.get("time", 0)
        self.horizon: Time = fields.get("horizon", 0)  # every version since then is kept
        self.leases: dict[str, tuple[Time, int]] = fields.get("leases", {})  # its end, its seconds

    @classmethod
    def read(cls, rows: Rows) -> "State":
        return cls(rows.get([layout.STATE], [NO_GROUP])[0])

    def live_leases(self) -> dict[str, tuple[Time, int]]:
        now = wall_clock()
        return {owner: lease for owner, lease in self.leases.items() if lease[0] > now}

    def save(self, changes: Changes) -> Changes:
        fields = {"time": self.time, "horizon": self.horizon, "leases": self.live_leases()}
        changes.stored.append((NO_GROUP, layout.STATE, json.dumps(fields).encode()))
        return changes


class Past:
    def __init__(self, history_seconds: int) -> None:
        self.history_seconds = history_seconds
        self.pins: history.Pins = {}
        self.change_owner()
        self.unswept = 0  # bytes that this process has kept since its last sweep
        self.lost_before = 0  # another process has dropped versions that earlier snapshots need
        self._own_horizon = 0
        self._sweep_time = 0

    def change_owner(self) -> None:
        self.owner = os.urandom(8).hex()
        self._renewal_time = 0

    def seconds_wanted(self, state: State) -> int:
        leases = state.live_leases().items()
        others = [seconds for owner, (_, seconds) in leases if owner != self.owner]
        return max([self.history_seconds, *others])

    def is_pinned(self, updated: Time) -> bool:
        """Whether an open snapshot sees an entity that is still the latest."""
        return updated <= max(self.pins.values(), default=-1)

    def observe(self, state: State) -> State:
        if self.owner not in state.leases:
            self._renewal_time = 0
        if state.time < self.lost_before:  # an older backup was copied over the file
            self.lost_before = state.horizon
        if state.horizon != self._own_horizon:
            self.lost_before = max(self.lost_before, state.horizon)
        return state

    def advance_horizon(self, state: State, horizon: Time) -> None:
        """This process drops nothing that its own snapshots need, so they stay valid."""
        if horizon > self.observe(state).horizon:
            state.horizon = self._own_horizon = horizon

    def has_lease(self) -> bool:
        return self._renewal_time > 0

    def needs_lease(self) -> bool:
        return self._renewal_time < wall_clock()

    def take_lease(self, state: State) -> None:
        """It lasts twice as long as the past that it asks for, and is renewed halfway."""
        seconds = max(self.history_seconds, SNAPSHOT_SECONDS)
        self._renewal_time = wall_clock() + seconds * SECOND
        state.leases[self.owner] = self._renewal_time + seconds * SECOND, seconds

    def end_lease(self, state: State) -> None:
        state.leases.pop(self.owner, None)
        self._renewal_time = 0

    def begin_sweep_if_due(self) -> bool:
        """A sweep reads the name of every version, so it is not made often."""
        if self.unswept <= SWEEP_BYTES and wall_clock() <= self._sweep_time:
            return False
        self.unswept, self._sweep_time = 0, wall_clock() + SWEEP_SECONDS * SECOND
        return True

    def sweep(self, store: Transactions) -> None:
        found = in_steps(store.reading, layout.under(layout.LOG))
        versions = [Logged.read(row) for rows in found for row in rows]
        if not versions:
            return
        with store.reading() as rows:
            earliest = wall_clock() - self.seconds_wanted(State.read(rows)) * SECOND
        horizon = history.horizon_of(versions, earliest)
        versions = self._unneeded(versions, horizon)
        for at in range(0, len(versions), STEP):
            give_way()
            groups = {one: encode_group(decode_key(one.key)) for one in versions[at : at + STEP]}
            with store.writing([NO_GROUP]) as rows:
                state, changes = State.read(rows), Changes()
                self.advance_horizon(state, horizon)
                for one in self._unneeded(groups, horizon):  # a snapshot may have opened since
                    changes.removed[groups[one]] += one.row, one.version_row
                rows.write(state.save(changes))

    def _unneeded(self, versions: Collection[Logged], horizon: Time) -> list[Logged]:
        pins = sorted(self.pins.values())
        return [one for one in versions if not history.is_needed(one, horizon, pins)]


def in_steps(
    reading: Callable[[], AbstractContextManager[Rows]], span: Span
) -> Iterator[list[bytes]]:
    """The rows of a span, a transaction for each step, so that writers go on meanwhile."""
    while True:
        with reading() as rows:
            found = rows.scan(span, STEP)
        if found:
            yield found
        if len(found) < STEP:
            return
        give_way()
        span = span.beyond(found[-1])
