"""Names and values as Cloud GQL spells them. Each function refuses with a ValueError."""

import base64
import math
import re
from datetime import UTC, datetime, timedelta
from typing import Any

Fields = dict[str, Any]
"""The fields of a v1 message, as its constructor takes them."""

RESERVED_WORDS = frozenset(
    re.findall(
        r"\w+",
        """aggregate all ancestor and any as asc avg between binary by child contains count
        count_up_to cursor desc descendant distinct div exists false from group has having in is
        join like limit mod not null offset on or order parent regexp rlike select subset sum
        superset true where xor""",
    )
)
ESCAPES = {
    **{char: char for char in "\\'\"`"},
    "0": "\0",
    "b": "\b",
    "n": "\n",
    "r": "\r",
    "t": "\t",
    "Z": "\x1a",
    **{char: f"\\{char}" for char in "%_"},  # these keep their backslash, as in MySQL
}
RFC_3339 = re.compile(
    r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[-+](?!00:00)\d\d:[0-5]\d)", re.ASCII
)


def unquote(text: str) -> str:
    """Inside quotes, the quote character is written twice, or after a backslash."""

    def unescape(match: re.Match[str]) -> str:
        if match[1] is None:
            return text[0]
        if match[1] not in ESCAPES:
            raise ValueError(f"{match[0]} is not an escape; write a backslash twice")
        return ESCAPES[match[1]]

    return re.sub(rf"\\(.)|{text[0] * 2}", unescape, text[1:-1])


def name_of(text: str) -> str:
    if text.startswith("`"):
        return unquote(text)
    if text.isascii() and text.lower() in RESERVED_WORDS:
        raise ValueError(f"{text} is a keyword; to use it as a name, write `{text}`")
    return text


def integer(number: object, bits: int = 64) -> int:
    if type(number) is not int or not -(2 ** (bits - 1)) <= number < 2 ** (bits - 1):
        raise ValueError(f"{number} is not an integer of {bits} bits")
    return number


def scalar_value(value: str | float | None) -> Fields:
    match value:
        case None:
            return {"null_value": "NULL_VALUE"}
        case bool():
            return {"boolean_value": value}
        case int():
            return {"integer_value": integer(value)}
        case str():
            return {"string_value": value}
    if math.isinf(value):
        raise ValueError("a number is too large for a double")
    return {"double_value": value}


def blob_value(text: str) -> Fields:
    if not re.fullmatch(r"[A-Za-z0-9_-]*", text) or len(text) % 4 == 1:
        raise ValueError(f"BLOB takes URL-safe base64 without padding, not {text[:60]!r}")
    return {"blob_value": base64.urlsafe_b64decode(text + "==")}


def timestamp_value(text: str) -> Fields:
    if not RFC_3339.fullmatch(text.upper()):
        raise ValueError(
            "DATETIME takes a time such as '2013-09-29T09:30:20.00002-08:00', with Z for UTC, "
            f"not {text[:60]!r}"
        )
    moment = datetime.fromisoformat(text.upper())
    seconds, rest = divmod(moment - datetime(1970, 1, 1, tzinfo=UTC), timedelta(seconds=1))
    return {"timestamp_value": {"seconds": seconds, "nanos": rest.microseconds * 1000}}


def path_element(kind: str, identifier: object) -> Fields:
    if isinstance(identifier, str) and identifier:
        return {"kind": kind, "name": identifier}
    if type(identifier) is int and identifier > 0:
        return {"kind": kind, "id": integer(identifier)}
    raise ValueError(f"in KEY, {kind} needs a name or a positive ID, not {identifier!r}")
