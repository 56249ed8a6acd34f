"""A mutation with a base version, a mask or transforms builds on the stored entity."""

from collections.abc import Sequence
from typing import NamedTuple

from entitygroups.core.errors import BadArgumentError
from entitygroups.core.mutations import Mutation, Outcome, apply_mutation, check_expectation
from entitygroups.core.values import Entity, Time, frozen
from entitygroups.edits.masks import Mask, overlay
from entitygroups.edits.transforms import Transform, apply_transform, check_transforms
from entitygroups.edits.versions import NO_BASE, Base, check_base, is_stale


class Options(NamedTuple):
    """A ``core.mutations.Edit``."""

    mask: Mask | None
    transforms: Sequence[Transform]
    base: Base

    def apply(
        self, mutation: Mutation, committed: Entity | None, before: Entity | None, time: Time
    ) -> Outcome:
        """The mask comes first, and then each transform in order (mask.write, transform.order)."""
        key, properties = mutation.key, mutation.properties
        if is_stale(self.base, key, committed):
            return Outcome(key, before, before, conflict=True)
        if properties is None:
            return apply_mutation(mutation, before, time)
        check_expectation(key, mutation.expect, exists=before is not None)
        if self.mask is not None:
            kept = frozen({}) if before is None else before.properties
            properties = overlay(kept, properties, self.mask)
        results = []
        for transform in self.transforms:
            properties, result = apply_transform(transform, properties, time)
            results.append(result)
        outcome = apply_mutation(Mutation(key, properties), before, time)
        return outcome._replace(transform_results=results)


def with_edit(
    mutation: Mutation,
    mask: Mask | None = None,
    transforms: Sequence[Transform] = (),
    base: Base = NO_BASE,
) -> Mutation:
    if mask is None and not transforms and base == NO_BASE:
        return mutation
    if transforms and mutation.properties is None:
        raise BadArgumentError("a delete cannot have transforms", clause="transform.order")
    check_transforms(transforms)
    check_base(base, mutation.key)
    return mutation._replace(edit=Options(mask, transforms, base))
