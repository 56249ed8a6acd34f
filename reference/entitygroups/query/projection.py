"""A projection's values come from an index, and not from the stored entity."""

from datetime import datetime

from entitygroups.contents.values import PROJECTED_MEANING, microseconds, untagged
from entitygroups.core.errors import BadQueryError
from entitygroups.core.values import Tagged, Value
from entitygroups.query.description import Query


def check_maskable(query: Query) -> None:
    """A query for keys is a projection too (mask.read)."""
    if query.projection or query.keys_only:
        raise BadQueryError("a projection query cannot have a property mask", clause="mask.read")


def as_in_index(value: Value) -> Value:
    """An index holds a timestamp as its microseconds (query.projection-time)."""
    if isinstance(untagged(value), datetime):
        return Tagged(microseconds(untagged(value)), PROJECTED_MEANING)
    return value
