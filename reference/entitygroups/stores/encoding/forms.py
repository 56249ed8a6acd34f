"""A value's form is a byte for its type and then the value, so that byte order is value order."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from entitygroups.contents.values import microseconds, untagged
from entitygroups.core.keys import Key
from entitygroups.core.values import Embedded, Point, Tagged, Value
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.keys import encode_key
from entitygroups.stores.encoding.sortable import END, INVERT

NULL, INTEGER, BOOLEAN, STRING, FLOAT, POINT, USER, KEY = (bytes([rank]) for rank in range(1, 9))

WIDTHS = {NULL[0]: 1, INTEGER[0]: 9, BOOLEAN[0]: 2, FLOAT[0]: 9, POINT[0]: 17}
WIDTHS |= {INVERT[tag]: width for tag, width in WIDTHS.items()}
INVERTED_END = END.translate(INVERT)


def form_of(value: Value) -> bytes:
    """Encode a single value (value.order)."""
    return ENCODERS[type(value)](value)


def user_form(user: Embedded) -> bytes:
    """Users are the only embedded entities that are compared whole."""
    parts = (untagged(user.properties.get(part, "")) for part in ("email", "auth_domain"))
    return USER + sortable.blob(b"".join(sortable.text(str(part)) for part in parts))


ENCODERS: dict[type, Callable[[Any], bytes]] = {
    type(None): lambda _: NULL,
    int: lambda number: INTEGER + sortable.integer(number),
    datetime: lambda moment: INTEGER + sortable.integer(microseconds(moment)),
    bool: lambda flag: BOOLEAN + bytes([flag]),
    str: lambda text: STRING + sortable.text(text),
    bytes: lambda data: STRING + sortable.blob(data),
    float: lambda number: FLOAT + sortable.real(number),
    Point: lambda point: POINT + sortable.real(point.latitude) + sortable.real(point.longitude),
    Embedded: user_form,
    Key: lambda key: KEY + sortable.blob(encode_key(key)),
    Tagged: lambda tagged: form_of(tagged.value),
}


def path_form(path: bytes) -> bytes:
    """The form of a result's own key. Its partition is the query's, and is left out."""
    return KEY + sortable.blob(path)


def directed(form: bytes, descending: bool) -> bytes:
    """Turn a form so that it sorts in this direction. Doing so again turns it back."""
    return form.translate(INVERT) if descending else form


def forms_end(data: bytes, count: int) -> int:
    """The offset that follows the first ``count`` forms, each of which may be inverted."""
    offset = 0
    for _ in range(count):
        tag = data[offset]
        if tag in WIDTHS:
            offset += WIDTHS[tag]
        else:
            offset = data.index(END if tag <= KEY[0] else INVERTED_END, offset) + len(END)
    return offset


def split_forms(data: bytes, count: int) -> tuple[list[bytes], bytes]:
    """The first ``count`` forms, and what follows them."""
    forms = []
    for _ in range(count):
        end = forms_end(data, 1)
        forms.append(data[:end])
        data = data[end:]
    return forms, data
