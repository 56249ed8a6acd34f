"""The SDK's classes for values: text and bytes with a purpose, points, addresses and ratings."""

import re
from functools import total_ordering
from typing import TYPE_CHECKING, Any, Self

from entitygroups.contents.sizes import MAX_INDEXED_BYTES, measure_point
from entitygroups.core.errors import BadValueError
from entitygroups.core.keys import byte_length
from entitygroups.core.values import Point

if TYPE_CHECKING:
    from urllib.parse import SplitResult

PLAIN_URL = re.compile(r"https?://[A-Za-z0-9.:-]+(?:/|\Z)")  # which needs no closer look


class Text(str):
    """Long text, which is not indexed."""

    __slots__ = ()

    def __new__(cls, arg: str | bytes | None = None, encoding: str | None = None) -> Self:
        if isinstance(arg, bytes):
            return str.__new__(cls, arg, encoding or "ascii")
        if encoding is not None or not (arg is None or isinstance(arg, str)):
            raise TypeError("Text takes a str, or bytes and their encoding")
        return str.__new__(cls, arg or "")


class Binary(bytes):
    __slots__ = ()

    def __new__(cls, arg: bytes | None = None) -> Self:
        if not (arg is None or isinstance(arg, bytes)):
            raise TypeError(f"{cls.__name__} takes bytes, not {type(arg).__name__}")
        return bytes.__new__(cls, arg or b"")

    def __str__(self) -> str:
        return self.decode()


class Blob(Binary):
    """Long bytes, which are not indexed."""

    __slots__ = ()


class ByteString(Binary):
    """Short bytes, which are indexed."""


def is_short_text(value: object) -> bool:
    return isinstance(value, str) and 0 < byte_length(value) <= MAX_INDEXED_BYTES


class ShortText(str):
    def __init__(self, value: str) -> None:
        if not is_short_text(value):
            raise BadValueError(
                f"{type(self).__name__} takes text of 1 to {MAX_INDEXED_BYTES} bytes, "
                f"not {value!r:.60}"
            )


class Category(ShortText):
    """A tag or a keyword."""


class Email(ShortText):
    """An email address. Its form is not checked."""


class PhoneNumber(ShortText):
    """A telephone number."""


class PostalAddress(ShortText):
    """A postal address."""


class Link(ShortText):
    """A full URL."""

    def __init__(self, link: str) -> None:
        super().__init__(link)
        if not PLAIN_URL.match(link):
            url = split_url(link)
            if not (url.scheme and (url.path if url.scheme == "file" else url.netloc)):
                raise BadValueError(f"{link!r} is not a full URL, with a scheme and a host")


def has_host(link: str) -> bool:
    return bool(PLAIN_URL.match(link) or split_url(link).netloc)


def split_url(link: str) -> "SplitResult":
    from urllib.parse import urlsplit  # slow to import, and to call

    try:
        return urlsplit(link)
    except ValueError as error:
        raise BadValueError(f"{link!r} is not a URL: {error}") from None


class Rating(int):
    """An integer from 0 to 100."""

    MIN, MAX = 0, 100

    def __init__(self, rating: int | str) -> None:
        if isinstance(rating, float) or not self.MIN <= self <= self.MAX:
            raise BadValueError(f"a rating is an integer from 0 to 100, not {rating!r}")


@total_ordering
class Pair:
    """A value of two parts, which can also be given, and compared, as one string."""

    def _parts(self) -> tuple[Any, Any]:
        raise NotImplementedError

    def _parts_of(self, other: object) -> tuple[Any, Any] | None:
        cls: Any = type(self)
        try:
            return (other if isinstance(other, cls) else cls(other))._parts()  # type: ignore[no-any-return]
        except BadValueError:
            return None

    def __eq__(self, other: object) -> bool:
        return self._parts() == parts if (parts := self._parts_of(other)) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self._parts() < parts if (parts := self._parts_of(other)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts())


class GeoPt(Pair):
    """A latitude and a longitude, in degrees."""

    def __init__(self, lat: float | str, lon: float | str | None = None) -> None:
        try:
            parts = lat.split(",") if lon is None and isinstance(lat, str) else (lat, lon)
            self.lat, self.lon = map(float, parts)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            raise BadValueError(
                f"a point is two numbers, or text like '1.5,2', not {lat!r} and {lon!r}"
            ) from None
        measure_point(Point(self.lat, self.lon))  # refuses a point off the globe

    def _parts(self) -> tuple[float, float]:
        return self.lat, self.lon

    def __str__(self) -> str:
        return f"{self.lat},{self.lon}"

    def __repr__(self) -> str:
        return f"GeoPt({self.lat!r}, {self.lon!r})"


class IM(Pair):
    """An instant messaging protocol and address."""

    PROTOCOLS = ("sip", "unknown", "xmpp")

    def __init__(self, protocol: str, address: str | None = None) -> None:
        if address is None and isinstance(protocol, str):
            protocol, _, address = protocol.partition(" ")
        if not address or not isinstance(address, str):
            raise BadValueError("IM takes a protocol and an address, such as 'xmpp a@example.com'")
        if protocol not in self.PROTOCOLS:
            Link(protocol)
        self.protocol, self.address = protocol, address

    def _parts(self) -> tuple[str, str]:
        return self.address, self.protocol

    def __len__(self) -> int:
        return len(str(self))

    def __str__(self) -> str:
        return f"{self.protocol} {self.address}"

    def __repr__(self) -> str:
        return f"IM({self.protocol!r}, {self.address!r})"
