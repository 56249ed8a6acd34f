"""The versions that commits replaced, for as long as someone may read them."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple

from entitygroups.core.keys import Key
from entitygroups.core.values import Embedded, Entity, Properties, Tagged, Time, Value
from entitygroups.stores import history
from entitygroups.stores.search.snapshots import STEP

REPLACED = attrgetter("replaced")
BYTES_PER_VALUE = 64
SMALLEST_SWEEP = 1 << 20
SWEEPS_PER_HISTORY = 16


class Version(NamedTuple):
    replaced: Time
    updated: Time
    size: int
    entity: Entity


class Past:
    def __init__(self, history_seconds: int) -> None:
        self.history = history_seconds * history.SECOND
        self.pins: history.Pins = {}
        self.horizon = 0  # a snapshot that is opened now can read from this time on
        self.versions: list[Version] = []  # in the order in which they were replaced
        self._by_key: dict[Key, list[Version]] = {}
        self._size = 0
        self._sweep_size = SMALLEST_SWEEP
        self._sweep_time = 0

    def remember(self, entity: Entity, replaced: Time) -> None:
        if self.history or entity.updated <= max(self.pins.values(), default=-1):
            counted = history.BYTES_PER_VERSION + size(entity.properties)
            version = Version(replaced, entity.updated, counted, entity)
            self._by_key.setdefault(entity.key, []).append(version)
            self.versions.append(version)
            self._size += version.size

    def entity_at(self, key: Key, moment: Time) -> Entity | None:
        """What a key held at a moment, if that has been replaced since."""
        versions = self._by_key.get(key, [])
        at = bisect_right(versions, moment, key=REPLACED)
        if at < len(versions) and versions[at].updated <= moment:
            return versions[at].entity
        return None

    def replaced(self, moment: Time, since: Time, last_commit: Time) -> tuple[list[Entity], Time]:
        versions = self.versions
        first = bisect_right(versions, since, key=REPLACED)
        until = versions[first + STEP].replaced if first + STEP < len(versions) else last_commit
        versions = versions[first : bisect_right(versions, until, key=REPLACED)]
        return [version.entity for version in versions if version.updated <= moment], until

    def trim(self, now: Time) -> None:
        """Drop what nobody can read. A sweep passes over every version, so it is not made often."""
        is_due = now > self._sweep_time if self.history else not self.pins
        if is_due or self._size > self._sweep_size:
            self._sweep(now)

    def _sweep(self, now: Time) -> None:
        horizon = max(self.horizon, history.horizon_of(self.versions, now - self.history))
        pins = sorted(self.pins.values())
        kept = [version for version in self.versions if history.is_needed(version, horizon, pins)]
        by_key: dict[Key, list[Version]] = {}
        for version in kept:
            by_key.setdefault(version.entity.key, []).append(version)
        self.horizon = horizon
        self.versions, self._by_key = kept, by_key
        self._size = sum(version.size for version in kept)
        self._sweep_size = max(SMALLEST_SWEEP, self._size * 4 // 3)
        self._sweep_time = now + self.history // SWEEPS_PER_HISTORY


def size(properties: Properties) -> int:
    """About how many bytes of memory they take."""
    return sum(map(size_of_value, properties.values()))


def size_of_value(value: Value) -> int:
    if isinstance(value, (str, bytes)):
        return BYTES_PER_VALUE + len(value)
    if not isinstance(value, tuple):  # neither a list nor a value with fields
        return BYTES_PER_VALUE
    if isinstance(value, Tagged):
        return size_of_value(value.value)
    if isinstance(value, Embedded):
        return history.BYTES_PER_VERSION + size(value.properties)
    return BYTES_PER_VALUE + sum(map(size_of_value, value))
