"""Queries see an entity only through its indexed values."""

from collections.abc import Iterator

from entitygroups.core.values import USER_MEANING, Embedded, Tagged, Value, is_list, untagged


def is_user(value: Value) -> bool:
    if not isinstance(value, Tagged):
        return False
    return value.meaning == USER_MEANING and isinstance(value.value, Embedded)


def indexed_values(name: str, value: Value) -> Iterator[tuple[str, Value]]:
    """What queries see of a property (value.unindexed, embedded.unindexed).

    A list gives each of its elements, and an embedded entity its properties under dotted names
    (query.lists, embedded.query).
    """
    if isinstance(value, Tagged) and (not value.indexed or is_list(value.value)):
        return  # the only list with a tag is a vector
    if is_list(value):
        for element in value:
            yield from indexed_values(name, element)
    elif isinstance(untagged(value), Embedded) and not is_user(value):
        for inner_name, inner_value in untagged(value).properties.items():
            yield from indexed_values(f"{name}.{inner_name}", inner_value)
    else:
        yield name, value
