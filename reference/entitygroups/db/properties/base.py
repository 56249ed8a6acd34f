"""A property checks one attribute of a model, and converts it for the datastore.

Applications skip a class's checks by calling the ``validate`` of the class above it, so each check
stands in the same class as in Google's SDK.
"""

from collections.abc import Callable, Container
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from entitygroups.core.errors import BadValueError
from entitygroups.core.values import Tagged
from entitygroups.db.errors import ConfigurationError
from entitygroups.db.values import FROM_CORE, from_tagged

T = TypeVar("T")

AUTO_UPDATE_UNCHANGED: Any = object()
SETTINGS = {"required", "validator", "choices", "indexed"}


class Property(Generic[T]):
    """The base of all properties. Subclass it to store a type of your own."""

    data_type: Any = str
    creation_counter = 0
    model_class: Any
    required = False
    validator: Callable[[Any], object] | None = None
    choices: Container[Any] | None = None

    _trusted: ClassVar[type | None] = None
    """A built-in property does not validate a loaded value of this type again."""

    _is_bare = False
    """Whether ``validate`` here has nothing to check, so a built-in subclass need not call it."""

    def __init__(
        self,
        verbose_name: str | None = None,
        name: str | None = None,
        default: Any = None,
        required: bool = False,
        validator: Callable[[Any], object] | None = None,
        choices: Container[Any] | None = None,
        indexed: bool = True,
    ) -> None:
        self.verbose_name = verbose_name
        self.name: Any = name
        self.default = default
        self.required = required
        self.validator = validator
        self.choices = choices
        self.indexed = indexed
        self.creation_counter = Property.creation_counter
        Property.creation_counter += 1

    def __setattr__(self, name: str, value: object) -> None:
        """Tests change a model's properties, such as ``choices``, long after it was defined."""
        super().__setattr__(name, value)
        if name in SETTINGS:
            self._is_bare = self._is_builtin() and not (self.required or self._is_constrained())
            if "model_class" in vars(self):
                self.model_class._db_schema.forget()

    def __property_config__(self, model_class: Any, property_name: str) -> None:
        """Learn, when the model is defined, which attribute of which class this is."""
        self.model_class = model_class
        if self.name is None:
            self.name = property_name
        raw = self._attr_name()
        if raw != "_db_key" and not hasattr(model_class, raw):  # that one holds the instance's key
            setattr(model_class, raw, RawValue(self.name))
        model_class._db_schema.forget()

    @overload
    def __get__(self, model_instance: None, model_class: Any = None) -> Self: ...
    @overload
    def __get__(self, model_instance: object, model_class: Any = None) -> T: ...
    def __get__(self, model_instance: Any, model_class: Any = None) -> Any:
        if model_instance is None:
            return self
        try:
            value = model_instance._db_values[self.name]
        except KeyError:
            if self.name is None:
                raise self._undeclared(model_instance) from None
            return None
        return held_value(model_instance, self.name) if type(value) is Tagged else value

    def __set__(self, model_instance: Any, value: T | None) -> None:
        if self.name is None:
            raise self._undeclared(model_instance)
        model_instance._db_values[self.name] = self.validate(value)

    def default_value(self) -> Any:
        return self.default

    def validate(self, value: Any) -> Any:
        """Return the value to keep, or raise BadValueError."""
        if self.required and self.empty(value):
            raise self._refusal("is required")
        if self.choices and not self.empty(value) and value not in self.choices:
            raise self._refusal(f"must be one of {self.choices!r}, not {value!r}")
        if self.validator is not None:
            self.validator(value)
        return value

    def empty(self, value: Any) -> bool:
        """Tell whether a value counts as missing for ``required`` and ``choices``."""
        return not value

    def get_value_for_datastore(self, model_instance: Any) -> Any:
        return self.__get__(model_instance, type(model_instance))

    def get_updated_value_for_datastore(self, model_instance: Any) -> Any:
        """Return a value that a put stores in place of the instance's own."""
        return AUTO_UPDATE_UNCHANGED

    def make_value_from_datastore(self, value: Any) -> Any:
        return value

    def make_value_from_datastore_index_value(self, index_value: Any) -> Any:
        """Convert the single value that a projection gives."""
        return self.make_value_from_datastore(index_value)

    def datastore_type(self) -> Any:
        return self.data_type

    def _is_builtin(self) -> bool:
        """An application's subclass may change anything, so it gets no shortcut."""
        return is_ours(type(self))

    def _is_constrained(self) -> bool:
        return self.validator is not None or self.choices is not None

    def _overrides(self, *methods: str) -> bool:
        return any(getattr(type(self), name) is not getattr(Property, name) for name in methods)

    def _converts_at_put(self) -> bool:
        return self._overrides("__get__", "__set__", "get_value_for_datastore")

    def _initializer(self) -> Callable[[Any], Any] | None:
        """What turns a new instance's argument into what it holds, if ``__set__`` does no more."""
        return None if self._overrides("__set__") else self.validate

    def _converter_from(self, stored: type) -> Callable[[Any], Any] | None:
        """How to load a value that has this type in ``core``, unless it is the same here."""
        return FROM_CORE.get(stored)

    def _converted(self, value: Any) -> Any:
        try:
            keep = value is None or isinstance(value, self.data_type)
            return value if keep else self.data_type(value)
        except TypeError:
            raise self._wrong_type(f"a {self.data_type.__name__}", value) from None

    def _refusal(self, reason: str) -> BadValueError:
        return BadValueError(f"Property {self.name} {reason}", clause="model.constraints")

    def _wrong_type(self, wanted: str, value: object) -> BadValueError:
        return self._refusal(f"must be {wanted}, not {type(value).__name__}")

    def _undeclared(self, instance: object) -> ConfigurationError:
        return ConfigurationError(
            f"this {type(self).__name__} of {type(instance).__name__} would never be stored; "
            "declare it in the body of a class that derives from db.Model"
        )

    def _attr_name(self) -> str:
        return f"_{self.name}"

    def _require_parameter(self, kwds: dict[str, Any], parameter: str, value: object) -> None:
        if kwds.setdefault(parameter, value) != value:
            raise ConfigurationError(f"{type(self).__name__} always has {parameter}={value}")


def is_ours(cls: type) -> bool:
    return cls.__module__.startswith("entitygroups.db.")


def held_value(instance: Any, name: str) -> Any:
    """A value of a ``DEFERRED`` class is held as it is stored until it is first read."""
    value = instance._db_values.get(name)
    if type(value) is Tagged:
        value = instance._db_values[name] = from_tagged(value)
    return value


class RawValue:
    """The attribute ``_title``, where the SDK keeps ``title`` and custom properties look for it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None or self.name not in instance._db_values:
            raise AttributeError(f"_{self.name}")
        return held_value(instance, self.name)

    def __set__(self, instance: Any, value: Any) -> None:
        instance._db_values[self.name] = value

    def __delete__(self, instance: Any) -> None:
        instance._db_values.pop(self.name, None)
