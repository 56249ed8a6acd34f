"""A reference holds another entity's key. It does not join their entity groups."""

from typing import Any, NoReturn, Self, TypeVar, overload

from entitygroups.core.errors import BadValueError
from entitygroups.db.errors import (
    ConfigurationError,
    DuplicatePropertyError,
    KindError,
    ReferencePropertyResolveError,
)
from entitygroups.db.keys import Key
from entitygroups.db.model import Model
from entitygroups.db.operations import get
from entitygroups.db.properties.base import Property, held_value
from entitygroups.db.queries.query import Query

M = TypeVar("M")

SELF: Any = object()


class ReferenceProperty(Property[M]):
    """Another entity, fetched when first read. Its class gains a query for the way back."""

    _trusted = Key

    @overload
    def __init__(
        self,
        reference_class: type[M],
        verbose_name: str | None = None,
        collection_name: str | None = None,
        **attrs: Any,
    ) -> None: ...
    @overload
    def __init__(
        self: "ReferenceProperty[Any]",
        reference_class: None = None,
        verbose_name: str | None = None,
        collection_name: str | None = None,
        **attrs: Any,
    ) -> None: ...
    def __init__(
        self,
        reference_class: Any = None,
        verbose_name: str | None = None,
        collection_name: str | None = None,
        **attrs: Any,
    ) -> None:
        super().__init__(verbose_name, **attrs)
        target = Model if reference_class is None else reference_class
        if not (target is SELF or (isinstance(target, type) and issubclass(target, Model))):
            raise KindError(f"a reference needs a model class of entitygroups.db, not {target!r}")
        self.reference_class = self.data_type = target
        self.collection_name = collection_name

    def __property_config__(self, model_class: Any, property_name: str) -> None:
        super().__property_config__(model_class, property_name)
        self._resolved = f"_RESOLVED_{self.name}"
        if self.reference_class is SELF:
            self.reference_class = self.data_type = model_class
        if self.collection_name is None:
            self.collection_name = f"{model_class.__name__.lower()}_set"
        back = BackReference(model_class, self.name)
        taken = getattr(self.reference_class, self.collection_name, None)
        if taken is not None and getattr(taken, "origin", None) != back.origin:
            raise DuplicatePropertyError(
                f"{self.reference_class.__name__} already has {self.collection_name}; "
                f"give {model_class.__name__}.{property_name} another collection_name"
            )
        setattr(self.reference_class, self.collection_name, back)

    @overload
    def __get__(self, model_instance: None, model_class: Any = None) -> Self: ...
    @overload
    def __get__(self, model_instance: object, model_class: Any = None) -> M: ...
    def __get__(self, model_instance: Any, model_class: Any = None) -> Any:
        if model_instance is None:
            return self
        key, attributes = held_value(model_instance, self.name), vars(model_instance)
        if key is not None and attributes.get(self._resolved) is None:
            attributes[self._resolved] = get(key)
            if attributes[self._resolved] is None:
                raise ReferencePropertyResolveError(
                    f"ReferenceProperty failed to be resolved: {self.name} is {key!r}, "
                    "and there is no such entity"
                )
        return attributes.get(self._resolved)

    def __set__(self, model_instance: Any, value: M | Key | None) -> None:
        target = self.validate(value)
        resolved = None if target is None or isinstance(target, Key) else target
        model_instance._db_values[self.name] = target if resolved is None else resolved.key()
        setattr(model_instance, self._resolved, resolved)

    def get_value_for_datastore(self, model_instance: Any) -> Any:
        """Return the key, without fetching the entity."""
        return held_value(model_instance, self.name)

    def _converts_at_put(self) -> bool:
        return not self._is_builtin()

    def validate(self, value: Any) -> Any:
        if isinstance(value, Key):
            return value
        if isinstance(value, Model) and not value.has_key():
            raise self._refusal(f"cannot refer to a {value.kind()} that has no key yet")
        value = super().validate(value)
        if value is not None and not isinstance(value, self.reference_class):
            raise KindError(
                f"Property {self.name} must be a {self.reference_class.kind()} or a Key, "
                f"not {type(value).__name__}"
            )
        return value


def SelfReferenceProperty(
    verbose_name: str | None = None, collection_name: str | None = None, **attrs: Any
) -> ReferenceProperty[Any]:
    """A reference to another entity of the class that is being defined."""
    if "reference_class" in attrs:
        raise ConfigurationError("a self-reference takes no reference_class")
    return ReferenceProperty(SELF, verbose_name, collection_name, **attrs)


class BackReference:
    """``story.comment_set``: a new query for the comments that refer to the story."""

    def __init__(self, model: type[Model], name: str) -> None:
        self._model, self._prop_name = model, name
        self.origin = model.__module__, model.__name__, name  # the same if a class is redefined

    def __get__(self, instance: Model | None, owner: Any = None) -> Any:
        if instance is None:
            return self
        return Query(self._model).filter(f"{self._prop_name} =", instance)

    def __set__(self, instance: Model, value: object) -> NoReturn:
        raise BadValueError(f"a back-reference is read-only; assign {self._prop_name} instead")
