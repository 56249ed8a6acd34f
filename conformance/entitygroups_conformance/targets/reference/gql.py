"""A GQL request as the engine's query. The parser gives the fields of a Datastore v1 query."""

from datetime import timedelta
from typing import Any

from entitygroups.contents.values import EPOCH
from entitygroups.core.errors import BadQueryError
from entitygroups.core.keys import Partition, partition_of
from entitygroups.gql import cloud
from entitygroups.gql.cloud_literals import Fields
from entitygroups.query import KEY, And, Filter, Or, Order, Query
from entitygroups.query.aggregation import Aggregation

from ..protocol import Message
from .translation import read_cursor, read_partition, read_value

_OPERATORS = {name: sign for sign, name in cloud.OPERATORS.items() if sign != "contains"}


def read_gql(request: Message, app: str) -> tuple[Query, list[Aggregation]]:
    """The query, and the aggregations over it if the request says that it has any."""
    partition = read_partition(request, app)
    fields = cloud.translate(
        request["text"],
        {"project_id": partition.app, "namespace_id": partition.namespace},
        {name: _parameter(binding, app) for name, binding in request.get("named", {}).items()},
        [_parameter(binding, app) for binding in request.get("positional", ())],
        request["literals"],
    )
    if ("aggregations" in fields) != request["aggregation"]:
        raise BadQueryError("an aggregation has a request of its own", clause="gql.aggregation")
    aggregations = [_aggregation(each) for each in fields.get("aggregations", ())]
    return _query(fields.get("nested_query", fields), partition), aggregations


def _parameter(binding: Message, app: str) -> cloud.Parameter:
    """The parser looks only into a bound integer, which may be a limit."""
    if "cursor" in binding:
        return read_cursor(binding["cursor"])
    value = read_value(binding["value"], app)
    return {"integer_value" if type(value) is int else "bound_value": value}


def _aggregation(fields: Fields) -> Aggregation:
    alias = fields["alias"] or ""
    if "count" in fields:
        return Aggregation("count", "", fields["count"].get("up_to", {}).get("value"), alias)
    if "sum" in fields:
        return Aggregation("sum", _name(fields["sum"]), alias=alias)
    return Aggregation("avg", _name(fields["avg"]), alias=alias)


def _query(fields: Fields, partition: Partition) -> Query:
    projection = [_name(each) for each in fields.get("projection", ())]
    keys_only = projection == [KEY]
    return Query(
        partition,
        kind=fields["kind"][0]["name"] if "kind" in fields else None,
        filters=[_filter(fields["filter"])] if fields["filter"] else [],
        orders=[Order(_name(o), o["direction"] == "DESCENDING") for o in fields.get("order", ())],
        keys_only=keys_only,
        projection=[] if keys_only else projection,
        distinct_on=[reference["name"] for reference in fields.get("distinct_on", ())],
        start=fields.get("start_cursor"),
        end=fields.get("end_cursor"),
        offset=fields.get("offset") or 0,
        limit=(fields.get("limit") or {}).get("value"),
    )


def _name(fields: Fields) -> str:
    return str(fields["property"]["name"])


def _filter(fields: Fields) -> Filter | And | Or:
    if comparison := fields.get("property_filter"):
        return Filter(_name(comparison), _OPERATORS[comparison["op"]], _value(comparison["value"]))
    composite = fields["composite_filter"]
    parts = [_filter(part) for part in composite["filters"]]
    return Or(parts) if composite["op"] == "OR" else And(parts)


def _value(fields: Fields) -> Any:
    [(kind, value)] = fields.items()
    match kind:
        case "null_value":
            return None
        case "array_value":
            return tuple(map(_value, value["values"]))
        case "timestamp_value":
            return EPOCH + timedelta(seconds=value["seconds"], microseconds=value["nanos"] // 1000)
        case "key_value":
            named = value["partition_id"]
            path = [(each["kind"], each.get("name") or each["id"]) for each in value["path"]]
            return partition_of(named["project_id"], named["namespace_id"]).key_at(path)
    return value
