"""A mutation is checked when it is asked for, and meets the stored entity when it is committed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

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
from entitygroups.core.masks import Mask, overlay
from entitygroups.core.transforms import Transform, apply_transform, check_transforms
from entitygroups.core.values import Entity, Properties, Time, Value, frozen, is_same

Expectation = Literal["anything", "absent", "present", "fresh"]
"""What must be at the key. "fresh" is "absent" for a key whose ID was assigned by this write."""


class Mutation(NamedTuple):
    """A put, or without properties a delete. An insert expects "absent", an update "present"."""

    key: Key
    properties: Properties | None
    expect: Expectation = "anything"
    mask: Mask | None = None
    transforms: Sequence[Transform] = ()
    base_version: int | None = None  # 0 stands for no entity
    fail_on_conflict: bool = False
    update_time: Time | None = None  # in place of a base version

    @property
    def base(self) -> int | None:
        """The version on which it depends, if it does. An update time is a version (time.base)."""
        if self.update_time is not None:
            return self.update_time
        return self.base_version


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
    if base is None and mutation.fail_on_conflict:
        raise BadArgumentError(
            "a mutation without a base version has no conflict to resolve",
            clause="version.resolution",
        )
    if mutation.transforms:
        if is_delete:
            raise BadArgumentError("a delete cannot have transforms", clause="transform.order")
        check_transforms(mutation.transforms)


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
    """A put replaces the whole entity, unless it has a mask (entity.replace, mask.write).

    Its transforms follow, in order (transform.order). A delete removes that one entity, and none
    of its descendants (delete.entity, delete.no-cascade).
    """
    key, properties = mutation.key, mutation.properties
    check_expectation(key, mutation.expect, exists=before is not None)
    if properties is None:
        return Outcome(key, before, None)

    if mutation.mask is not None:
        base = frozen({}) if before is None else before.properties
        properties = overlay(base, properties, mutation.mask)
    results = []
    for transform in mutation.transforms:
        properties, result = apply_transform(transform, properties, time)
        results.append(result)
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
    """Whether the mutation depends on another version (version.base, version.resolution)."""
    key, base = mutation.key, mutation.base
    if base is None:
        return False
    version = 0 if stored is None else stored.version
    if mutation.base_version is not None and 0 < version < base:
        raise BadArgumentError(
            f"entity {key} has not reached the base version {base}", clause="version.base"
        )
    if version != base and mutation.fail_on_conflict:
        raise PreconditionError(
            f"entity {key} has version {version}, and the base version is {base}",
            clause="version.resolution",
        )
    return version != base
