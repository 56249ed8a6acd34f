"""Commit: mutations, some of which depend on the entity that they replace."""

from collections.abc import Sequence
from typing import NamedTuple

from entitygroups.core import rows
from entitygroups.core.datastore import Datastore
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.keys import Key
from entitygroups.core.store import View
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity
from entitygroups.core.writes import Expectation, Mutation
from entitygroups.server.api.masks import Mask, overlay, read_mask
from entitygroups.server.api.messages import Message, Resolution
from entitygroups.server.api.statuses import PreconditionError, UnimplementedError
from entitygroups.server.api.values import Reader, write_key

EXPECTATIONS: dict[str, Expectation] = {
    "insert": "absent",
    "update": "present",
    "upsert": "anything",
}


class Requested(NamedTuple):
    """A mutation as requested. A ``base_version`` of 0 expects no entity."""

    mutation: Mutation
    mask: Mask | None
    base_version: int | None
    must_apply: bool


class Resolved(NamedTuple):
    """``conflicts`` has the stored version for the index of each request that is left out."""

    mutations: list[Mutation]
    conflicts: dict[int, int]
    seen: dict[Key, int]


class OvertakenError(Exception):
    """An entity changed between reading it and writing it."""


def read_mutation(reader: Reader, message: Message) -> Requested:
    operation = message.WhichOneof("operation")
    if operation is None:
        raise BadArgumentError("a mutation needs an insert, an update, an upsert or a delete")
    if message.property_transforms:
        raise UnimplementedError("property_transforms")
    if operation == "delete":
        mutation, mask = Mutation(reader.key(message.delete), None), None
    else:
        entity = getattr(message, operation)
        key, properties = reader.key(entity.key), reader.properties(entity)
        mutation, mask = Mutation(key, properties, EXPECTATIONS[operation]), read_mask(message)
    detection = message.WhichOneof("conflict_detection_strategy")
    if detection is None:
        if message.conflict_resolution_strategy:
            raise BadArgumentError("a conflict_resolution_strategy needs a base_version")
        return Requested(mutation, mask, None, False)
    if detection == "update_time":
        raise UnimplementedError("update_time; use base_version")
    if message.base_version < 0 or mutation.key.identifier is None:
        raise BadArgumentError("a base_version must not be negative, and needs a complete key")
    must_apply = message.conflict_resolution_strategy == Resolution.FAIL
    return Requested(mutation, mask, message.base_version, must_apply)


def resolve(requests: Sequence[Requested], source: Datastore | Transaction) -> Resolved:
    """Read the entities that masks and base versions refer to, and turn requests into mutations."""
    dependent = [
        request for request in requests if (request.mask, request.base_version) != (None, None)
    ]
    if not dependent:
        return Resolved([request.mutation for request in requests], {}, {})
    keys = [*{request.mutation.key for request in dependent if request.mutation.key.identifier}]
    stored = [entity for entity in source.get(keys) if entity]
    resolved = Resolved([], {}, dict.fromkeys(keys, 0) | {e.key: e.version for e in stored})
    latest = {entity.key: entity.properties for entity in stored}
    for index, ((key, properties, expect), mask, base_version, must_apply) in enumerate(requests):
        if base_version is not None and base_version != (version := resolved.seen[key]):
            check_conflict(key, version, base_version, must_apply)
            resolved.conflicts[index] = version
            continue
        if mask is not None and properties is not None:
            properties = overlay(latest.get(key, {}), properties, mask)
        if key.identifier:
            latest[key] = properties or {}
        resolved.mutations.append(Mutation(key, properties, expect))
    return resolved


def check_conflict(key: Key, version: int, base_version: int, must_apply: bool) -> None:
    if 0 < version < base_version:
        raise BadArgumentError(f"entity {key} has not reached the base_version {base_version}")
    if must_apply:
        raise PreconditionError(
            f"entity {key} has version {version}, and the base_version is {base_version}"
        )


def commit_transaction(
    transaction: Transaction, requests: Sequence[Requested], reply: Message
) -> None:
    resolved = resolve(requests, transaction)
    keys = transaction.write(resolved.mutations)
    write_results(reply, requests, resolved, keys, transaction.commit())
    reply.commit_time.GetCurrentTime()


def commit_plainly(datastore: Datastore, requests: Sequence[Requested], reply: Message) -> None:
    def guard(view: View) -> set[bytes]:
        keys = list(resolved.seen)
        wanted, groups = datastore.locate(keys)
        now = rows.read_entities(keys, view.get(wanted, groups))
        if list(map(version_of, now)) != list(resolved.seen.values()):
            raise OvertakenError
        return groups

    while True:
        resolved = resolve(requests, datastore)
        changes = datastore.prepare(resolved.mutations)
        try:
            version = datastore.apply(changes, guard if resolved.seen else None) if changes else 0
        except OvertakenError:
            continue
        write_results(reply, requests, resolved, [change.key for change in changes], version)
        return


def version_of(entity: Entity | None) -> int:
    return entity.version if entity else 0


def write_results(
    reply: Message, requests: Sequence[Requested], resolved: Resolved, keys: list[Key], version: int
) -> None:
    written = iter(keys)
    add = reply.mutation_results.add
    for index, request in enumerate(requests):
        result = add()
        if index in resolved.conflicts:
            result.version, result.conflict_detected = resolved.conflicts[index], True
            continue
        result.version, key = version, next(written)
        if request.mutation.key.identifier is None:
            write_key(result.key, key)
