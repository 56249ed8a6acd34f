"""Metadata queries list a database's namespaces, a namespace's kinds, and a kind's properties.

Their entities are never stored. Each query gets a view of rows that are made up for it, so that
ancestors, key filters, offsets and cursors work as on any other kind.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from entitygroups.core import rows, sortable, values
from entitygroups.core.errors import BadQueryError
from entitygroups.core.records import encode_record
from entitygroups.core.sortable import AFTER
from entitygroups.core.store import View
from entitygroups.core.values import Entity, index_form, indexed_values
from entitygroups.query.description import KEY, Query
from entitygroups.query.indexes import Indexes
from entitygroups.query.planning import BY_KEY, Plan

NAMESPACE, KIND, PROPERTY = KINDS = "__namespace__", "__kind__", "__property__"
DEFAULT_NAMESPACE_ID = 1
REPRESENTATIONS = {
    values.NULL: "NULL",
    values.INTEGER: "INT64",
    values.BOOLEAN: "BOOLEAN",
    values.STRING: "STRING",
    values.FLOAT: "DOUBLE",
    values.POINT: "POINT",
    values.USER: "USER",
    values.KEY: "REFERENCE",
}


def check_metadata_query(plan: Plan) -> None:
    if plan.names or plan.orders != [BY_KEY]:
        raise BadQueryError(
            f"a query on {plan.query.kind} can only filter on {KEY} and sort by it, ascending"
        )


class Catalog:
    """A view that holds the entities of a query's metadata kind, as another view has them."""

    def __init__(self, view: View, query: Query) -> None:
        index = Indexes(view, query).all
        self._values: dict[bytes, bytes] = {}
        for key, properties, _ in describe(view, query):
            record = encode_record(key, properties)
            self._values[rows.ENTITY + key.encoded] = bytes(rows.VERSION_BYTES) + record
            self._values[index + rows.path_of(key)] = b""
        self._order = sorted(self._values)

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        return [*map(self._values.get, rows)]

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        found = self._order[bisect_left(self._order, low) : bisect_left(self._order, high)]
        return reversed(found) if reverse else iter(found)


def describe(view: View, query: Query) -> Iterator[Entity]:
    partition = query.partition
    if query.kind == NAMESPACE:
        database = partition.encoded.removesuffix(sortable.text(partition.namespace))
        for namespace in rows.names_after(view, rows.KIND + database):
            yield Entity(partition.key(NAMESPACE, namespace or DEFAULT_NAMESPACE_ID), {})
        return
    for kind in rows.names_after(view, rows.KIND + partition.encoded):
        key = partition.key(KIND, kind)
        if query.kind == KIND:
            yield Entity(key, {})
        elif query.ancestor is None or query.ancestor.group == key.group:
            for name, forms in representations(view, Query(partition, kind)).items():
                yield Entity(key.child(PROPERTY, name), {"property_representation": sorted(forms)})


def representations(view: View, query: Query) -> dict[str, set[str]]:
    """The indexed properties of a kind's entities, and the classes of value that each has."""
    found: dict[str, set[str]] = {}
    indexes = Indexes(view, query)
    paths = indexes.paths(indexes.all, b"", AFTER, reverse=False)
    while chunk := list(islice(paths, 100)):
        for entity in indexes.load(chunk):
            for name, value in indexed_values(entity.properties):
                found.setdefault(name, set()).add(REPRESENTATIONS[index_form(value)[:1]])
    return found
