"""Keys, values and entities, from messages and into them."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from entitygroups.contents.values import PROJECTED_MEANING, microseconds, untagged
from entitygroups.core.editions import FIRESTORE, FIRESTORE_GROUPS, Edition
from entitygroups.core.errors import BadArgumentError, BadRequestError, BadValueError
from entitygroups.core.keys import Identifier, Key, Partition, partition_of
from entitygroups.core.values import (
    Embedded,
    Entity,
    Point,
    Properties,
    Tagged,
    Time,
    Value,
    frozen,
)
from entitygroups.edits.masks import Mask, parse_mask
from entitygroups.query.projection import as_in_index
from entitygroups.server.api.messages import Message

PROJECT = re.compile(r"[\w.:~-]{1,100}", re.ASCII)
DATABASE = re.compile(r"[\w.-]{0,100}", re.ASCII)
PLAIN_FIELDS: dict[type, str] = {
    str: "string_value",
    int: "integer_value",
    bool: "boolean_value",
    float: "double_value",
    bytes: "blob_value",
}
PLAIN = frozenset(PLAIN_FIELDS.values())


@lru_cache(maxsize=256)
def partition_named(project: str, database: str, namespace: str) -> Partition:
    if not PROJECT.fullmatch(project):
        raise BadArgumentError(f"{project!r} is not a project ID")
    if not DATABASE.fullmatch(database):
        raise BadArgumentError(f"{database!r} is not a database ID; the default database is ''")
    return partition_of(project, namespace, database)


class Decoder:
    """Reads the parts of one request, whose project and database are its ``home``.

    A key must be in that database, unless it is a value: that may point ``anywhere``.
    """

    def __init__(self, request: Message) -> None:
        self.home = partition_named(request.project_id, request.database_id, "")

    def partition(self, message: Message, anywhere: bool = False) -> Partition:
        """A message that names no project is in the request's (request.default-project)."""
        home = self.home
        project, database = message.project_id, message.database_id
        if not project:
            project, database = home.app, database or home.database
        if not anywhere and (project != home.app or database != home.database):
            raise BadRequestError(
                f"the request is for project {home.app!r}, database {home.database!r}, but names "
                f"a partition of project {project!r}, database {database!r}"
            )
        return partition_named(project, database, message.namespace_id)

    def filled(self, message: Message) -> Message:
        """A copy of a partition's message that names its project and database."""
        filled = type(message)()
        write_partition(filled, self.partition(message))
        return filled

    def key(self, message: Message, anywhere: bool = False) -> Key:
        path = [(element.kind, read_identifier(element)) for element in message.path]
        return self.partition(message.partition_id, anywhere).key_at(path)

    def properties(self, entity: Message) -> Properties:
        held = entity.properties
        return frozen({name: self.value(held[name]) for name in held})

    def array(self, message: Message) -> Value:
        return tuple(self.value(element) for element in message.values)

    def value(self, message: Message) -> Value:
        field = message.WhichOneof("value_type")
        if field is None:
            raise BadValueError("a value has none of its types set", clause="value.types")
        value = getattr(message, field)
        if field not in PLAIN:
            value = self._composite(field, value)
        if not (message.exclude_from_indexes or message.meaning):
            return value
        return Tagged(value, message.meaning, not message.exclude_from_indexes)

    def _composite(self, field: str, message: Message) -> Value:
        match field:
            case "array_value":
                return self.array(message)
            case "timestamp_value":
                return read_datetime(message)
            case "key_value":
                return self.key(message, anywhere=True)
            case "entity_value":
                key = self.key(message.key, anywhere=True) if message.HasField("key") else None
                return Embedded(key, self.properties(message))
            case "geo_point_value":
                return Point(message.latitude, message.longitude)
        return None


def read_identifier(element: Message) -> Identifier:
    field = element.WhichOneof("id_type")
    return None if field is None else getattr(element, field)


def read_mask(holder: Message) -> Mask | None:
    if not holder.HasField("property_mask"):
        return None
    return parse_mask(holder.property_mask.paths)


def read_datetime(message: Message) -> datetime:
    """What is finer than a microsecond is rounded down."""
    try:
        moment: datetime = message.ToDatetime()
    except (ValueError, OverflowError) as error:
        raise BadValueError(f"a timestamp is out of range: {error}", clause="value.types") from None
    return moment


def read_exact_time(message: Message) -> Time:
    """A time that names a state of the data, and so cannot be rounded."""
    if message.nanos % 1000:
        raise BadArgumentError("a read_time or an update_time must be in whole microseconds")
    return microseconds(read_datetime(message))


def read_past_time(message: Message, edition: Edition) -> Time:
    """Firestore's protos ask for whole microseconds. The Datastore emulator takes any time."""
    if edition in (FIRESTORE, FIRESTORE_GROUPS):
        return read_exact_time(message)
    return microseconds(read_datetime(message))


def write_time(message: Message, time: Time) -> None:
    message.seconds, fraction = divmod(time, 1_000_000)
    message.nanos = fraction * 1000


def write_times(result: Message, entity: Entity) -> None:
    """Say when an entity was created and changed (reply.versions, reply.times-set)."""
    result.version = entity.version
    write_time(result.create_time, entity.created)
    write_time(result.update_time, entity.updated)


def write_partition(message: Message, partition: Partition) -> None:
    message.project_id = partition.app
    if partition.database:
        message.database_id = partition.database
    if partition.namespace:
        message.namespace_id = partition.namespace


def write_key(message: Message, key: Key) -> None:
    """A key always names its whole partition (reply.keys)."""
    write_partition(message.partition_id, key.partition)
    for kind, name, number in key.path:
        element = message.path.add()
        element.kind = kind
        if name:
            element.name = name
        elif number:
            element.id = number


def write_entity(message: Message, key: Key | None, properties: Mapping[str, Value]) -> None:
    if key is not None:
        write_key(message.key, key)
    write_properties(message.properties, properties)


def write_properties(message: Message, properties: Mapping[str, Value]) -> None:
    for name, value in properties.items():
        if field := PLAIN_FIELDS.get(type(value)):
            setattr(message[name], field, value)
        else:
            write_value(message[name], value)


def write_value(message: Message, value: Value) -> None:
    """A value keeps its index flag and its meaning (reply.flags)."""
    if field := PLAIN_FIELDS.get(type(value)):
        setattr(message, field, value)
        return
    match value:
        case Tagged(inner, meaning, indexed):
            write_value(message, inner)
            message.meaning, message.exclude_from_indexes = meaning, not indexed
        case datetime():
            write_time(message.timestamp_value, microseconds(value))
        case None:
            message.null_value = 0
        case Key():
            write_key(message.key_value, value)
        case Embedded(key, properties):
            message.entity_value.SetInParent()
            write_entity(message.entity_value, key, properties)
        case Point(latitude, longitude):
            target = message.geo_point_value
            target.latitude, target.longitude = latitude, longitude
        case tuple():  # last, since the values with fields are tuples too
            array = message.array_value
            array.SetInParent()
            add = array.values.add
            for element in value:
                write_value(add(), element)


def as_projected(value: Value) -> Tagged:
    """The API marks each value of a projection as one that comes from an index."""
    if type(value) is Tagged and type(value.value) is Embedded:
        return value  # a user, which only its meaning marks as one
    return Tagged(untagged(as_in_index(value)), PROJECTED_MEANING)
