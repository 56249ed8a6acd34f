"""Which names and values can be stored, and how large each is.

Each ``measure`` function refuses what cannot be stored, and returns the bytes that the rest counts
for by Google's storage size calculation.
"""

from datetime import datetime
from functools import lru_cache

from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadRequestError, BadValueError, InvalidError
from entitygroups.core.keys import (
    MAX_INTEGER,
    MIN_INTEGER,
    Key,
    byte_length,
    check_key,
    is_reserved,
    key_size,
)
from entitygroups.core.values import (
    PROJECTED_MEANING,
    VECTOR_MEANING,
    Embedded,
    Point,
    Properties,
    Tagged,
    Value,
    is_list,
)

MAX_INDEXED_BYTES = 1500
MAX_UNINDEXED_BYTES = 1_048_487
MAX_NAME_BYTES = 1500
MAX_NESTING = 20


def measure_properties(properties: Properties, edition: Edition, depth: int = 0) -> int:
    """Refuse entities that are embedded too deeply (value.nesting)."""
    if depth > MAX_NESTING:
        raise BadValueError(f"entities nest at most {MAX_NESTING} deep", clause="value.nesting")
    size = 32
    for name, value in properties.items():
        size += measure_name(name)
        try:
            size += measure_value(value, edition, depth)
        except InvalidError as error:
            raise type(error)(f"property {name!r}: {error.args[0]}", clause=error.clause) from None
    return size


@lru_cache(maxsize=1024)  # the entities of a kind mostly have the same names
def measure_name(name: str) -> int:
    """Refuse an empty, overlong or reserved name (property.name)."""
    length = byte_length(name)
    if not 0 < length <= MAX_NAME_BYTES or is_reserved(name):
        raise BadValueError(
            f"property name {name[:40]!r} must have 1 to {MAX_NAME_BYTES} bytes, "
            "and not the form __*__",
            clause="property.name",
        )
    return length + 1


def measure_value(value: Value, edition: Edition, depth: int = 0, indexed: bool = True) -> int:
    """Refuse an unknown type or a bad value (value.types, value.point, value.reference)."""
    if isinstance(value, str):
        return measure_string(byte_length(value), indexed) + 1
    if value is None or isinstance(value, bool):
        return 1
    if isinstance(value, int):
        if not MIN_INTEGER <= value <= MAX_INTEGER:
            raise cannot_store("an integer of more than 64 bits")
        return 8
    if isinstance(value, float) or (isinstance(value, datetime) and value.tzinfo is None):
        return 8
    if isinstance(value, Tagged):
        return measure_tagged(value, edition, depth)
    if isinstance(value, bytes):
        return measure_string(len(value), indexed)
    if isinstance(value, Key):
        if value.identifier is None:
            raise cannot_store("a key without a name or an ID", "key.complete")
        check_key(value, edition)
        return key_size(value)
    if isinstance(value, Point):
        if not (abs(value.latitude) <= 90 and abs(value.longitude) <= 180):
            raise cannot_store("a point beyond latitude 90 or longitude 180", "value.point")
        return 16
    if isinstance(value, Embedded):
        return measure_embedded(value, edition, depth)
    if is_list(value):
        if any(map(is_list, value)):
            raise cannot_store("a list inside a list", "value.nesting")
        return sum(measure_value(element, edition, depth) for element in value)
    raise cannot_store(f"a value of type {type(value).__name__}")


def measure_tagged(tagged: Tagged, edition: Edition, depth: int) -> int:
    """Refuse a tag that does not belong on a stored value (value.meaning)."""
    if tagged.meaning == PROJECTED_MEANING:
        raise BadValueError(
            "cannot store a value from a projection; look up the whole entity",
            clause="value.meaning",
        )
    if is_list(tagged.value) and tagged.meaning != VECTOR_MEANING:
        raise cannot_store("a meaning or an index exclusion on a list; put it on the elements")
    return measure_value(tagged.value, edition, depth, tagged.indexed)


def measure_embedded(embedded: Embedded, edition: Edition, depth: int) -> int:
    """Each string inside has the limit of its own flag, even if the entity is unindexed.

    Its own key may be incomplete or reserved (embedded.key).
    """
    size = measure_properties(embedded.properties, edition, depth + 1)
    if embedded.key is None:
        return size + 1
    check_key(embedded.key, edition)
    return size + key_size(embedded.key)


def measure_string(length: int, indexed: bool) -> int:
    """Refuse too long a text or byte string (value.indexed-size, value.unindexed-size)."""
    if indexed and length > MAX_INDEXED_BYTES:
        raise BadRequestError(
            f"an indexed string has at most {MAX_INDEXED_BYTES} bytes, and this one has {length}",
            clause="value.indexed-size",
        )
    if length > MAX_UNINDEXED_BYTES:
        raise BadRequestError(
            f"an unindexed string has at most {MAX_UNINDEXED_BYTES} bytes, "
            f"and this one has {length}",
            clause="value.unindexed-size",
        )
    return length


def cannot_store(what: str, clause: str = "value.types") -> BadValueError:
    return BadValueError(f"cannot store {what}", clause=clause)
