"""Get, put and delete. Each takes one thing and answers with one, or takes and gives several."""

from collections.abc import Iterable, Mapping
from typing import Any, overload

from entitygroups.core import keys as core
from entitygroups.core.datastore import Datastore, Reader
from entitygroups.core.errors import BadArgumentError
from entitygroups.core.mutations import Mutation
from entitygroups.db import connection
from entitygroups.db.current_transaction import source
from entitygroups.db.instances import Instance, instance_of
from entitygroups.db.keys import Key, wrap
from entitygroups.db.options import checked, is_eventual
from entitygroups.db.waiting import waiting, write_waiting

Keyed = Instance | Key | str


def get(keys: Key | str | Iterable[Key | str], **options: Any) -> Any:
    """Return the instance for a key, or None; or a list of those for several keys."""
    if type(keys) is Key and not options:
        return instance_of(waiting(source().get, [own(keys._key)])[0])
    found = read([core_key(key) for key in several(keys, Key, str)], options)
    return found[0] if isinstance(keys, Key | str) else found


@overload
def put(models: Instance, **options: Any) -> Key: ...
@overload
def put(models: Iterable[Instance], **options: Any) -> list[Key]: ...
def put(models: Instance | Iterable[Instance], **options: Any) -> Key | list[Key]:
    """Store an instance and return its key, or several and return their keys."""
    if options:
        checked(options)
    if isinstance(models, Instance):
        return put_one(models)
    instances: list[Instance] = several(models, Instance)
    # A batch may name an entity only once, so the last instance for a key stands for them all.
    last = {one._db_key if one.has_key() else id(one): one for one in instances}.values()
    keys = write([Mutation(own(one._db_key), one._db_schema.dump(one)) for one in last])
    for instance, key in zip(last, keys, strict=True):
        instance._db_key = key
    for instance in instances:
        instance._db_saved = True
    return [wrap(instance._db_key) for instance in instances]


def delete(models: Keyed | Iterable[Keyed], **options: Any) -> None:
    """Remove the entities of instances or keys. Their descendants stay."""
    if options:
        checked(options)
    keys = dict.fromkeys(map(core_key, several(models, Instance, Key, str)))
    write([Mutation(own(key), None) for key in keys])


def put_one(instance: Instance) -> Key:
    [key] = write([Mutation(own(instance._db_key), instance._db_schema.dump(instance))])
    instance._db_key, instance._db_saved = key, True
    return wrap(key)


def write(mutations: list[Mutation]) -> list[core.Key]:
    """Commit the mutations, or leave them with the open transaction."""
    target = source()
    if isinstance(target, Datastore):
        return write_waiting(target, mutations)
    return target.write(mutations)


def read(keys: list[core.Key], options: Mapping[str, Any]) -> list[Any]:
    origin, keys = source(), [*map(own, keys)]
    if options and is_eventual(checked(options)) and isinstance(origin, Datastore):
        with Reader(origin, eventual=True) as reader:
            entities = reader.get(keys)
    else:
        entities = waiting(origin.get, keys)
    return [*map(instance_of, entities)]


def own(key: core.Key) -> core.Key:
    """Refuse another application's key."""
    if key.partition.app != connection.current.app:
        raise connection.current.foreign(key.partition.app)
    return key


def core_key(value: Keyed) -> core.Key:
    if isinstance(value, Key):
        return value._key
    if isinstance(value, Instance):
        return value.key()._key
    if isinstance(value, str):
        return Key(value)._key
    raise BadArgumentError(f"expected an instance or a key, not {type(value).__name__}")


def several(given: Any, *classes: type) -> list[Any]:
    """Make a list of one value of these classes, or of an iterable of them."""
    if isinstance(given, classes):
        return [given]
    single = isinstance(given, str | bytes) or not hasattr(given, "__iter__")
    items = [given] if single else list(given)
    for item in items:
        if not isinstance(item, classes):
            wanted = " or ".join("Model" if cls is Instance else cls.__name__ for cls in classes)
            raise BadArgumentError(f"expected {wanted}, or several, not {type(item).__name__}")
    return items
