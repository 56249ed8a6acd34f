"""What a query asks for, as plain data."""

from collections.abc import Sequence
from typing import NamedTuple

from entitygroups.core.keys import Key, Partition
from entitygroups.core.values import Value

KEY = "__key__"


class Filter(NamedTuple):
    """The operator is one of = < <= > >= !=, or "in" or "not in" with a list."""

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
    aggregated: bool = False  # the projection is for sums, so an equality filter may share a name
    merged: bool = False  # an App Engine SDK would run != and IN as several queries, and merge them
