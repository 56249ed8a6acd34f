"""A transform computes a property from its stored value, so it needs no transaction."""

from collections.abc import Sequence
from datetime import timedelta
from math import isnan
from typing import Literal, NamedTuple

from entitygroups.contents.values import EPOCH, is_list, untagged
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.keys import MAX_INTEGER, MIN_INTEGER
from entitygroups.core.values import Embedded, Properties, Time, Value
from entitygroups.edits.masks import PropertyPath, value_at, with_value_at

MAX_TRANSFORMS = 500


class Transform(NamedTuple):
    """The operand is a list for "append" and "remove", and otherwise a number or None."""

    path: PropertyPath
    operation: Literal["request time", "increment", "maximum", "minimum", "append", "remove"]
    operand: Value = None


def check_transforms(transforms: Sequence[Transform]) -> None:
    """Refuse a wrong operand, or too many transforms."""
    count = 0
    for _, operation, operand in transforms:
        if operation in ("increment", "maximum", "minimum") and not is_number(operand):
            raise BadArgumentError(f"the transform {operation} needs an integer or a float")
        count += max(len(operand), 1) if is_list(operand) else 1
    if count > MAX_TRANSFORMS:
        raise BadArgumentError(
            f"a mutation has at most {MAX_TRANSFORMS} transforms, and each element to append or "
            "remove counts as one"
        )


def apply_transform(
    transform: Transform, properties: Properties, time: Time
) -> tuple[Properties, Value]:
    """Return the new properties and the transform's result, which is None for a list."""
    path, operation, operand = transform
    stored = value_at(properties, path)
    if operation in ("append", "remove"):
        return with_value_at(properties, path, edited_list(operation, stored, operand)), None
    if operation == "request time":
        value = server_time(time)
    elif not is_number(stored):
        value = operand
    elif operation == "increment":
        value = incremented(untagged(stored), untagged(operand))
    else:
        value = extreme(operation, stored, operand)
    return with_value_at(properties, path, value), value


def server_time(time: Time) -> Value:
    """The commit's time, in whole milliseconds (transform.server-time)."""
    return EPOCH + timedelta(milliseconds=time // 1000)


def incremented(number: float, amount: float) -> float:
    """A sum of integers stops at the ends of their range (transform.increment)."""
    total = number + amount
    if isinstance(total, int):
        return max(MIN_INTEGER, min(total, MAX_INTEGER))
    return total


def extreme(operation: str, stored: Value, operand: Value) -> Value:
    """NaN beats every number, and of equal numbers the stored one stays (transform.extremes)."""
    old, given = untagged(stored), untagged(operand)
    is_beyond = given > old if operation == "maximum" else given < old
    return operand if is_beyond or isnan(given) else stored


def edited_list(operation: str, stored: Value, given: Value) -> Value:
    """Remove every copy of the given elements, or append those it lacks (transform.arrays)."""
    elements = list(stored) if is_list(stored) else []
    if operation == "remove":
        unwanted = set(map(comparable, given))
        return tuple(element for element in elements if comparable(element) not in unwanted)
    present = set(map(comparable, elements))
    for element in given:
        if comparable(element) not in present:
            present.add(comparable(element))
            elements.append(element)
    return tuple(elements)


def comparable(value: Value) -> object:
    """An element as these transforms compare it: 3 equals 3.0, and NaN equals NaN."""
    value = untagged(value)
    if is_number(value):
        return "NaN" if isnan(value) else value
    if is_list(value):
        return tuple(map(comparable, value))
    if isinstance(value, Embedded):
        inside = ((name, comparable(inner)) for name, inner in value.properties.items())
        return value.key, frozenset(inside)
    return type(value), value


def is_number(value: Value) -> bool:
    return type(untagged(value)) in (int, float)
