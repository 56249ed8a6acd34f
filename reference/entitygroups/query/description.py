"""What a query asks for, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from entitygroups.core.keys import Key, Partition
from entitygroups.core.values import Value

KEY = "__key__"
SCATTER = "__scatter__"
METADATA_KINDS = ("__namespace__", "__kind__", "__property__")


class Filter(NamedTuple):
    """The operator is one of = < <= > >= !=, "in" or "not in" with a list, or "has ancestor"."""

    name: str
    operator: str
    value: Value


class And(NamedTuple):
    parts: "Sequence[Filter | And | Or]"


class Or(NamedTuple):
    parts: "Sequence[Filter | And | Or]"


class Order(NamedTuple):
    name: str
    descending: bool = False


class Query(NamedTuple):
    """Every filter must hold. ``start`` and ``end`` are cursors from an earlier page."""

    partition: Partition
    kind: str | None = None
    ancestor: Key | None = None
    filters: Sequence[Filter | And | Or] = ()
    orders: Sequence[Order] = ()
    keys_only: bool = False
    projection: Sequence[str] = ()
    distinct_on: Sequence[str] = ()
    start: bytes | None = None
    end: bytes | None = None
    offset: int = 0
    limit: int | None = None
