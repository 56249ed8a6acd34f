"""A mutation is checked when it is asked for, and meets the stored entity when it is committed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from entitygroups.core.editions import Edition
from entitygroups.core.errors import (
    BadArgumentError,
    BadRequestError,
    ExistsError,
    MissingError,
    PreconditionError,
    TransactionFailedError,
)
from entitygroups.core.keys import Key, check_complete, check_key, check_writable
from entitygroups.core.values import Entity, Properties, Time, Value, frozen, is_same

Expectation = Literal["anything", "absent", "present", "fresh"]
"""What must be at the key. "fresh" is "absent" for a key whose ID was assigned by this write."""


class Edit(Protocol):
    """A put's mask and transforms, whose rules are in ``entitygroups.edits``."""

    def apply(
        self, stored: Properties, given: Properties, time: Time
    ) -> tuple[Properties, Sequence[Value]]:
        """The properties to store, and the result of each transform."""


class Mutation(NamedTuple):
    """A put, or without properties a delete. An insert expects "absent", an update "present"."""

    key: Key
    properties: Properties | None
    expect: Expectation = "anything"
    edit: Edit | None = None
    base: int | None = None  # the version that the entity must have; 0 stands for no entity
    base_is_time: bool = False  # it was given as an update time, which is a version
    on_conflict: Literal["keep", "fail"] | None = None  # by default, keep what is stored


class Outcome(NamedTuple):
    """What one mutation did. With ``conflict``, its base version was stale and it did nothing."""

    key: Key
    before: Entity | None
    after: Entity | None
    transform_results: Sequence[Value] = ()
    conflict: bool = False


class Commit(NamedTuple):
    """It has an outcome for each mutation, in the order of the request (write.batch)."""

    time: Time
    outcomes: Sequence[Outcome]


def check_mutation(mutation: Mutation, edition: Edition) -> None:
    """Only a write that creates an entity may leave its ID to be assigned (key.complete)."""
    is_delete, base = mutation.properties is None, mutation.base
    if is_delete or mutation.expect == "present" or base is not None:
        check_complete(mutation.key, edition)
    else:
        check_key(mutation.key, edition)
    check_writable(mutation.key)
    if base is not None and base < 0:
        raise BadArgumentError("a base version must not be negative", clause="version.base")
    if base is None and mutation.on_conflict is not None:
        raise BadArgumentError(
            "a mutation without a base version or time has no conflict to resolve",
            clause="version.resolution",
        )


def check_sequence(earlier: Mutation, later: Mutation) -> None:
    """Refuse a transaction's next write to an entity if it is bound to fail (write.sequence)."""
    exists = earlier.properties is not None
    if (exists and later.expect == "absent") or (not exists and later.expect == "present"):
        raise BadRequestError(
            f"a transaction cannot insert {later.key} after writing it, nor update it after "
            "deleting it",
            clause="write.sequence",
        )


def apply_mutation(mutation: Mutation, before: Entity | None, time: Time) -> Outcome:
    """A put replaces the whole entity, unless it has an edit (entity.replace).

    A delete removes that one entity, and none of its descendants (delete.entity,
    delete.no-cascade).
    """
    key, properties = mutation.key, mutation.properties
    check_expectation(key, mutation.expect, exists=before is not None)
    if properties is None:
        return Outcome(key, before, None)
    results: Sequence[Value] = ()
    if mutation.edit is not None:
        stored = frozen({}) if before is None else before.properties
        properties, results = mutation.edit.apply(stored, properties, time)
    return Outcome(key, before, next_version(key, properties, before, time), results)


def next_version(key: Key, properties: Properties, before: Entity | None, time: Time) -> Entity:
    """Only a change makes a new version (version.grows, version.unchanged, time.entity)."""
    if before is None:
        return Entity(key, properties, time, time)
    if is_same(properties, before.properties):
        return before
    return Entity(key, properties, before.created, time)


def check_expectation(key: Key, expect: Expectation, exists: bool) -> None:
    """Refuse a write that finds the wrong thing (write.insert, write.update, id.fresh)."""
    if exists and expect == "absent":
        raise ExistsError(f"entity {key} already exists", clause="write.insert")
    if exists and expect == "fresh":
        raise TransactionFailedError(f"another write took the new key {key}", clause="id.fresh")
    if not exists and expect == "present":
        raise MissingError(f"there is no entity {key} to update", clause="write.update")


def is_stale(mutation: Mutation, stored: Entity | None) -> bool:
    """Whether the entity is not at the base (version.base, time.base, version.resolution)."""
    key, base = mutation.key, mutation.base
    if base is None:
        return False
    version = 0 if stored is None else stored.version
    if stored is not None and base > version and not mutation.base_is_time:
        raise BadArgumentError(
            f"entity {key} has not reached the base version {base}", clause="version.base"
        )
    if version != base and mutation.on_conflict == "fail":
        raise PreconditionError(
            f"entity {key} has version {version}, and the base version is {base}",
            clause="version.resolution",
        )
    return version != base
