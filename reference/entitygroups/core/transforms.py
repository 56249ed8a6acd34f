"""A transform computes a property from its stored value, so it needs no transaction."""

from datetime import timedelta
from math import isnan
from typing import Literal, NamedTuple

from entitygroups.core.errors import BadArgumentError
from entitygroups.core.keys import MAX_INTEGER, MIN_INTEGER
from entitygroups.core.masks import PropertyPath, inside_of, overlay
from entitygroups.core.values import (
    EPOCH,
    Embedded,
    Properties,
    Time,
    Value,
    frozen,
    is_list,
    is_same,
    untagged,
)

Operation = Literal["request time", "increment", "maximum", "minimum", "append", "remove"]


class Transform(NamedTuple):
    """The operand is a list for "append" and "remove", and otherwise a number or None."""

    path: PropertyPath
    operation: Operation
    operand: Value = None


def check_transform(transform: Transform) -> None:
    _, operation, operand = transform
    if operation in ("increment", "maximum", "minimum") and not is_number(operand):
        raise BadArgumentError(f"the transform {operation} needs an integer or a float")


def apply_transform(
    transform: Transform, properties: Properties, time: Time
) -> tuple[Properties, Value]:
    """Return the new properties, and the transform's result, which is None for a list."""
    path = transform.path
    holder = properties
    for name in path[:-1]:
        holder = inside_of(holder.get(name))
    value = transformed(transform, holder.get(path[-1]), time)

    source = frozen({path[-1]: value})
    for name in reversed(path[:-1]):
        source = frozen({name: Embedded(None, source)})
    return overlay(properties, source, [path]), None if is_list(value) else value


def transformed(transform: Transform, stored: Value, time: Time) -> Value:
    """A stored value of the wrong type counts as no value."""
    _, operation, operand = transform
    if operation == "request time":
        return EPOCH + timedelta(milliseconds=time // 1000)
    if operation in ("append", "remove"):
        return transformed_list(operation, stored if is_list(stored) else (), operand)
    if not is_number(stored):
        return operand
    old, given = untagged(stored), untagged(operand)
    if operation == "increment":
        total = old + given
        if isinstance(total, int):
            return max(MIN_INTEGER, min(total, MAX_INTEGER))
        return total
    if isnan(given) or (given > old if operation == "maximum" else given < old):
        return operand
    return stored


def transformed_list(operation: Operation, stored: Value, given: Value) -> Value:
    if operation == "remove":
        return tuple(element for element in stored if not holds(given, element))
    elements = list(stored)
    for element in given:
        if not holds(elements, element):
            elements.append(element)
    return tuple(elements)


def holds(elements: Value, wanted: Value) -> bool:
    """Here 3 equals 3.0, and NaN equals NaN."""
    wanted = untagged(wanted)
    for element in map(untagged, elements):
        if is_same(element, wanted):
            return True
        if is_number(element) and is_number(wanted) and element == wanted:
            return True
    return False


def is_number(value: Value) -> bool:
    return type(untagged(value)) in (int, float)
