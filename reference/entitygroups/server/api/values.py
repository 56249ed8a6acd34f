"""Keys, values and entities, from messages and into them."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

from entitygroups.core.editions import Edition
from entitygroups.core.errors import BadArgumentError, BadRequestError, BadValueError
from entitygroups.core.keys import Key, Partition, check_key, partition_of
from entitygroups.core.values import (
    EPOCH,
    Embedded,
    Entity,
    Point,
    Properties,
    Tagged,
    Value,
    microseconds,
)
from entitygroups.server.api.messages import Message

PROJECT = re.compile(r"[\w.:~-]{1,100}", re.ASCII)
DATABASE = re.compile(r"[\w.-]{0,100}", re.ASCII)
PROJECTED = 18  # the meaning of a value that a projection read from an index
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


class Reader:
    """Reads the parts of one request. What names no project is in the request's database."""

    def __init__(self, request: Message, edition: Edition) -> None:
        self.home = partition_named(request.project_id, request.database_id, "")
        self.edition = edition

    def partition(self, message: Message, anywhere: bool = False) -> Partition:
        project, database, home = message.project_id, message.database_id, self.home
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
        path = [
            (element.kind, (field := element.WhichOneof("id_type")) and getattr(element, field))
            for element in message.path
        ]
        return self.partition(message.partition_id, anywhere).key_at(path)

    def properties(self, entity: Message) -> Properties:
        held = entity.properties
        return {name: self.value(held[name]) for name in held}

    def value(self, message: Message) -> Value:
        field = message.WhichOneof("value_type")
        if field is None:
            raise BadValueError("a value has none of its types set", clause="value.types")
        value = getattr(message, field)
        if field not in PLAIN:
            value = self._composite(field, value)
        if not (message.exclude_from_indexes or message.meaning):
            return value
        if message.meaning == PROJECTED:
            raise BadValueError(
                "a value from a projection cannot be sent back; look up the whole entity",
                clause="query.projection",
            )
        return Tagged(value, message.meaning, not message.exclude_from_indexes)

    def _composite(self, field: str, message: Message) -> Value:
        match field:
            case "array_value":
                return [self.value(element) for element in message.values]
            case "timestamp_value":
                return read_time(message)
            case "key_value":
                return self._key_value(message)
            case "entity_value":
                key = self._key_value(message.key) if message.HasField("key") else None
                return Embedded(key, self.properties(message))
            case "geo_point_value":
                return Point(message.latitude, message.longitude)
        return None

    def _key_value(self, message: Message) -> Key:
        key = self.key(message, anywhere=True)
        check_key(key, self.edition)
        return key


def read_time(message: Message) -> datetime:
    """What is finer than a microsecond is rounded down."""
    try:
        moment: datetime = message.ToDatetime()
    except (ValueError, OverflowError) as error:
        raise BadValueError(f"cannot store a timestamp: {error}", clause="value.types") from None
    return moment


def write_partition(message: Message, partition: Partition) -> None:
    message.project_id = partition.app
    if partition.database:
        message.database_id = partition.database
    if partition.namespace:
        message.namespace_id = partition.namespace


def write_key(message: Message, key: Key) -> None:
    write_partition(message.partition_id, key.partition)
    for kind, identifier in key.path:
        element = message.path.add()
        element.kind = kind
        if type(identifier) is str:
            element.name = identifier
        elif identifier:
            element.id = identifier


def write_result(message: Message, entity: Entity) -> None:
    target = message.entity
    write_key(target.key, entity.key)
    write_properties(target.properties, entity.properties)
    message.version = entity.version


def write_properties(message: Message, properties: Properties) -> None:
    for name, value in properties.items():
        if field := PLAIN_FIELDS.get(type(value)):
            setattr(message[name], field, value)
        else:
            write_value(message[name], value)


def write_value(message: Message, value: Value) -> None:
    if field := PLAIN_FIELDS.get(type(value)):
        setattr(message, field, value)
        return
    match value:
        case list():
            array = message.array_value
            array.SetInParent()
            add = array.values.add
            for element in value:
                write_value(add(), element)
        case Tagged(inner, meaning, indexed):
            write_value(message, inner)
            message.meaning, message.exclude_from_indexes = meaning, not indexed
        case datetime():
            target = message.timestamp_value
            target.seconds = (value - EPOCH) // timedelta(seconds=1)
            target.nanos = value.microsecond * 1000
        case None:
            message.null_value = 0
        case Key():
            write_key(message.key_value, value)
        case Embedded(key, properties):
            message.entity_value.SetInParent()
            if key:
                write_key(message.entity_value.key, key)
            write_properties(message.entity_value.properties, properties)
        case Point(latitude, longitude):
            target = message.geo_point_value
            target.latitude, target.longitude = latitude, longitude


def as_projected(value: Value) -> Tagged:
    """A projection gives what an index holds, and there a timestamp is an integer."""
    if type(value) is Tagged:
        if type(value.value) is Embedded:  # a user, which only its meaning marks as one
            return value
        value = value.value
    return Tagged(microseconds(value) if type(value) is datetime else value, PROJECTED)
