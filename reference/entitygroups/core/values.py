"""An entity is a key and named values. All of it is frozen, so it is shared and never copied."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from entitygroups.core.keys import Key

Value = Any
"""None, a bool, int, float, str or bytes, a naive UTC datetime, a Key, a Point, an Embedded entity,
a Tagged value, or a list of these, which is a plain tuple."""

Properties = MappingProxyType[str, Value]
Time = int  # microseconds since 1970


class Entity(NamedTuple):
    """Its kind sets no schema, and its key is not a property (kind.schemaless, key.not-property).

    The times are 0 on one that is not a whole stored entity, such as a projection.
    """

    key: Key
    properties: Properties
    created: Time = 0
    updated: Time = 0

    @property
    def version(self) -> int:
        """It grows with every change to the entity."""
        return self.updated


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


def frozen(properties: Mapping[str, Value]) -> Properties:
    return MappingProxyType(dict(properties))


def is_same(one: Value | Properties, other: Value | Properties) -> bool:
    """Stricter than ``==``, to which 1, 1.0 and True are all equal, and NaN is not itself."""
    if one is other:
        return True
    if isinstance(one, (str, bytes)):
        return bool(one == other)
    if type(one) is not type(other):
        return False
    if isinstance(one, MappingProxyType):
        for name, value in one.items():
            if name not in other or not is_same(value, other[name]):
                return False
        return len(one) == len(other)
    if isinstance(one, tuple):  # a list, or a value with fields
        return len(one) == len(other) and all(map(is_same, one, other))
    if isinstance(one, float):
        return repr(one) == repr(other)
    return bool(one == other)
