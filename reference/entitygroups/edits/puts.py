"""A put with a mask or transforms builds on the stored entity, in place of replacing it."""

from collections.abc import Sequence
from typing import NamedTuple

from entitygroups.core.errors import BadArgumentError
from entitygroups.core.mutations import Mutation
from entitygroups.core.values import Properties, Time, Value
from entitygroups.edits.masks import Mask, overlay
from entitygroups.edits.transforms import Transform, apply_transform, check_transforms


class MaskAndTransforms(NamedTuple):
    """A ``core.mutations.Edit``."""

    mask: Mask | None
    transforms: Sequence[Transform]

    def apply(
        self, stored: Properties, given: Properties, time: Time
    ) -> tuple[Properties, list[Value]]:
        """The mask comes first, and then each transform in order (mask.write, transform.order)."""
        properties = given if self.mask is None else overlay(stored, given, self.mask)
        results = []
        for transform in self.transforms:
            properties, result = apply_transform(transform, properties, time)
            results.append(result)
        return properties, results


def with_edit(
    mutation: Mutation, mask: Mask | None = None, transforms: Sequence[Transform] = ()
) -> Mutation:
    if mask is None and not transforms:
        return mutation
    if transforms and mutation.properties is None:
        raise BadArgumentError("a delete cannot have transforms", clause="transform.order")
    check_transforms(transforms)
    return mutation._replace(edit=MaskAndTransforms(mask, transforms))
