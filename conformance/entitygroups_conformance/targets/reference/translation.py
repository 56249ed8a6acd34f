"""Between the adapter protocol and the values of the reference's engine."""

import base64
from datetime import UTC, datetime, timedelta
from typing import Any

from entitygroups import query as engine
from entitygroups.contents.values import EPOCH, is_list, microseconds
from entitygroups.core import keys
from entitygroups.core.mutations import Expectation, Mutation, Outcome
from entitygroups.core.values import Embedded, Entity, Point, Properties, Tagged, Time, frozen
from entitygroups.edits.masks import parse_mask, parse_path
from entitygroups.edits.mutations import with_edit
from entitygroups.edits.transforms import Transform
from entitygroups.edits.versions import Base
from entitygroups.query.aggregation import Aggregation

from ...cases import values
from ...cases.query import Condition, Filter, Or, decode_query
from ..protocol import Message

EXPECTATIONS: dict[str, Expectation] = {"insert": "absent", "update": "present"}


def read_partition(data: Message, app: str) -> keys.Partition:
    """The partition of a key or a query. Another project is named after the case's own app."""
    if data.get("project_id"):
        app += "." + data["project_id"]
    return keys.partition_of(app, data.get("namespace", ""), data.get("database_id", ""))


def read_key(data: Message, app: str) -> keys.Key:
    """The engine's key for the protocol's."""
    return read_partition(data, app).key_at(
        (element["kind"], int(element["id"]) if "id" in element else element.get("name"))
        for element in data["path"]
    )


def write_key(key: keys.Key) -> Message:
    """The protocol's key for the engine's."""
    return values.encode_key(_from_engine(key))


def read_value(data: Any, app: str) -> Any:
    """The engine's value for the protocol's."""
    return _to_engine(values.decode(data), app)


def write_properties(properties: Properties | dict[str, Any]) -> Message:
    """The protocol's properties for the engine's."""
    return {name: values.encode(_from_engine(value)) for name, value in properties.items()}


def read_time(text: str | None) -> Time | None:
    """The engine's time for the protocol's, if there is one."""
    return None if text is None else microseconds(values.parse_time(text).replace(tzinfo=None))


def write_time(time: Time) -> str:
    """The protocol's time for the engine's."""
    return values.format_time(_from_engine(EPOCH + timedelta(microseconds=time)))


def read_cursor(text: str) -> bytes:
    """Text that is no Base64 goes as it is, for the engine to refuse."""
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        return text.encode()


def write_cursor(cursor: bytes) -> str:
    """The protocol's cursor for the engine's."""
    return base64.b64encode(cursor).decode()


def read_mutation(data: Message, app: str) -> Mutation:
    """The engine's mutation for the protocol's."""
    is_delete = data["op"] == "delete"
    mutation = Mutation(
        read_key(data["key"], app),
        None if is_delete else read_value({"entity": data["value"]}, app).properties,
        EXPECTATIONS.get(data["op"], "anything"),
    )
    version = int(data["base_version"]) if "base_version" in data else None
    base = Base(version, on_conflict=data.get("on_conflict"))
    if "base_time" in data:
        base = base._replace(version=read_time(data["base_time"]), is_time=True)
    mask = parse_mask(data["mask"]) if "mask" in data and not is_delete else None
    transforms = [_read_transform(each, app) for each in data.get("transforms", ())]
    return with_edit(mutation, mask, transforms, base)


def _read_transform(data: Message, app: str) -> Transform:
    if data["op"] == "server-time":
        return Transform(parse_path(data["property"]), "request time")
    return Transform(parse_path(data["property"]), data["op"], read_value(data["value"], app))


def write_details(entity: Entity | None, time: Time) -> Message:
    """An entity's version and times. An absent one has only the version of this moment."""
    if entity is None:
        return {"version": str(time)}
    if not entity.version:  # a projection, or a key alone
        return {}
    return {
        "version": str(entity.version),
        "created": write_time(entity.created),
        "updated": write_time(entity.updated),
    }


def write_outcome(outcome: Outcome, time: Time) -> Message:
    """The result of one mutation in a commit at this time."""
    transformed = [values.encode(_from_engine(value)) for value in outcome.transform_results]
    details = write_details(outcome.after, time)
    return details | {"conflicted": outcome.conflict, "transformed": transformed}


def read_query(data: Message, app: str) -> engine.Query:
    """The engine's query for the protocol's."""
    query = decode_query(data)
    return engine.Query(
        read_partition(data, app),
        kind=query.kind,
        ancestor=_to_engine(query.ancestor, app),
        filters=[_read_condition(condition, app) for condition in query.where],
        orders=[engine.Order(order.property, order.descending) for order in query.order],
        keys_only=query.keys_only,
        projection=query.project,
        distinct_on=query.distinct_on,
        start=read_cursor(query.start) or None,
        end=read_cursor(query.end) or None,
        offset=query.offset or 0,
        limit=query.limit,
    )


def _read_condition(condition: Condition, app: str) -> engine.Filter | engine.And | engine.Or:
    if isinstance(condition, Filter):
        operator = condition.op.replace("-", " ")
        return engine.Filter(condition.property, operator, _to_engine(condition.value, app))
    parts = [_read_condition(part, app) for part in condition.parts]
    return engine.Or(parts) if isinstance(condition, Or) else engine.And(parts)


def read_aggregation(data: Message) -> Aggregation:
    """The engine's aggregation for the protocol's."""
    up_to = int(data["up_to"]) if "up_to" in data else None
    return Aggregation(data["op"], data.get("property", ""), up_to, data.get("alias", ""))


def _to_engine(value: Any, app: str) -> Any:
    match value:
        case list():
            return tuple(_to_engine(item, app) for item in value)
        case values.Unindexed(list() as items):
            return tuple(_to_engine(values.Unindexed(item), app) for item in items)
        case values.Unindexed(inner):
            return _tagged(inner, app)._replace(indexed=False)
        case values.Meaning(meaning, inner):
            return _tagged(inner, app)._replace(meaning=meaning)
        case dict():
            return Embedded(
                None, frozen({name: _to_engine(each, app) for name, each in value.items()})
            )
        case values.Embedded(key, properties):
            return _to_engine(properties, app)._replace(key=_to_engine(key, app))
        case values.Key():
            return read_key(values.encode_key(value), app)
        case values.Geo(latitude, longitude):
            return Point(latitude, longitude)
        case datetime():
            return value.replace(tzinfo=None)
    return value


def _tagged(value: Any, app: str) -> Tagged:
    converted = _to_engine(value, app)
    return converted if isinstance(converted, Tagged) else Tagged(converted)


def _from_engine(value: Any) -> Any:
    match value:
        case keys.Key(keys.Partition(app, database, namespace), path):
            parts = [part for element in path for part in (element.kind, element.identifier)]
            return values.Key(tuple(parts), namespace, app.partition(".")[2], database)
        case Tagged(inner, 0):
            return _from_engine(inner)
        case Tagged(inner, meaning):
            return values.Meaning(meaning, _from_engine(inner))
        case Embedded(None, properties):
            return {name: _from_engine(inner) for name, inner in properties.items()}
        case Embedded(key):
            return values.Embedded(_from_engine(key), _from_engine(value._replace(key=None)))
        case Point(latitude, longitude):
            return values.Geo(latitude, longitude)
        case datetime():
            return value.replace(tzinfo=UTC)
    return list(map(_from_engine, value)) if is_list(value) else value
