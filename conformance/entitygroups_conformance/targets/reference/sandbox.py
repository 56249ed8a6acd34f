"""An empty application inside a store that may hold somebody's data.

It has a random name and ID counters of its own, so a case neither sees nor changes what is there.
Closing the sandbox removes the rows of that application, and no others.
"""

import secrets
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager

from entitygroups.core.keys import Key
from entitygroups.core.storage import Snapshot, Update
from entitygroups.core.values import Entity, Time
from entitygroups.stores.memory import MemoryStorage
from entitygroups.stores.rows.storage import RowStorage


class Sandbox:
    """A storage for one case, all of whose keys are in the application `app`."""

    def __init__(self, shared: RowStorage) -> None:
        self.app = f"conformance-{secrets.token_hex(12)}"
        self._shared = shared
        self._ids = MemoryStorage()

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        return self._shared.get(keys)

    def group_version(self, root: Key) -> Time:
        return self._shared.group_version(root)

    def now(self) -> Time:
        return self._shared.now()

    def snapshot(self, at: Time | None = None) -> Snapshot:
        return self._shared.snapshot(at)

    def update(self, keys: Collection[Key]) -> AbstractContextManager[Update]:
        return self._shared.update(keys)

    def draw_number(self) -> int:
        return self._ids.draw_number()

    def advance_counter(self, by: int = 0, at_least: int = 0) -> int:
        return self._ids.advance_counter(by, at_least)

    def reserve(self, keys: Collection[Key]) -> None:
        self._ids.reserve(keys)

    def taken(self, keys: Sequence[Key]) -> set[Key]:
        return {*self._ids.taken(keys), *self._shared.taken(keys)}

    def close(self) -> None:
        self._shared.purge(self.app)
