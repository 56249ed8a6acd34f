"""Metadata queries list a database's namespaces, a namespace's kinds, and a kind's properties.

Their entities are never stored. Each is made up from one index entry, and the rest are skipped.
"""

from collections.abc import Iterator

from entitygroups.core.keys import Key, Partition
from entitygroups.core.values import Entity, frozen
from entitygroups.query.description import METADATA_KINDS
from entitygroups.stores.encoding import forms, sortable
from entitygroups.stores.encoding.keys import NAME, encode_name, encode_partition, encode_path
from entitygroups.stores.encoding.sortable import AFTER, END
from entitygroups.stores.search.cursors import Gap
from entitygroups.stores.search.indexes import EVERY_PROPERTY, Index
from entitygroups.stores.search.positions import Match, Matcher
from entitygroups.stores.search.snapshots import IndexReader, Span

NAMESPACE, KIND, PROPERTY = METADATA_KINDS
DEFAULT_NAMESPACE_ID = 1
REPRESENTATIONS = {
    forms.NULL: "NULL",
    forms.INTEGER: "INT64",
    forms.BOOLEAN: "BOOLEAN",
    forms.STRING: "STRING",
    forms.FLOAT: "DOUBLE",
    forms.POINT: "POINT",
    forms.USER: "USER",
    forms.KEY: "REFERENCE",
}


def matches(reader: IndexReader, matcher: Matcher, start: Gap) -> Iterator[Match]:
    """These queries filter only on the key, and sort by it."""
    low = min(branch.paths.low for branch in matcher.branches)
    high = max(branch.paths.high for branch in matcher.branches)
    if start.forms:
        low = max(low, sortable.read_blob(start.forms[0][1:]))
    partition = matcher.query.partition
    describe = {NAMESPACE: namespaces, KIND: kinds, PROPERTY: properties}[matcher.query.kind or ""]
    for entity in describe(reader, partition, low):
        path = encode_path(entity.key.path)
        if path >= high:
            return
        yield from matcher.matches([(path, entity)])


def namespaces(reader: IndexReader, partition: Partition, low: bytes) -> Iterator[Entity]:
    database = sortable.text(partition.app) + sortable.text(partition.database)
    for name in names_after(reader, database, first_name(low, NAMESPACE)):
        yield Entity(partition.key(NAMESPACE, name or DEFAULT_NAMESPACE_ID), frozen({}))


def kinds(reader: IndexReader, partition: Partition, low: bytes) -> Iterator[Entity]:
    for name in names_after(reader, encode_partition(partition), first_name(low, KIND)):
        yield Entity(partition.key(KIND, name), frozen({}))


def properties(reader: IndexReader, partition: Partition, low: bytes) -> Iterator[Entity]:
    for kind in kinds(reader, partition, low):
        first = first_name(low, PROPERTY, encode_path(kind.key.path))
        yield from properties_of(reader, kind.key, first)


def properties_of(reader: IndexReader, kind: Key, low: bytes) -> Iterator[Entity]:
    """Each indexed property of a kind, with the classes of value that it has."""
    index = Index(kind.partition, kind.path[0].name, EVERY_PROPERTY)
    reader.steps.build(index, None)
    entry = reader.first_entry(index, Span(low, AFTER))
    while entry:
        name = entry.partition(END)[0]
        classes = []
        while entry and entry.startswith(name + END):
            tag = entry[len(name + END)]
            classes.append(REPRESENTATIONS[bytes([tag])])
            entry = reader.first_entry(index, Span(name + END + bytes([tag + 1]), AFTER))
        held = frozen({"property_representation": tuple(sorted(classes))})
        yield Entity(kind.child(PROPERTY, sortable.read_text(name)), held)


def first_name(low: bytes, kind: str, parent: bytes = b"") -> bytes:
    """A bound on paths, as a bound on the encoded names of one kind under one parent."""
    before = parent + encode_name(kind) + NAME
    return low.removeprefix(before).partition(END)[0] if low.startswith(before) else b""


def names_after(reader: IndexReader, prefix: bytes, low: bytes = b"") -> Iterator[str]:
    """Each text, from ``low`` on, that follows the prefix in some scope."""
    while (scope := reader.scope_from(prefix + low)) and scope.startswith(prefix):
        name = scope.removeprefix(prefix).partition(END)[0]
        yield sortable.read_text(name)
        low = name + END + AFTER


def databases(reader: IndexReader) -> list[tuple[str, str]]:
    """Each application and database that has an entity, in order."""
    return [
        (app, database)
        for app in names_after(reader, b"")
        for database in names_after(reader, sortable.text(app))
    ]
