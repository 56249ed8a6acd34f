"""What is known of the versions that a program has captured (version.grows, version.unchanged)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ...cases.model import Capture
from ...cases.values import Key
from .matches import State
from .rules import Rules, Undefined


@dataclass(frozen=True)
class Versions:
    """A capture stands for a key and for the number of changes that its entity had been through."""

    captured: dict[Capture, tuple[Key, int]] = field(default_factory=dict)

    def after_read(
        self, capture: Capture, key: Key, states: Sequence[State], rules: Rules
    ) -> "Versions":
        """Capture an entity's version, or expect the one that was captured if it is unchanged."""
        rules.need("version.grows")
        now = key, _changes(key, states)
        if key not in states[-1] or self.captured.get(capture, now) != now:
            raise Undefined
        rules.note("version.unchanged", capture in self.captured)
        return Versions(self.captured | {capture: now})

    def is_current(self, capture: Capture, key: Key, states: Sequence[State]) -> bool:
        """Whether a captured version of this entity is its latest."""
        if capture not in self.captured or self.captured[capture][0] != key:
            raise Undefined
        return self.captured[capture][1] == _changes(key, states)

    def ascending(self) -> list[list[Capture]]:
        """For each entity, one capture of each of its versions, oldest first."""
        by_key: dict[Key, dict[int, Capture]] = {}
        for capture, (key, changes) in self.captured.items():
            by_key.setdefault(key, {}).setdefault(changes, capture)
        return [list(found.values()) for found in by_key.values() if len(found) > 1]


def differ(one: object, other: object) -> bool:
    """Whether two entities differ. 1 and 1.0 do, and the order of properties does not matter."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() != other.keys() or any(differ(one[name], other[name]) for name in one)
    return repr(one) != repr(other)


def _changes(key: Key, states: Sequence[State]) -> int:
    return sum(differ(old.get(key), new.get(key)) for old, new in pairwise(states))
