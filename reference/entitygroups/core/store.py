"""What the rules ask of a store: an ordered map of byte rows, each of which belongs to one group.

A store knows nothing of entities. Groups tell it where rows are, so that it can keep each group on
one node, and which updates it must keep apart.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")

Writes = dict[bytes, dict[bytes, bytes | None]]
"""For each group, the rows to set, with None for a row to remove. A value may be empty."""


class View(Protocol):
    """All rows at one moment. A view and its scans end with the function that was given it."""

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        """The value of each row, or None. The rows lie within ``groups``, if that is given."""

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        """Lazily, the rows with low <= row < high. Given a group, it may skip the others."""


class Snapshot(Protocol):
    """One moment, kept until it is closed or collected. Any thread may use it, one at a time."""

    def read(self, function: Callable[[View], T]) -> T: ...

    def close(self) -> None: ...


class Store(Protocol):
    """Safe to use from many threads."""

    durable: bool
    """Whether the rows outlive this process, and so may be shared with others."""

    serial: bool
    """Whether an update is isolated from all others, and not just from those of its groups."""

    def read(self, function: Callable[[View], T]) -> T:
        """Call the function on a view that holds every finished update."""

    def lookup(self, rows: Sequence[bytes], groups: Collection[bytes]) -> list[bytes | None]:
        """A ``read`` that makes one ``get``, for which a store may have a quicker way."""

    def snapshot(self) -> Snapshot:
        """Keep one moment, from now to the first read, without making writers wait."""

    def update(self, plan: Callable[[View], Writes]) -> None:
        """Apply all that the plan returns, or nothing if it raises.

        Between the plan's view and its writes, no other update may touch a group that the writes
        name, even one named with no rows. A store may call the plan again to make that so. Unless
        the store is serial, the view is of one moment only for those groups.
        """

    def close(self) -> None: ...
