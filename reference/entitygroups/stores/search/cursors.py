"""A cursor marks the gap after a position, so it stays valid as entities come and go.

It also works on the same query with its sorts reversed, where the gap is before the position.
"""

from collections.abc import Container
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from entitygroups.core.errors import BadRequestError, BadValueError
from entitygroups.query.description import KEY
from entitygroups.query.planning import Plan
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.forms import directed, forms_end, path_form, split_forms
from entitygroups.stores.encoding.keys import decode_path, encode_scope
from entitygroups.stores.encoding.sortable import AFTER, END

FORWARD, BACKWARD = b"\x01", b"\x02"
HEADER_BYTES = 5


class Gap(NamedTuple):
    """The place before or after every position that begins with these forms."""

    forms: list[bytes]
    after: bool

    @property
    def bound(self) -> bytes:
        """The positions beyond the gap are those from this one on."""
        return b"".join(self.forms) + (AFTER if self.after else b"")


START = Gap([], after=False)


def header(plan: Plan, turned: Container[str] = ()) -> bytes:
    """The first sort's direction, then a digest of the kind and the sorts, with some turned."""
    orders = [(name, descending != (name in turned)) for name, descending in plan.orders]
    backward = orders[0][1]
    sorts = (sortable.text(f"{name}{descending != backward:d}") for name, descending in orders)
    digest = crc32(encode_scope(plan.query.partition, plan.query.kind or "") + b"".join(sorts))
    return (BACKWARD if backward else FORWARD) + digest.to_bytes(4)


def encode_position(plan: Plan, position: bytes) -> bytes:
    """What follows the header of a cursor. The empty position is before every result."""
    if not position:
        return b""
    encoded = b""
    forms, _ = split_forms(position, len(plan.orders))
    for (name, descending), form in zip(plan.orders, forms, strict=True):
        ascending = directed(form, descending)
        encoded += ascending[1:] if name == KEY else sortable.blob(ascending)
    return encoded


def decode_cursor(plan: Plan, cursor: bytes) -> Gap:
    """Refuse a cursor from a query with another kind or order (query.cursor-foreign)."""
    head = cursor[:HEADER_BYTES]
    *values, rest = map(sortable.read_blob, cursor[HEADER_BYTES:].split(END))
    if len(head) < HEADER_BYTES or head[:1] not in (FORWARD, BACKWARD) or rest:
        raise damaged()
    if plan.query.kind is None and values and head != header(plan):
        plan = with_kind_of(plan, values[0])
    turned = head != header(plan)
    if (turned and head not in reversed_headers(plan)) or len(values) not in (0, len(plan.orders)):
        raise BadRequestError("the cursor is not from this query", clause="query.cursor-foreign")
    if not values:
        return Gap([], after=turned)
    forms = []
    for (name, descending), value in zip(plan.orders, values, strict=True):
        if name != KEY and not is_form(value):
            raise damaged()
        forms.append(directed(path_form(value) if name == KEY else value, descending))
    return Gap(forms[: plan.distinct or None], after=not turned)


def with_kind_of(plan: Plan, path: bytes) -> Plan:
    """A query without a kind takes the cursor of one with a kind, as Google's emulator does."""
    with suppress(ValueError, IndexError):
        return plan._replace(query=plan.query._replace(kind=decode_path(path)[-1].kind))
    return plan


def reversed_headers(plan: Plan) -> list[bytes]:
    """Reversing the sorts that a query names may or may not reverse the order of its ties."""
    return [
        header(plan, {name for name, _ in orders}) for orders in (plan.orders, plan.query.orders)
    ]


def is_form(value: bytes) -> bool:
    try:
        return forms_end(value, 1) == len(value) and value < b"\x80"
    except (IndexError, ValueError):
        return False


def damaged() -> BadValueError:
    return BadValueError("the cursor is damaged, or is not a cursor", clause="query.cursor-foreign")
