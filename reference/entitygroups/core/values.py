"""An entity is a key and named values. Values of all types sort in one order (value.order).

A value is None, a bool, int, float, str or bytes, a naive UTC datetime, a Key, a Point, an embedded
Entity, a Tagged one of these, or a list of them.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from entitygroups.core import sortable
from entitygroups.core.errors import BadValueError
from entitygroups.core.keys import Key

Value = Any
Properties = dict[str, Value]

EPOCH, MICROSECOND = datetime(1970, 1, 1), timedelta(microseconds=1)
USER_MEANING = 20  # marks an embedded entity as an App Engine user
NULL, INTEGER, BOOLEAN, STRING, FLOAT, POINT, USER, KEY = (bytes([rank]) for rank in range(1, 9))
WIDTHS = {NULL[0]: 1, INTEGER[0]: 9, BOOLEAN[0]: 2, FLOAT[0]: 9, POINT[0]: 17}


class Entity(NamedTuple):
    """``version`` grows with every write to the entity, and is 0 on one not read from a store."""

    key: Key
    properties: Properties
    version: int = 0


class Embedded(NamedTuple):
    """An entity used as a value. Its key is optional, and need not be complete."""

    key: Key | None
    properties: Properties


class Point(NamedTuple):
    latitude: float
    longitude: float


class Tagged(NamedTuple):
    """A value with a client library's type hint, or one that queries do not see."""

    value: Value
    meaning: int = 0
    indexed: bool = True


def microseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MICROSECOND


def index_form(value: Value) -> bytes:
    """Encode a single value so that byte order is value order (value.order)."""
    if isinstance(value, str):
        return STRING + sortable.text(value)
    if isinstance(value, datetime):
        return INTEGER + sortable.integer(microseconds(value))
    if isinstance(value, int):
        return (
            BOOLEAN + bytes([value]) if type(value) is bool else INTEGER + sortable.integer(value)
        )
    if value is None:
        return NULL
    if isinstance(value, float):
        return FLOAT + sortable.real(value)
    if isinstance(value, bytes):
        return STRING + sortable.blob(value)
    if isinstance(value, Key):
        return KEY + sortable.blob(value.encoded)
    if isinstance(value, Point):
        return POINT + sortable.real(value.latitude) + sortable.real(value.longitude)
    if is_user(value):
        parts = (
            untagged(value.value.properties.get(part, "")) for part in ("email", "auth_domain")
        )
        return USER + sortable.blob(b"".join(sortable.text(str(part)) for part in parts))
    if isinstance(value, Tagged):
        return index_form(value.value)
    raise BadValueError("a list or an embedded entity cannot be compared", clause="value.order")


def index_form_end(data: bytes, start: int) -> int:
    """The offset that follows the encoded value at ``start``."""
    width = WIDTHS.get(data[start])
    return start + width if width else data.index(sortable.END, start) + len(sortable.END)


def is_user(value: Value) -> bool:
    return type(value) is Tagged and value.meaning == USER_MEANING and type(value.value) is Embedded


def untagged(value: Value) -> Value:
    return value.value if type(value) is Tagged else value


def indexed_values(
    properties: Properties, names: Collection[str] | None = None, prefix: str = ""
) -> list[tuple[str, Value]]:
    """List what queries see of these properties, or of all (value.unindexed, query.lists).

    A list gives each of its elements, and an embedded entity its properties under dotted names.
    """
    found: list[tuple[str, Value]] = []
    dotted = names is None or "." in "".join(names)
    for name in properties if names is None or dotted else names:
        held = properties.get(name, [])
        for value in held if type(held) is list else (held,):
            inner = value
            if type(value) is Tagged:
                if not value.indexed:
                    continue
                inner = value if is_user(value) else value.value
            if type(inner) is not Embedded:
                found.append((prefix + name, value))
            elif dotted:
                found += indexed_values(inner.properties, None, f"{prefix}{name}.")
    return [pair for pair in found if pair[0] in names] if names is not None and dotted else found
