"""A kind's composite indexes are a list that only grows, so an index is known by its number.

Each entity is listed in the first few of them, and its rows say how many. So a writer that has not
heard of a new index does no harm, and a build that is cut short goes on where it stopped.
"""

import json
from functools import lru_cache
from itertools import starmap

from entitygroups.query.description import Order
from entitygroups.stores.encoding import sortable
from entitygroups.stores.encoding.keys import decode_scope, encode_partition, encode_scope
from entitygroups.stores.rows import layout
from entitygroups.stores.rows.layout import Changes, Rows
from entitygroups.stores.search.indexes import EVERY_PROPERTY, Index
from entitygroups.stores.search.snapshots import Span


def built_in_prefix(index: Index) -> bytes | None:
    """Every kind has an index by key, and one for each property."""
    if index.kind is None:
        return layout.ENTITY + encode_partition(index.partition)
    if not index.columns:
        return layout.KIND + scope_of(index)
    if index.columns == EVERY_PROPERTY:
        return layout.PROPERTY + scope_of(index)
    if index.is_of_one_property():
        return layout.PROPERTY + scope_of(index) + sortable.text(index.columns[0].name)
    return None


def scope_of(index: Index) -> bytes:
    return encode_scope(index.partition, index.kind or "")


def composite_indexes(rows: Rows, scope: bytes, fresh: bool = False) -> tuple[Index, ...]:
    value = rows.shared(layout.CATALOG + scope, fresh)
    return decode_catalog(scope, value) if value else ()


@lru_cache(maxsize=256)
def decode_catalog(scope: bytes, value: bytes) -> tuple[Index, ...]:
    return tuple(
        Index(*decode_scope(scope), tuple(starmap(Order, columns)), depth, tuple(firsts), backwards)
        for columns, depth, firsts, backwards in json.loads(value)
    )


def number_of(rows: Rows, index: Index) -> int | None:
    for fresh in (False, True):
        if index in (indexes := composite_indexes(rows, scope_of(index), fresh)):
            return indexes.index(index)
    return None


def declare(rows: Rows, index: Index) -> int:
    """Add an index to its kind's list, unless it is there, and return its number."""
    scope = scope_of(index)
    (value,) = rows.get([layout.CATALOG + scope], [layout.NO_GROUP])
    indexes = decode_catalog(scope, value) if value else ()
    if index in indexes:
        return indexes.index(index)
    listed = json.dumps([one[2:] for one in (*indexes, index)])  # all but the scope
    changes = Changes()
    changes.stored.append((layout.NO_GROUP, layout.CATALOG + scope, listed.encode()))
    rows.write(changes)
    return len(indexes)


def unlisted_span(index: Index, number: int | None, group: bytes | None) -> Span:
    """The rows of the entities that an index lacks: all of them, if it has no number."""
    scope = scope_of(index)
    low, high, _, _ = layout.under(layout.LISTED + scope)
    if number is not None:
        high = layout.listed_row(scope, number + 1, b"")
    return Span(low, high, False, group)


def unlisted_paths(index: Index, found: list[bytes]) -> list[bytes]:
    start = len(layout.listed_row(scope_of(index), 0, b""))
    return [row[start:] for row in found]
