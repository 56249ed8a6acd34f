"""How entities, groups and indexes are laid out as rows.

====================================  ======================================================
Row                                   Value
====================================  ======================================================
``E`` partition, path                 the entity's version (8 bytes), then its record
``G`` partition, root                 the group's version, which outlives its entities
``K`` partition, kind, path           empty: the kind index
``P`` partition, kind, name, value,   empty: a property index
path
``I`` partition, kind                 the names of the kind's property indexes, as JSON
``R`` partition, path                 empty: a reserved ID
``M`` partition, root                 empty: the group has a key that some edition refuses
``C`` name                            a counter of IDs (8 bytes)
====================================  ======================================================

A durable store has an index for every property, and no ``I`` rows. In memory an index is built
when a query first needs it, because a test run never queries most of the properties that it writes.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from entitygroups.core import sortable
from entitygroups.core.keys import Key, build
from entitygroups.core.records import decode_record, decode_records
from entitygroups.core.store import View
from entitygroups.core.values import Entity, index_form, indexed_values

ENTITY, GROUP, KIND, PROPERTY, INDEXES, RESERVED, COUNTER = (bytes([tag]) for tag in b"EGKPIRC")
NO_GROUP = b""  # holds the I and C rows
VERSION_BYTES = 8
VERSION, RECORD = slice(VERSION_BYTES), slice(VERSION_BYTES, None)  # the parts of an E row's value


@lru_cache(maxsize=4096)
def scope(partition: bytes, *names: str) -> bytes:
    """A partition with a kind, or with a kind and a property name: the subject of an index."""
    return partition + b"".join(map(sortable.text, names))


def path_of(key: Key) -> bytes:
    return key.encoded[len(key.partition.encoded) :]


def names_after(view: View, prefix: bytes) -> Iterator[str]:
    """Each text that follows the prefix in some row, at the cost of one row for each."""
    low = prefix
    while row := next(view.scan(low, prefix + sortable.AFTER, False, None), None):
        name = row.removeprefix(prefix).partition(sortable.END)[0]
        yield sortable.read_text(name)
        low = prefix + name + sortable.END + sortable.AFTER


def read_entities(keys: Iterable[Key], values: Iterable[bytes | None]) -> list[Entity | None]:
    return [*map(read_entity, keys, values)]


def read_entity(key: Key, value: bytes | None) -> Entity | None:
    if value is None:
        return None
    return build(Entity, (key, decode_record(value[RECORD]), int.from_bytes(value[VERSION])))


def read_page(keys: Iterable[Key], values: Sequence[bytes]) -> list[Entity]:
    """Read many entities, which all exist."""
    found = zip(keys, decode_records([value[RECORD] for value in values]), values)  # noqa: B905
    return [
        build(Entity, (key, held, int.from_bytes(value[VERSION]))) for key, held, value in found
    ]


@lru_cache(maxsize=1024)
def read_index_names(value: bytes | None) -> frozenset[str]:
    return frozenset(json.loads(value) if value else ())


def property_rows(
    kind: bytes, path: bytes, record: bytes, names: Collection[str] | None
) -> set[bytes]:
    """The rows that list an entity in its kind's indexes of these properties, or of all."""
    found = set()
    for name, value in indexed_values(decode_record(record, names), names):
        found.add(PROPERTY + scope(kind, name) + index_form(value) + path)
    return found
