"""Which stored values an instance can take without validating them again."""

from collections.abc import Callable, Mapping
from types import NoneType
from typing import Any, NamedTuple

from entitygroups.core.values import Tagged
from entitygroups.db.properties.base import Property
from entitygroups.db.properties.scalars import ComputedProperty
from entitygroups.db.values import DEFERRED, FROM_CORE, PLAIN


class LoadPlan(NamedTuple):
    """What a load must do with entities of some names and types. Other values stay as they are.

    With a name goes the type that its property trusts. A value of any other type is validated.
    """

    untagged: list[tuple[str, type]]
    deferred: list[tuple[str, type]]
    converted: list[tuple[str, Callable[[Any], Any], type]]
    computed: list[str]
    validated: list[tuple[str, Property[Any]]]
    undeclared: tuple[str, ...]
    dynamic: list[str]  # the undeclared values that are not the same in ``db``
    may_have_tags: bool


def plan_load(declared: Mapping[str, Property[Any]], types: Mapping[str, type]) -> LoadPlan:
    """``types`` has the type of each of the entity's values, by name."""
    undeclared = tuple(name for name in types if name not in declared)
    dynamic = [name for name in undeclared if types[name] in FROM_CORE]
    may_have_tags = not {Tagged, tuple}.isdisjoint(types.values())
    plan = LoadPlan([], [], [], [], [], undeclared, dynamic, may_have_tags)
    for name, prop in declared.items():
        stored, trusted = types.get(name), prop._trusted
        if type(prop) is ComputedProperty:
            plan.computed.append(name)
        elif stored is None or trusted is None or not prop._is_builtin():
            plan.validated.append((name, prop))
        elif prop._is_constrained():
            if stored is trusted:
                plan.converted.append((name, prop.validate, trusted))
            else:
                plan.validated.append((name, prop))
        elif stored is Tagged and trusted in PLAIN:
            plan.untagged.append((name, trusted))
        elif stored is Tagged and trusted in DEFERRED.values():
            plan.deferred.append((name, trusted))
        elif convert := prop._converter_from(stored):
            plan.converted.append((name, convert, trusted))
        elif not (stored is trusted or (stored is NoneType and not prop.required)):
            plan.validated.append((name, prop))
    return plan
