"""Numeric IDs come from two ranges that never meet.

Scattered IDs lie between 2**52 and 2**53, so that nobody comes to rely on their order.
Sequential IDs count up from 1.
"""

from collections.abc import Container, Sequence
from typing import Literal

from entitygroups.core.errors import BadArgumentError
from entitygroups.core.keys import Key
from entitygroups.core.storage import Storage

IdPolicy = Literal["scattered", "sequential"]

FIRST_SCATTERED = 2**52


def assign_ids(
    keys: Sequence[Key],
    storage: Storage,
    policy: IdPolicy,
    named: Container[Key] = (),
    pending: Container[Key] = (),
) -> list[Key]:
    """Give each key an ID that was never issued, stored or reserved (id.assigned, id.fresh).

    The keys that are named in this write, or pending from earlier ones, are avoided too.
    """
    assigned = []
    drawn = [key.with_id(next_id(storage, policy)) for key in keys]
    taken = storage.taken(drawn)  # one question to the storage, since few are ever taken
    for key in drawn:
        while key in taken or key in named or key in pending:
            key = key.with_id(next_id(storage, policy))
            taken |= storage.taken([key])
        assigned.append(key)
    return assigned


def next_id(storage: Storage, policy: IdPolicy) -> int:
    """A scattered ID is a count with its bits in reverse order (id.unordered, id.digits)."""
    if policy == "sequential":
        return take_range(storage, 1)
    bits = f"{storage.draw_number():051b}"
    return FIRST_SCATTERED + int(bits[::-1], 2)


def take_range(storage: Storage, count: int) -> int:
    """Hand out consecutive IDs, and return the first (id.allocate)."""
    handed_out = storage.advance_counter(by=0)
    check_sequential(handed_out + count)
    return storage.advance_counter(by=count) + 1


def skip_to(storage: Storage, number: int) -> int:
    """Leave the IDs up to this one out of later ranges, and return the highest one handed out."""
    check_sequential(number)
    return storage.advance_counter(at_least=number)


def check_sequential(number: int) -> None:
    if number >= FIRST_SCATTERED:
        raise BadArgumentError(f"ranges of IDs must end below {FIRST_SCATTERED}")
