"""A commit is safe at once, but a query without an ancestor may miss it for a while.

Lag belongs to an entity group. Any strongly consistent use of the group brings it up to date.
"""

from collections.abc import Iterable
from random import Random

from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.keys import Key
from entitygroups.core.storage import Entities
from entitygroups.core.values import Entity, Time


class Lag:
    """At each read that may lag, a group that is behind catches up with chance ``consistency``."""

    def __init__(self, edition: Edition, consistency: float = 1, seed: int = 0) -> None:
        self._edition = edition
        self._consistency = consistency
        self._random = Random(seed)
        self._is_held = False
        self._behind: dict[Key, tuple[Time, Entities]] = {}  # by root: a commit, what it replaced
        if not 0 <= consistency <= 1:
            raise BadArgumentError(f"consistency is a chance from 0 to 1, not {consistency}")
        if consistency < 1:
            self._check_allowed()

    def hold(self) -> None:
        """From now on, no group catches up by chance."""
        self._check_allowed()
        self._is_held = True

    def release(self) -> None:
        """End a hold, and bring every group up to date."""
        self._is_held = False
        self._behind.clear()

    def record(self, replaced: Entities, time: Time) -> None:
        """A commit brings its groups up to date, and then leaves them behind by that commit."""
        if self._consistency == 1 and not self._is_held:
            return
        groups: dict[Key, dict[Key, Entity | None]] = {}
        for key, entity in replaced.items():
            groups.setdefault(key.root, {})[key] = entity
        for root, entities in groups.items():
            self._behind[root] = time, entities

    def catch_up(self, keys: Iterable[Key]) -> None:
        """Bring these keys' groups up to date (lag.catch-up)."""
        if self._behind:
            for key in keys:
                self._behind.pop(key.root, None)

    def stale_entities(self, moment: Time) -> Entities:
        """What one read that may lag sees, in place of the entities of its moment (lag.global)."""
        stale: dict[Key, Entity | None] = {}
        for root, (time, entities) in self._behind.copy().items():  # other threads may change it
            if not self._is_held and self._random.random() < self._consistency:
                self._behind.pop(root, None)
            elif time <= moment:
                stale.update(entities)
        return stale

    def _check_allowed(self) -> None:
        """Refuse lag where every query is strongly consistent (query.strong)."""
        if not self._edition.queries_may_lag:
            raise BadArgumentError(
                f"in edition {self._edition.name}, queries never lag; use edition datastore",
                clause="query.strong",
            )
