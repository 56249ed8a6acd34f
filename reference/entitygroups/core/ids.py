"""Numeric IDs come from two counters in the store, whose ranges never meet.

Automatic IDs are scattered between 2**52 and 2**53, so that nobody comes to rely on their order.
Ranges that an application asks for count up from 1.
"""

import threading
from collections.abc import Callable, Container, Iterator, Sequence

from entitygroups.core import rows
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.keys import Key
from entitygroups.core.store import Store, View, Writes

SCATTERED = 1 << 52
BLOCK = 1000
MIRROR = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))  # reverses a byte's bits


class Allocator:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._block: Iterator[int] = iter(())
        self._lock = threading.Lock()

    def complete(self, keys: Sequence[Key], taken: Container[bytes] = ()) -> list[Key]:
        """Give each key an ID never issued, stored or reserved before (id.assigned, id.fresh).

        ``taken`` holds the encodings of keys that are about to be stored.
        """
        completed, clashes = [*keys], [*range(len(keys))]
        while clashes:
            wanted: list[bytes] = []
            groups = set()
            for at in clashes:
                key = completed[at] = keys[at].with_id(self._next())
                wanted += rows.ENTITY + key.encoded, rows.RESERVED + key.encoded
                groups.add(key.group)
            found = self._store.lookup(wanted, groups)
            if not taken and found.count(None) == len(found):
                break
            clashes = [
                at
                for at, stored, reserved in zip(clashes, found[::2], found[1::2], strict=True)
                if stored or reserved is not None or completed[at].encoded in taken
            ]
        return completed

    def reserve(self, keys: Sequence[Key]) -> None:
        """Keep these keys' IDs from being assigned (id.allocate)."""
        writes: Writes = {}
        for key in keys:
            writes.setdefault(key.group, {})[rows.RESERVED + key.encoded] = b""
        self._store.update(lambda view: writes)

    def take_range(self, count: int) -> int:
        """Hand out ``count`` consecutive IDs, and return the first."""
        return self._advance(b"sequential", lambda last: last + count) + 1

    def skip_to(self, number: int) -> int:
        """Leave the IDs up to ``number`` out of later ranges, and return the highest one before."""
        return self._advance(b"sequential", lambda last: max(last, number))

    def _next(self) -> int:
        """The next count, with its 51 bits in reverse order."""
        with self._lock:
            while (count := next(self._block, None)) is None:
                last = self._advance(b"scattered", lambda last: last + BLOCK)
                self._block = iter(range(last + 1, last + BLOCK + 1))
        bits = (count << 5).to_bytes(7)  # those 51, and 5 to fill the last byte
        return SCATTERED | int.from_bytes(bits.translate(MIRROR), "little")

    def _advance(self, counter: bytes, step: Callable[[int], int]) -> int:
        last = 0

        def plan(view: View) -> Writes:
            nonlocal last
            last = int.from_bytes(view.get([rows.COUNTER + counter], [rows.NO_GROUP])[0] or b"")
            if step(last) >= SCATTERED:
                raise BadArgumentError(f"ranges of IDs must end below {SCATTERED}")
            return {rows.NO_GROUP: {rows.COUNTER + counter: step(last).to_bytes(8)}}

        self._store.update(plan)
        return last
