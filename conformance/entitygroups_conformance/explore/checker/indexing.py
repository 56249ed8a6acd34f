"""What a query sees of an entity, and in which order (value.unindexed, value.order, key.order)."""

import math
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from ...cases.model import Capture
from ...cases.query import KEY
from ...cases.values import Embedded, Geo, Key, Unindexed
from ..program import Properties
from .rules import Rules, Undefined

Rank = tuple[Any, ...]
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def microseconds(moment: datetime) -> int:
    """A timestamp as an index holds it."""
    return (moment - EPOCH) // timedelta(microseconds=1)


def rank(value: Any) -> Rank:
    """Something that Python sorts as an implementation must sort the value."""
    match value:
        case None:
            return (0,)
        case bool():
            return 2, value
        case int():
            return 1, value
        case datetime():
            return 1, microseconds(value)
        case str():
            return 3, value.encode()
        case bytes():
            return 3, value
        case float() if not math.isnan(value):
            return 4, value
        case Geo(latitude, longitude):
            return 5, latitude, longitude
        case Key(path) if Capture not in map(type, path):
            return 6, tuple(value.partition.items()), tuple(map(rank, path))
    raise Undefined


def indexed(key: Key, properties: Properties, name: str) -> list[Any]:
    """The values of a property that a query sees. A dotted name reaches into embedded entities."""
    if name == KEY:
        return [key]
    return [value for path, value in index_entries(properties) if path == name]


def index_entries(properties: Properties) -> Iterator[tuple[str, Any]]:
    """Each indexed value with its dotted name. An embedded entity comes before what it holds."""
    for name, held in properties.items():
        for value in held if isinstance(held, list) else [held]:
            if isinstance(value, Unindexed):
                continue
            yield name, value
            inner = value.properties if isinstance(value, Embedded) else value
            if isinstance(inner, dict):
                yield from ((f"{name}.{path}", leaf) for path, leaf in index_entries(inner))


def check_comparable(values: list[Any], rules: Rules) -> None:
    """Give up where no clause says how values compare, as for 0.0 and -0.0, or text and bytes."""
    distinct = {repr(value): value for value in values}.values()
    places = len(set(map(rank, distinct)))
    if places < len(distinct):
        as_indexed = (microseconds(one) if type(one) is datetime else one for one in distinct)
        if places < len(set(map(repr, as_indexed))):
            raise Undefined
        rules.need("value.equal-types")
    if {str, bytes} <= set(map(type, distinct)):
        raise Undefined
    if len({repr(value.partition) for value in distinct if isinstance(value, Key)}) > 1:
        raise Undefined
