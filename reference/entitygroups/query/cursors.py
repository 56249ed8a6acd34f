"""A cursor marks the gap after a position, so it stays valid as entities come and go.

It also works on the same query with every sort reversed, where the gap is before the position.
"""

from typing import NamedTuple
from zlib import crc32

from entitygroups.core import rows, sortable
from entitygroups.core.errors import BadRequestError, BadValueError
from entitygroups.query.planning import Plan, Position

FORWARD, BACKWARD = b"\x01", b"\x02"


class Gap(NamedTuple):
    """The empty position is the gap before every result."""

    position: Position
    before: bool = False


def header(plan: Plan) -> bytes:
    """The first sort's direction, then a digest that is the same for the reversed query."""
    query, backward = plan.query, plan.orders[0].descending
    sorts = (f"{name}{descending != backward:d}" for name, descending in plan.orders)
    digest = crc32(rows.scope(query.partition.encoded, query.kind or "", *sorts))
    return (BACKWARD if backward else FORWARD) + digest.to_bytes(4)


def encode_cursor(head: bytes, position: Position) -> bytes:
    return head + b"".join(map(sortable.blob, position))


def decode_cursor(plan: Plan, cursor: bytes) -> Gap:
    """Refuse a cursor from a query with another kind or order (query.cursor)."""
    head = header(plan)
    *values, rest = cursor[len(head) :].split(sortable.END)
    if len(cursor) < len(head) or cursor[:1] not in (FORWARD, BACKWARD) or rest:
        raise BadValueError("the cursor is damaged, or is not a cursor", clause="query.cursor")
    if cursor[1 : len(head)] != head[1:] or len(values) not in (0, len(plan.orders)):
        raise BadRequestError("the cursor is not from this query", clause="query.cursor")
    position = tuple(value.replace(sortable.ESCAPED, sortable.ZERO) for value in values)
    return Gap(position, before=cursor[0] != head[0])


def is_past(plan: Plan, position: Position, gap: Gap) -> bool:
    """Whether a position follows a gap. Results that are not distinct count as one."""
    if not gap.position:
        return not gap.before
    here, there = (plan.rank(one)[: plan.distinct or None] for one in (position, gap.position))
    return here >= there if gap.before else here > there
