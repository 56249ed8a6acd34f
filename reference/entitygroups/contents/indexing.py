"""Queries see an entity only through its indexed values."""

from collections.abc import Iterator

from entitygroups.contents.values import is_list, is_user, untagged
from entitygroups.core.values import Embedded, Tagged, Value


def indexed_values(name: str, value: Value) -> Iterator[tuple[str, Value]]:
    """What queries see of a property (value.unindexed, embedded.unindexed).

    A list gives each of its elements, and an embedded entity its properties under dotted names
    (query.lists, embedded.query).
    """
    if not isinstance(value, tuple):  # neither a list nor a value with fields
        yield name, value
    elif isinstance(value, Tagged) and (not value.indexed or is_list(value.value)):
        return  # the only list with a tag is a vector
    elif is_list(value):
        for element in value:
            yield from indexed_values(name, element)
    elif isinstance(untagged(value), Embedded) and not is_user(value):
        for inner_name, inner_value in untagged(value).properties.items():
            yield from indexed_values(f"{name}.{inner_name}", inner_value)
    else:
        yield name, value
