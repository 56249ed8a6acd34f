"""Reading and writing only the properties that a mask names (mask.read, mask.write)."""

from typing import Any

from ..program import Mask, Properties
from .rules import Rules, Undefined


def read_through(mask: Mask, properties: Properties, rules: Rules) -> Properties:
    """What a read returns of an entity. Without a mask, that is all of it."""
    if not mask:
        return properties
    rules.need("mask.read")
    return _copied(mask, properties, {})


def write_through(mask: Mask, written: Properties, stored: Properties, rules: Rules) -> Properties:
    """What an entity holds after a write. A masked property that is not written is removed."""
    if not mask:
        return written
    rules.need("mask.write")
    return _copied(mask, written, stored)


def _copied(mask: Mask, source: Properties, onto: Properties) -> Properties:
    result = dict(onto)
    for path in mask:
        name, _, rest = path.partition(".")
        if not rest and name in source:
            result[name] = source[name]
        elif not rest:
            result.pop(name, None)
        elif name in mask:
            raise Undefined
        else:
            inner = _copied((rest,), _embedded(source.get(name)), _embedded(result.get(name, {})))
            if not inner:
                raise Undefined  # whether an emptied embedded entity stays
            result[name] = inner
    return result


def _embedded(value: Any) -> Properties:
    if not isinstance(value, dict):
        raise Undefined
    return value
