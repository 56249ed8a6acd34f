"""What an instance holds, and how its class turns that into an entity and back.

An instance keeps its values in one dictionary, by stored name. When it is loaded, that dictionary
is a copy of the entity's, and only the values that need converting are touched.
"""

from collections.abc import Callable, Container
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, ClassVar

from entitygroups.core import keys as core
from entitygroups.core.errors import BadRequestError
from entitygroups.core.values import Entity, Properties, Tagged, frozen
from entitygroups.db.errors import DerivedPropertyError, KindError, NotSavedError
from entitygroups.db.keys import Key, wrap
from entitygroups.db.loading import LoadPlan, plan_load
from entitygroups.db.properties.base import AUTO_UPDATE_UNCHANGED, Property, is_ours
from entitygroups.db.values import (
    AS_STORED,
    DEFERRED,
    TO_CORE,
    dynamic_value,
    from_core,
    loses_tags,
    to_core,
    unindexed,
    with_stored_tags,
)

KINDS: dict[str, Any] = {}
"""The class most recently defined for each kind."""


class Instance:
    """The part of Model that operations and queries rely on."""

    _properties: ClassVar[dict[str, Property[Any]]]
    _db_schema: ClassVar["Schema"]
    _db_dynamic: ClassVar[bool] = False
    _db_key: core.Key  # has no identifier until the first put, unless one was given
    _db_stored: Properties = frozen({})  # what it was loaded from, if that may have tags to keep
    _db_saved = False
    _db_partial = False

    @cached_property
    def _db_values(self) -> dict[str, Any]:
        """Reached only by a subclass that uses its properties before ``Model.__init__``."""
        return {}

    @classmethod
    def kind(cls) -> str:
        """Return the kind of the entities, which is the name of the class."""
        return cls.__name__

    def key(self) -> Key:
        """Return the key, or raise NotSavedError if it still waits for its ID."""
        if not self._db_key.is_complete:
            raise NotSavedError(
                f"this {self.kind()} has no key until it is put", clause="model.unsaved"
            )
        return wrap(self._db_key)

    def has_key(self) -> bool:
        return self._db_key.is_complete

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds a stored value a second time only if its tags would otherwise be lost."""
        tagged = {name: old for name, old in self._db_stored.items() if loses_tags(old)}
        return {**vars(self), "_db_stored": frozen(tagged)}

    def _populate_internal_entity(self) -> None:
        """Called before every put, as in the SDK, where applications override it to that end."""

    def _db_expose(self, names: tuple[str, ...]) -> None:
        """Make attributes of stored values that the class does not declare, if it has those."""


class Stored(dict[str, Any]):
    """An entity as the SDK hands it to ``from_entity`` and ``__init__``, which classes override."""

    def __init__(self, entity: Entity, partial: bool, declared: Container[str]) -> None:
        for name, value in entity.properties.items():
            self[name] = from_core(value) if name in declared else dynamic_value(value)
        self.entity, self._partial = entity, partial

    def __bool__(self) -> bool:
        return True

    def key(self) -> Key:
        return wrap(self.entity.key)

    def kind(self) -> str:
        return self.entity.key.kind

    def is_projection(self) -> bool:
        return self._partial


class Schema:
    """The tables of one model class, each worked out when it is first needed."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.plan = lru_cache(maxsize=256)(self._plan)

    def forget(self) -> None:
        """Start again, because the class has gained a property, or one of them has changed."""
        models = [self.model]
        for model in models:
            model._db_schema = Schema(model)
            models += model.__subclasses__()

    @cached_property
    def declared(self) -> dict[str, Property[Any]]:
        return {prop.name: prop for prop in self.model._properties.values()}

    @cached_property
    def unindexed(self) -> set[str]:
        return {name for name, prop in self.declared.items() if not prop.indexed}

    @cached_property
    def fields(self) -> list[tuple[str, Property[Any], Callable[[Any], Any] | None]]:
        return [(name, prop, prop._initializer()) for name, prop in self.declared.items()]

    @cached_property
    def converting(self) -> list[tuple[Property[Any], bool]]:
        """The properties that may store something other than what the instance holds.

        With each goes whether it does so always, and not just when it has an updated value.
        """
        return [
            (prop, prop._converts_at_put() or not prop._is_builtin())
            for prop in self.declared.values()
            if prop._converts_at_put() or prop._overrides("get_updated_value_for_datastore")
        ]

    @cached_property
    def watches_loading(self) -> bool:
        """Whether the application has code that the SDK would run on each load."""
        own = (cls for cls in self.model.__mro__[:-1] if not is_ours(cls))
        return any(vars(cls).keys() & {"__init__", "__new__", "from_entity"} for cls in own)

    def dump(self, instance: Instance) -> Properties:
        if instance._db_partial:
            raise BadRequestError("the result of a projection lacks properties, so cannot be put")
        instance._populate_internal_entity()
        values = instance._db_values.copy()
        for prop, always in self.converting:
            value = prop.get_updated_value_for_datastore(instance)
            if value is not AUTO_UPDATE_UNCHANGED:
                store_in(values, prop, value)
            elif always:
                store_in(values, prop, prop.get_value_for_datastore(instance))
        for name, value in values.items():
            if type(value) not in AS_STORED:
                values[name] = TO_CORE.get(type(value), to_core)(value)
        for name in self.unindexed:
            if name in values:
                values[name] = unindexed(values[name])
        if instance._db_stored:
            self._keep_tags(values, instance._db_stored)
        return MappingProxyType(values)

    def _keep_tags(self, values: dict[str, Any], stored: Properties) -> None:
        for name, old in stored.items():
            if type(old) not in (Tagged, tuple) or old == values.get(name):
                continue
            if name in values:
                values[name] = with_stored_tags(values[name], old, name in self.declared)
            elif old == () and name in self.declared:  # a list that was empty, and still is
                values[name] = old

    def load(self, entity: Entity) -> Any:
        if self.watches_loading:
            return self.model.from_entity(Stored(entity, False, self.declared))
        instance = object.__new__(self.model)
        instance._db_key = entity.key
        instance._db_values = values = entity.properties.copy()
        instance._db_saved = True
        plan = self.plan(*values, *map(type, values.values()))
        if plan is None:
            return instance
        untagged, deferred, converted, computed, validated, undeclared, dynamic, _ = plan
        if plan.may_have_tags:
            instance._db_stored = entity.properties
        for name, trusted in untagged:
            tagged = values[name]
            values[name] = tagged.value
            if tagged.meaning or type(tagged.value) is not trusted:
                self.declared[name].__set__(instance, from_core(tagged))
        for name, trusted in deferred:
            tagged = values[name]
            if DEFERRED.get((type(tagged.value), tagged.meaning, tagged.indexed)) is not trusted:
                self.declared[name].__set__(instance, from_core(tagged))
        for name, convert, trusted in converted:
            values[name] = value = convert(values[name])
            if type(value) is not trusted:
                self.declared[name].__set__(instance, value)
        for name in computed:
            values.pop(name, None)
        for name, prop in validated:
            assign_stored(instance, name, prop)
        if undeclared:
            for name in dynamic:
                values[name] = dynamic_value(values[name])
            instance._db_expose(undeclared)
        return instance

    def load_partial(self, entity: Entity) -> Any:
        return self.model.from_entity(Stored(entity, True, self.declared))

    def _plan(self, *names_then_types: Any) -> LoadPlan | None:
        """None if there is nothing to do."""
        half = len(names_then_types) // 2
        names, types = names_then_types[:half], names_then_types[half:]
        plan = plan_load(self.declared, dict(zip(names, types, strict=True)))
        return plan if any(plan) else None


def assign_stored(instance: Instance, name: str, prop: Property[Any]) -> None:
    """Load one value the way that the SDK does."""
    if name in instance._db_values:
        value = prop.make_value_from_datastore(from_core(instance._db_values.pop(name)))
    else:
        value = prop.default_value()
    try:  # noqa: SIM105 - contextlib.suppress would cost more than the assignment
        prop.__set__(instance, value)
    except DerivedPropertyError:
        pass


def store_in(values: dict[str, Any], prop: Property[Any], value: Any) -> None:
    """An empty list is stored as no property at all, unless the property asks otherwise."""
    if type(value) is list and not value and not getattr(prop, "_write_empty_list", False):
        values.pop(prop.name, None)
    else:
        values[prop.name] = value


def instance_of(entity: Entity | None) -> Any:
    return entity and class_for_kind(entity.key.path[-1].kind)._db_schema.load(entity)


def class_for_kind(kind: str) -> Any:
    """Return the model class of a kind."""
    if kind not in KINDS:
        raise KindError(f"kind {kind!r} has no model class; import the module that defines it")
    return KINDS[kind]
