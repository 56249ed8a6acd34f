"""Which names and values can be stored, and how large each is.

Each ``measure`` function refuses what cannot be stored, and returns the bytes that the rest counts
for by Google's storage size calculation.
"""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from types import NoneType

from entitygroups.contents.values import PROJECTED_MEANING, VECTOR_MEANING
from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadRequestError, BadValueError, InvalidError
from entitygroups.core.keys import (
    MAX_INTEGER,
    MIN_INTEGER,
    Key,
    byte_length,
    check_key,
    is_reserved,
)
from entitygroups.core.values import Embedded, Point, Properties, Tagged, Value

MAX_INDEXED_BYTES = 1500
MAX_UNINDEXED_BYTES = 1_048_487
MAX_NAME_BYTES = 1500
MAX_NESTING = 20


class Scale:
    """Measures by one edition's rules. ``text_length`` counts the bytes of text beyond ASCII."""

    def __init__(self, edition: Edition, text_length: Callable[[str], int] = byte_length) -> None:
        self.edition = edition
        self.text_length = text_length

    def measure_properties(self, properties: Properties, depth: int = 0) -> int:
        """Refuse entities that are embedded too deeply (value.nesting)."""
        if depth > MAX_NESTING:
            raise BadValueError(f"entities nest at most {MAX_NESTING} deep", clause="value.nesting")
        size = 32 + measure_names(*properties)
        for name, value in properties.items():
            try:
                size += MEASURES[type(value)](self, value, depth, True)
            except InvalidError as error:
                message = f"property {name!r}: {error.args[0]}"
                raise type(error)(message, clause=error.clause) from None
        return size

    def measure_value(self, value: Value) -> int:
        return MEASURES[type(value)](self, value, 0, True)

    def _text(self, text: str, depth: int, indexed: bool) -> int:
        length = len(text) if text.isascii() else self.text_length(text)
        if length > MAX_INDEXED_BYTES:
            check_long_string(length, indexed)
        return length + 1

    def _bytes(self, data: bytes, depth: int, indexed: bool) -> int:
        if len(data) > MAX_INDEXED_BYTES:
            check_long_string(len(data), indexed)
        return len(data)

    def _integer(self, number: int, depth: int, indexed: bool) -> int:
        if not MIN_INTEGER <= number <= MAX_INTEGER:
            raise cannot_store("an integer of more than 64 bits")
        return 8

    def _moment(self, moment: datetime, depth: int, indexed: bool) -> int:
        if moment.tzinfo is not None:
            raise cannot_store("a datetime with a time zone")
        return 8

    def _list(self, elements: tuple[Value, ...], depth: int, indexed: bool) -> int:
        size = 0
        for element in elements:
            if type(element) is tuple:
                raise cannot_store("a list inside a list", "value.nesting")
            size += MEASURES[type(element)](self, element, depth, True)
        return size

    def _embedded(self, embedded: Embedded, depth: int, indexed: bool) -> int:
        """Each string inside has the limit of its own flag, even if the entity is unindexed.

        Its own key may be incomplete or reserved (embedded.key).
        """
        size = self.measure_properties(embedded.properties, depth + 1)
        return size + (1 if embedded.key is None else check_key(embedded.key, self.edition))

    def _tagged(self, tagged: Tagged, depth: int, indexed: bool) -> int:
        """Refuse a tag that does not belong on a stored value (value.meaning)."""
        value = tagged.value
        if tagged.meaning == PROJECTED_MEANING:
            raise cannot_store(
                "a value from a projection; look up the whole entity", "value.meaning"
            )
        if type(value) is tuple and tagged.meaning != VECTOR_MEANING:
            raise cannot_store("a meaning or an index exclusion on a list; put it on the elements")
        return MEASURES[type(value)](self, value, depth, tagged.indexed)


@lru_cache(maxsize=128)  # the entities of a kind mostly have the same names
def measure_names(*names: str) -> int:
    return sum(map(measure_name, names))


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


def check_long_string(length: int, indexed: bool) -> None:
    """Refuse too long a text or byte string (value.indexed-size, value.unindexed-size)."""
    if indexed:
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


@lru_cache(maxsize=4096)  # many entities refer to the same few
def measure_reference(key: Key, edition: Edition) -> int:
    """Its entity need not exist (value.reference)."""
    if not key.is_complete:
        raise cannot_store("a key without a name or an ID", "key.complete")
    return check_key(key, edition)


def measure_point(point: Point) -> int:
    """Refuse a point off the globe (value.point)."""
    if not (abs(point.latitude) <= 90 and abs(point.longitude) <= 180):
        raise cannot_store("a point beyond latitude 90 or longitude 180", "value.point")
    return 16


def cannot_store(what: str, clause: str = "value.types") -> BadValueError:
    return BadValueError(f"cannot store {what}", clause=clause)


Measure = Callable[[Scale, Value, int, bool], int]


class Measures(dict[type, Measure]):
    def __missing__(self, cls: type) -> Measure:
        """Refuse an unknown type (value.types). A library may have its own kinds of string."""
        for base in (str, bytes, int, float, datetime):
            if issubclass(cls, base):
                return self[base]
        raise cannot_store(f"a value of type {cls.__name__}")


MEASURES = Measures(
    {
        NoneType: lambda *_: 1,
        bool: lambda *_: 1,
        float: lambda *_: 8,
        int: Scale._integer,
        datetime: Scale._moment,
        str: Scale._text,
        bytes: Scale._bytes,
        Key: lambda scale, key, *_: measure_reference(key, scale.edition),
        Point: lambda scale, point, *_: measure_point(point),
        tuple: Scale._list,
        Embedded: Scale._embedded,
        Tagged: Scale._tagged,
    }
)
