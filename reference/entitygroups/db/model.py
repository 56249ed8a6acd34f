"""A model class describes one kind, and each of its instances one entity."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NoReturn, Self, overload

from entitygroups.core import keys as core
from entitygroups.core.errors import BadArgumentError, BadKeyError, BadValueError
from entitygroups.db import operations
from entitygroups.db.errors import DerivedPropertyError, KindError
from entitygroups.db.instances import Instance, Stored, store_in
from entitygroups.db.keys import Key, check_partition, element, key_under, wrap
from entitygroups.db.metaclass import RESERVED_WORDS, PropertiedClass, is_exposed
from entitygroups.db.operations import Keyed
from entitygroups.db.options import checked
from entitygroups.db.properties.base import Property
from entitygroups.db.properties.scalars import ComputedProperty
from entitygroups.db.queries.gql_query import GqlQuery
from entitygroups.db.queries.query import Query
from entitygroups.db.transactions import run_in_transaction


class Model(Instance, metaclass=PropertiedClass):
    """Subclass it to define a kind, with a class attribute for each property."""

    _db_parent: "Model | None" = None

    def __init__(
        self,
        /,
        parent: "Model | Key | None" = None,
        key_name: str | None = None,
        _app: Any = None,
        _from_entity: Any = False,
        *,
        key: Key | str | Sequence[str | int] | None = None,
        **kwds: Any,
    ) -> None:
        app, namespace = _app if type(_app) is tuple else (_app, None)
        if key is not None:
            self._db_key = given_key(self.kind(), key, parent, key_name)
            check_partition(self._db_key, app, namespace)
            identifier = self._db_key.identifier
            if type(identifier) is int and identifier < 0 and not _from_entity:
                raise BadValueError(f"the ID of a new instance must be positive, not {identifier}")
        elif key_name is None or (isinstance(key_name, str) and key_name):
            above = None if parent is None else parent_key_of(parent)
            self._db_key = key_under(above, self.kind(), key_name, app, namespace)
            if above is not None and isinstance(parent, Model):
                self._db_parent = parent
        else:
            raise BadKeyError(
                f"key_name must be text and not empty, not {key_name!r}",
                clause="name.not-empty" if key_name == "" else "model.key-name",
            )
        values: dict[str, Any] = {}
        self._db_values = values
        fields = self._db_schema.fields
        if _from_entity and isinstance(_from_entity, Stored):
            self._db_adopt(_from_entity)
            fields = [field for field in fields if field[0] in kwds or not self._db_partial]
        for name, prop, validate in fields:
            value = kwds[name] if name in kwds else prop.default_value()
            if validate:
                values[name] = validate(value)
            elif name in kwds or type(prop) is not ComputedProperty:
                try:
                    prop.__set__(self, value)
                except DerivedPropertyError:
                    if name in kwds and not _from_entity:
                        raise

    def _db_adopt(self, stored: Stored) -> None:
        self._db_key, self._db_saved = stored.entity.key, True
        self._db_stored, self._db_partial = stored.entity.properties, stored.is_projection()
        undeclared = tuple(name for name in stored if name not in self._db_schema.declared)
        for name in undeclared:
            self._db_values[name] = stored[name]
        self._db_expose(undeclared)

    def put(self, **options: Any) -> Key:
        """Store the instance, replacing the whole entity, and return its key."""
        if options:
            checked(options)
        return operations.put_one(self)

    save = put

    def delete(self, **options: Any) -> None:
        """Remove the entity. Its descendants stay."""
        operations.delete(self, **options)
        self._db_saved = False

    def is_saved(self) -> bool:
        return self._db_saved

    def parent_key(self) -> Key | None:
        parent = self._db_key.parent
        return None if parent is None else wrap(parent)

    def parent(self) -> Any:
        """Return the parent's instance, or None if there is no parent or it does not exist."""
        if self._db_parent is None and (key := self.parent_key()) is not None:
            self._db_parent = operations.get(key)
        return self._db_parent

    def dynamic_properties(self) -> list[str]:
        return []

    def instance_properties(self) -> list[str]:
        return self.dynamic_properties()

    def to_xml(self) -> NoReturn:
        raise NotImplementedError("to_xml is left out; db.to_dict gives the values")

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _db_values=self._db_values.copy())
        return twin

    @overload
    @classmethod
    def get(cls, keys: Key | str, **options: Any) -> Self | None: ...
    @overload
    @classmethod
    def get(cls, keys: Iterable[Key | str], **options: Any) -> list[Self | None]: ...
    @classmethod
    def get(cls, keys: Any, **options: Any) -> Any:
        """Like ``db.get``, but refuse an entity of another class."""
        found = operations.get(keys, **options)
        for instance in found if type(found) is list else (found,):
            if instance is not None and not isinstance(instance, cls):
                raise KindError(f"the key is of kind {instance.kind()}, not {cls.kind()}")
        return found

    @overload
    @classmethod
    def get_by_key_name(
        cls, key_names: str, parent: Keyed | None = None, **options: Any
    ) -> Self | None: ...
    @overload
    @classmethod
    def get_by_key_name(
        cls, key_names: Iterable[str], parent: Keyed | None = None, **options: Any
    ) -> list[Self | None]: ...
    @classmethod
    def get_by_key_name(cls, key_names: Any, parent: Keyed | None = None, **options: Any) -> Any:
        """Get by a name, or by several. A child is found only with its ``parent``."""
        return get_by(cls.kind(), key_names, str, parent, options)

    @overload
    @classmethod
    def get_by_id(cls, ids: int, parent: Keyed | None = None, **options: Any) -> Self | None: ...
    @overload
    @classmethod
    def get_by_id(
        cls, ids: Iterable[int], parent: Keyed | None = None, **options: Any
    ) -> list[Self | None]: ...
    @classmethod
    def get_by_id(cls, ids: Any, parent: Keyed | None = None, **options: Any) -> Any:
        """Get by an ID, or by several. A child is found only with its ``parent``."""
        return get_by(cls.kind(), ids, int, parent, options)

    @classmethod
    def get_or_insert(cls, key_name: str, **kwds: Any) -> Self:
        """In one transaction, get the named entity, or create it with these values."""

        def find_or_create() -> Any:
            instance = cls.get_by_key_name(key_name, parent=kwds.get("parent"))
            if instance is None:
                instance = cls(key_name=key_name, **kwds)
                instance.put()
            return instance

        found: Self = run_in_transaction(find_or_create)
        return found

    @overload
    @classmethod
    def all(cls, *, keys_only: Literal[True], **kwds: Any) -> Query[Key]: ...
    @overload
    @classmethod
    def all(cls, **kwds: Any) -> Query[Self]: ...
    @classmethod
    def all(cls, **kwds: Any) -> Query[Any]:
        """Return a query for every entity of the kind."""
        return Query(cls, **kwds)

    @classmethod
    def gql(cls, query_string: str, /, *args: Any, **kwds: Any) -> GqlQuery[Self]:
        """Return a query from the GQL that follows ``SELECT * FROM Kind``."""
        kind = cls.kind().replace('"', '""')
        return GqlQuery(f'SELECT * FROM "{kind}" {query_string}', *args, **kwds)

    @classmethod
    def properties(cls) -> dict[str, Property[Any]]:
        return dict(cls._properties)

    @classmethod
    def fields(cls) -> dict[str, Property[Any]]:
        return cls.properties()

    @classmethod
    def entity_type(cls) -> str:
        return cls.kind()

    @classmethod
    def from_entity(cls, entity: Stored) -> Self:
        """Build an instance from what was stored. Override it to migrate old entities."""
        values = {name: entity[name] for name in entity if cls._db_dynamic and is_exposed(name)}
        for name, prop in cls._db_schema.declared.items():
            if name in entity and entity.is_projection():
                values[name] = prop.make_value_from_datastore_index_value(entity[name])
            elif name in entity:
                values[name] = prop.make_value_from_datastore(entity[name])
        return cls(None, _from_entity=entity, key=entity.key(), **values)


RESERVED_WORDS.update(dir(Model))


def to_dict(model_instance: Model, dictionary: dict[str, Any] | None = None) -> dict[str, Any]:
    """Return an instance's values as they would be stored, with keys for references."""
    values = {} if dictionary is None else dictionary
    for prop in model_instance._properties.values():
        store_in(values, prop, prop.get_value_for_datastore(model_instance))
    for name in model_instance.dynamic_properties():
        values[name] = getattr(model_instance, name)
    return values


def model_is_projection(model_instance: Model) -> bool:
    """Tell whether an instance came from a projection, and so lacks properties."""
    return model_instance._db_partial


def given_key(kind: str, key: object, parent: object, key_name: object) -> core.Key:
    if not isinstance(key, Key):
        if not isinstance(key, str | list | tuple):
            raise TypeError(f"key must be a Key, not {type(key).__name__}")
        key = Key(key) if isinstance(key, str) else Key.from_path(*key)
    if key._complete().kind != kind:
        raise BadKeyError(f"the key must be of kind {kind}, not {key.kind()}", clause="model.kind")
    if (key_name and key_name != key.name()) or (parent and parent != key.parent()):
        raise BadArgumentError("key_name and parent must agree with key, or be left out")
    return key._key


def parent_key_of(parent: object) -> core.Key:
    if isinstance(parent, Key):
        return parent._key
    if not isinstance(parent, Model):
        raise TypeError(f"parent must be an instance or a Key, not {type(parent).__name__}")
    if not parent.has_key():
        raise BadValueError(
            f"this {parent.kind()} cannot be a parent until it is put or has a key_name",
            clause="model.parent",
        )
    return parent._db_key


def get_by(
    kind: str, identifiers: Any, wanted: type, parent: Keyed | None, options: dict[str, Any]
) -> Any:
    try:
        above = None if parent is None else operations.core_key(parent)
    except BadKeyError as error:
        raise BadArgumentError(f"parent {error}") from None
    if isinstance(identifiers, wanted):
        return operations.read([key_under(above, *element(kind, identifiers))], options)[0]
    several = operations.several(identifiers, wanted)
    return operations.read([key_under(above, *element(kind, one)) for one in several], options)
