"""A mutation is checked when it is asked for, and meets the stored entity when it is committed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from entitygroups.core.editions import Edition
from entitygroups.core.errors import (
    BadRequestError,
    ExistsError,
    MissingError,
    TransactionFailedError,
)
from entitygroups.core.keys import Key, check_complete, check_key, check_writable
from entitygroups.core.values import Entity, Properties, Time, Value, is_same

Expectation = Literal["anything", "absent", "present", "fresh"]
"""What must be at the key. "fresh" is "absent" for a key whose ID was assigned by this write."""


class Edit(Protocol):
    """A base version, a mask or transforms, whose rules are in ``entitygroups.edits``."""

    def apply(
        self, mutation: "Mutation", committed: Entity | None, before: Entity | None, time: Time
    ) -> "Outcome":
        """``before`` differs from ``committed`` if this commit has already written the entity."""


class Mutation(NamedTuple):
    """A put, or without properties a delete. An insert expects "absent", an update "present"."""

    key: Key
    properties: Properties | None
    expect: Expectation = "anything"
    edit: Edit | None = None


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
    if mutation.properties is None or mutation.expect == "present":
        check_complete(mutation.key, edition)
    else:
        check_key(mutation.key, edition)
    check_writable(mutation.key)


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
    """A put replaces the whole entity (entity.replace).

    A delete removes that one entity, and none of its descendants (delete.entity,
    delete.no-cascade). Only a change makes a new version (version.grows, version.unchanged,
    time.entity).
    """
    key, properties = mutation.key, mutation.properties
    check_expectation(key, mutation.expect, before is not None)
    if properties is None:
        after = None
    elif before is None:
        after = Entity(key, properties, time, time)
    elif is_same(properties, before.properties):
        after = before
    else:
        after = Entity(key, properties, before.created, time)
    return Outcome(key, before, after)


def check_expectation(key: Key, expect: Expectation, exists: bool) -> None:
    """Refuse a write that finds the wrong thing (write.insert, write.update, id.fresh)."""
    if exists and expect == "absent":
        raise ExistsError(f"entity {key} already exists", clause="write.insert")
    if exists and expect == "fresh":
        raise TransactionFailedError(f"another write took the new key {key}", clause="id.fresh")
    if not exists and expect == "present":
        raise MissingError(f"there is no entity {key} to update", clause="write.update")
