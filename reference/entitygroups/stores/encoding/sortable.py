"""Bytes that sort as the things they stand for.

No encoding is a prefix of another of its type, so encodings can be joined and still sort as the
tuple of their parts. With every bit inverted, they sort in the opposite order.
"""

import math
import struct

END = b"\x00\x01"  # closes a string
ZERO, ESCAPED = b"\x00", b"\x00\xff"  # a zero byte, and how it is written inside a string
AFTER = b"\xff"  # sorts after whatever can follow a whole encoding
NEXT = b"\x00"  # added to any bytes, gives the very next ones in order
INVERT = bytes(reversed(range(256)))  # a table for bytes.translate
SIGN = 1 << 63


def blob(value: bytes) -> bytes:
    return value.replace(ZERO, ESCAPED) + END


def read_blob(data: bytes) -> bytes:
    """Decode a string that has been cut at its END."""
    return data.replace(ESCAPED, ZERO)


def text(value: str) -> bytes:
    return value.encode().replace(ZERO, ESCAPED) + END


def read_text(data: bytes) -> str:
    """Decode a text that has been cut at its END."""
    return data.replace(ESCAPED, ZERO).decode()


def integer(value: int) -> bytes:
    return (value + SIGN).to_bytes(8)


def read_integer(data: bytes) -> int:
    return int.from_bytes(data) - SIGN


def real(value: float) -> bytes:
    """NaN comes last, and the two zeros are equal."""
    if math.isnan(value):
        return b"\xff" * 8
    magnitude = int.from_bytes(struct.pack(">d", abs(value)))
    return integer(-magnitude if value < 0 else magnitude)
