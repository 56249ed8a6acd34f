"""How much of the past a store keeps: what open snapshots need, and a history if it is asked to."""

import time
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Protocol
from weakref import ref

from entitygroups.core.errors import TooOldError, TransactionFailedError
from entitygroups.core.values import Time

SECOND = 1_000_000
FOREVER = 2**63  # later than every commit
MOST_BYTES = 32 << 20  # of replaced entities in a history
BYTES_PER_VERSION = 512  # each counts for this much more than its values


class Version(Protocol):
    """What an entity was from ``updated`` until just before ``replaced``."""

    @property
    def updated(self) -> Time: ...

    @property
    def replaced(self) -> Time: ...

    @property
    def size(self) -> int: ...


Pins = dict[ref[Any], Time]
"""The time of each open snapshot. One may go at any moment, whoever holds a lock."""


def pin(pins: Pins, snapshot: object, time: Time) -> None:
    """A snapshot that is dropped loses its pin. A ``__del__`` method could swallow a Ctrl-C."""
    pins[ref(snapshot, pins.pop)] = time


def unpin(pins: Pins, snapshot: object) -> None:
    pins.pop(ref(snapshot), None)


def wall_clock() -> Time:
    return time.time_ns() // 1000


def horizon_of(versions: Sequence[Version], earliest: Time) -> Time:
    """When the last version was replaced that is too old, or for which there is no room."""
    room = MOST_BYTES
    for version in reversed(versions):
        room -= version.size
        if room < 0 or version.replaced <= earliest:
            return version.replaced
    return 0


def is_needed(version: Version, horizon: Time, pins: Sequence[Time]) -> bool:
    """``pins`` has the times of the open snapshots, in order."""
    if version.replaced > horizon:
        return True
    return bisect_left(pins, version.updated) < bisect_left(pins, version.replaced)


def check_kept(at: Time, horizon: Time, history_seconds: int) -> None:
    """Refuse a moment before the horizon, at which the last version that was dropped ended."""
    if history_seconds and at < wall_clock() - history_seconds * SECOND:
        raise TooOldError(
            f"the read time is too old: the past is kept for {history_seconds} seconds"
        )
    if at < horizon and not history_seconds:
        raise TooOldError("the read time is too old: only open transactions keep the past here")
    if at < horizon:
        raise TooOldError(
            f"the read time is too old: the past is kept up to {MOST_BYTES >> 20} MiB of replaced "
            f"entities, and now begins {(wall_clock() - horizon) / SECOND:.0f} seconds ago"
        )


def snapshot_lost() -> TransactionFailedError:
    return TransactionFailedError(
        "the store no longer keeps the moment at which this transaction or query began; begin again"
    )
