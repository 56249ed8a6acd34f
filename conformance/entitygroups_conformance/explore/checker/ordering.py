"""The order of values and of keys (value.order, key.order)."""

import math
from datetime import UTC, datetime, timedelta
from typing import Any

from ...cases.model import Capture
from ...cases.values import Geo, Key, Unindexed
from ..program import KEY, Properties
from .rules import Undefined

Rank = tuple[Any, ...]
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def rank(value: Any) -> Rank:
    """Something that Python sorts as a store must sort the value."""
    match value:
        case None:
            return (0,)
        case bool():
            return 2, value
        case int():
            return 1, value
        case datetime():
            return 1, (value - EPOCH) // timedelta(microseconds=1)
        case str():
            return 3, value.encode()
        case bytes():
            return 3, value
        case float() if not math.isnan(value):
            return 4, value
        case Geo(latitude, longitude):
            return 5, latitude, longitude
        case Key(path, namespace) if Capture not in map(type, path):
            return 6, namespace, tuple(map(rank, path))
    raise Undefined


def indexed(key: Key, properties: Properties, name: str) -> list[Any]:
    """The values of a property that a query sees."""
    if name == KEY:
        return [key]
    value = properties.get(name, [])
    if isinstance(value, Unindexed):
        return []
    return value if isinstance(value, list) else [value]


def check_comparable(values: list[Any]) -> None:
    """Give up where values differ but share a place, as 0.0 and -0.0 do, or text and its bytes."""
    if len(set(map(rank, values))) != len(set(map(repr, values))):
        raise Undefined
    if len({value.namespace for value in values if isinstance(value, Key)}) > 1:
        raise Undefined
