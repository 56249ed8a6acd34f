"""A write is checked when it is asked for, and turned into rows when it is committed."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from entitygroups.core import rows
from entitygroups.core.errors import ExistsError, MissingError, TransactionFailedError
from entitygroups.core.keys import Key
from entitygroups.core.store import View, Writes
from entitygroups.core.values import Properties

Expectation = Literal["anything", "absent", "present", "fresh"]
"""What must be at the key. "fresh" is "absent" for a key whose ID was assigned by this write."""


class Mutation(NamedTuple):
    """A put, or without properties a delete. An insert expects "absent", an update "present"."""

    key: Key
    properties: Properties | None
    expect: Expectation = "anything"


class Change(NamedTuple):
    """A mutation that has passed its checks, with a complete key."""

    key: Key
    record: bytes | None
    expect: Expectation


def plan_writes(view: View, changes: Collection[Change], index_all: bool) -> tuple[Writes, int]:
    """Return the rows that replace each whole entity (entity.replace), and their version.

    Only the entity's own rows are touched, never a descendant's (delete.no-cascade). Its group
    gets a new version even if nothing else changes (tx.conflict-by-group).
    """
    writes: Writes = {}
    wanted: list[bytes] = []
    for key, _, _ in changes:
        writes[key.group] = {}
        wanted += rows.ENTITY + key.encoded, rows.GROUP + key.group
    found = view.get(wanted, writes)
    latest = b""
    for stamp in found[1::2]:
        if stamp and stamp > latest:
            latest = stamp
    version = int.from_bytes(latest) + 1
    stamp = version.to_bytes(rows.VERSION_BYTES)

    for at, (key, record, expect) in enumerate(changes):
        old = found[2 * at]
        if expect != "anything":
            check_expectation(key, expect, old is not None)
        group = writes[key.group]
        group[wanted[2 * at]] = record and stamp + record
        group[wanted[2 * at + 1]] = stamp
        kind, path = rows.scope(key.partition.encoded, key.path[-1][0]), rows.path_of(key)
        if (old is None) != (record is None):
            group[rows.KIND + kind + path] = None if record is None else b""
        if index_all or (listed := view.get([rows.INDEXES + kind], None)[0]):
            names = None if index_all else rows.read_index_names(listed)
            reindex(group, kind, path, old and old[rows.RECORD], record, names)
    return writes, version


def reindex(
    group: dict[bytes, bytes | None],
    kind: bytes,
    path: bytes,
    old: bytes | None,
    new: bytes | None,
    names: Collection[str] | None,
) -> None:
    """Bring these property indexes, or all, from one record to the next (query.current)."""
    before = rows.property_rows(kind, path, old, names) if old else ()
    after = rows.property_rows(kind, path, new, names) if new else ()
    for row in before:
        if row not in after:
            group[row] = None
    for row in after:
        if row not in before:
            group[row] = b""


def check_expectation(key: Key, expect: Expectation, exists: bool) -> None:
    """Refuse a write that finds the wrong thing (write.insert, write.update, id.fresh)."""
    if exists and expect == "absent":
        raise ExistsError(f"entity {key} already exists", clause="write.insert")
    if exists and expect == "fresh":
        raise TransactionFailedError(f"another write took the new key {key}", clause="id.fresh")
    if not exists and expect == "present":
        raise MissingError(f"there is no entity {key} to update", clause="write.update")
