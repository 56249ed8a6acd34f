"""What the rules ask of a storage. It keeps entities and their past, and knows no rule."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Protocol, TypeVar

from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Time

Entities = Mapping[Key, Entity | None]
"""What is at some keys. None stands for no entity."""

Answer = TypeVar("Answer")
Answer_co = TypeVar("Answer_co", covariant=True)


class View(Protocol):
    """Something to read from."""

    def get(self, keys: Sequence[Key]) -> list[Entity | None]:
        """What is at each key, all at one moment."""

    def group_version(self, root: Key) -> Time:
        """When the group was last written to. It may be 0 if no snapshot can see anything there."""


class Snapshot(View, Protocol):
    """Every commit up to ``time``, and no later one. It never makes a writer wait."""

    time: Time

    def close(self) -> None:
        """Let the storage forget this moment. Closing twice is harmless."""


class Update(View, Protocol):
    """The latest state, which nobody else changes meanwhile, and the time of this commit."""

    time: Time

    def write(self, entities: Entities) -> None:
        """Set or remove the entities, and give each of their groups this commit's time."""


class Storage(View, Protocol):
    """As a view, it shows the latest state at each call. Many threads may use it."""

    def now(self) -> Time:
        """No commit so far is later than this."""

    def snapshot(self, at: Time | None = None) -> Snapshot:
        """The present, or a past moment. Raises TooOldError if that is no longer kept."""

    def update(self, keys: Collection[Key]) -> AbstractContextManager[Update]:
        """Keep other updates out of these keys' groups. An error inside leaves nothing written.

        For an edition that does not conflict by group, a storage must keep out all other updates.
        """

    def draw_number(self) -> int:
        """A small positive number that was never drawn before."""

    def advance_counter(self, by: int = 0, at_least: int = 0) -> int:
        """Add to the counter of sequential IDs, or raise it, and return what it was before."""

    def reserve(self, keys: Collection[Key]) -> None: ...

    def taken(self, keys: Sequence[Key]) -> set[Key]:
        """Those of the keys that have an entity, or are reserved."""

    def close(self) -> None: ...


class Search(Protocol[Answer_co]):
    """A query, as far as transactions, locks and lag need to know it."""

    @property
    def ancestor(self) -> Key | None: ...

    def covers(self, entity: Entity) -> bool:
        """Whether the entity lies in the range that the query reads."""

    def answer(self, view: View, stale: Entities) -> Answer_co:
        """Run the query as if the view held the stale entities in place of its own.

        Two answers are equal unless the results have changed.
        """
