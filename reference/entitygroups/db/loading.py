"""Which stored values an instance can take without validating them again."""

from collections.abc import Callable, Mapping
from types import NoneType
from typing import Any, NamedTuple

from entitygroups.core.values import Tagged
from entitygroups.db.properties.base import Property
from entitygroups.db.properties.scalars import ComputedProperty
from entitygroups.db.values import Forms, stored_forms


class LoadPlan(NamedTuple):
    """What a load must do with entities of some names and types. Other values stay as they are."""

    tagged: list[tuple[str, Forms]]  # one that has such a form is converted when it is read
    constrained: list[tuple[str, Property[Any]]]  # the type is right, but there are more checks
    converted: list[tuple[str, Callable[[Any], Any]]]
    validated: list[str]
    undeclared: tuple[str, ...]
    may_have_tags: bool


def plan_load(declared: Mapping[str, Property[Any]], types: Mapping[str, type]) -> LoadPlan:
    """``types`` has the type of each of the entity's values, by name."""
    undeclared = tuple(name for name in types if name not in declared)
    plan = LoadPlan([], [], [], [], undeclared, not {Tagged, tuple}.isdisjoint(types.values()))
    for name, prop in declared.items():
        stored, trusted = types.get(name), prop._own("_trusted")
        is_constrained = prop.validator is not None or prop.choices is not None
        if type(prop) is ComputedProperty:
            continue
        if trusted is None or stored is None:
            plan.validated.append(name)
        elif stored is trusted or stored is NoneType:
            if is_constrained or (stored is NoneType and prop.required):
                plan.constrained.append((name, prop))
        elif is_constrained:
            plan.validated.append(name)
        elif stored is Tagged:
            plan.tagged.append((name, stored_forms(trusted, prop.indexed)))
        elif convert := prop._converter_from(stored):
            plan.converted.append((name, convert))
        else:
            plan.validated.append(name)
    return plan
