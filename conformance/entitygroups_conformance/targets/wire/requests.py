"""From the adapter protocol to the JSON form of Datastore v1 requests.

Nothing is checked or mended on the way, since a case must be able to send an illegal request.
"""

import base64
from dataclasses import replace
from typing import Any

from ...cases.query import KEY, And, Condition, Filter, Order, Query, decode_query
from ...cases.values import Key, encode
from ..protocol import Message
from .partitions import NAMESPACE_KIND, Partitions
from .v1 import Partition, write_partition

ISSUED = "issued:"  # starts a cursor that came from the server
OPERATORS = {
    "=": "EQUAL",
    "!=": "NOT_EQUAL",
    "<": "LESS_THAN",
    "<=": "LESS_THAN_OR_EQUAL",
    ">": "GREATER_THAN",
    ">=": "GREATER_THAN_OR_EQUAL",
    "in": "IN",
    "not-in": "NOT_IN",
    "ancestor": "HAS_ANCESTOR",
}
PLACES = ("partition_id", "project_id", "database_id")  # JSON also takes the protos' own names
ON_CONFLICT = {"keep": "SERVER_VALUE", "fail": "FAIL"}
ARRAY_TRANSFORMS = {"append": "appendMissingElements", "remove": "removeAllFromArray"}


class RequestWriter:
    """Writes the parts of one case's requests.

    Without `full_keys`, keys leave out their project, and those in values their default namespace.
    Without `full_orders`, a sort leaves out that it is ascending.
    """

    def __init__(
        self, partitions: Partitions, full_keys: bool = True, full_orders: bool = True
    ) -> None:
        self._partitions = partitions
        self._full_keys = full_keys
        self._ascending = {"direction": "ASCENDING"} if full_orders else {}

    def address(self, place: Message) -> Message:
        """The fields that send a request to the project and database of a key or a query."""
        return address(self._partitions.on_server(place), self._partitions.own.project)

    def partition_id(self, place: Message) -> Message:
        """The v1 PartitionId of a key or a query."""
        partition = self._partitions.on_server(place)
        if not self._full_keys and not place.get("project_id"):
            partition = partition._replace(project="")
        return write_partition(partition)

    def key(self, key: Message) -> Message:
        """A v1 Key."""
        return {"partitionId": self.partition_id(key), "path": key["path"]}

    def value(self, value: Any) -> Message:
        """A v1 Value. An array cannot be excluded from indexes, so its elements are."""
        match value:
            case {"unindexed": list(elements)}:
                return self.value([{"unindexed": element} for element in elements])
            case {"unindexed": inner}:
                return self.value(inner) | {"excludeFromIndexes": True}
            case {"meaning": meaning, "value": inner}:
                return self.value(inner) | {"meaning": meaning}
            case list():
                return {"arrayValue": self._array(value)}
            case None:
                return {"nullValue": "NULL_VALUE"}
            case bool():
                return {"booleanValue": value}
            case str():
                return {"stringValue": value}
            case {"int": digits}:
                return {"integerValue": digits}
            case {"float": number}:
                return {"doubleValue": number}
            case {"time": time}:
                return {"timestampValue": time}
            case {"bytes": data}:
                return {"blobValue": data}
            case {"geo": [latitude, longitude]}:
                return {"geoPointValue": {"latitude": latitude, "longitude": longitude}}
            case {"entity": properties}:
                return {"entityValue": self._entity(self._in_value(value.get("key")), properties)}
        return {"keyValue": self._in_value(value["key"])}

    def mutation(self, mutation: Message) -> Message:
        """A v1 Mutation."""
        op, key = mutation["op"], self.key(mutation["key"])
        subject = key if op == "delete" else self._entity(key, mutation.get("value", {}))
        return _given(
            {
                "upsert" if op == "put" else op: subject,
                "baseVersion": mutation.get("base_version"),
                "updateTime": mutation.get("base_time"),
                "conflictResolutionStrategy": ON_CONFLICT.get(mutation.get("on_conflict", "")),
                "propertyTransforms": [*map(self._transform, mutation.get("transforms", ()))],
                **property_mask(mutation),
            }
        )

    def query(self, query: Query) -> Message:
        """A v1 Query."""
        filters = query.where
        if query.ancestor is not None:
            filters += (Filter(KEY, "ancestor", query.ancestor),)
        if query.kind == NAMESPACE_KIND:
            filters = (*map(self._about_namespaces, filters), *self._own_namespaces(query))
        condition = filters[0] if len(filters) == 1 else And(filters)
        projection = (KEY, *query.project) if query.keys_only else query.project
        return _given(
            {
                "kind": None if query.kind is None else [{"name": query.kind}],
                "filter": self._filter(condition) if filters else None,
                "order": [self._order(order) for order in query.order],
                "projection": [_property(name) for name in projection],
                "distinctOn": [{"name": name} for name in query.distinct_on],
                "startCursor": _cursor(query.start) or None,
                "endCursor": _cursor(query.end) or None,
                "offset": query.offset,
                "limit": query.limit,
            }
        )

    def aggregation_query(self, request: Message) -> Message:
        """A v1 AggregationQuery."""
        aggregations = [_aggregation(aggregation) for aggregation in request["aggregations"]]
        return {
            "nestedQuery": self.query(decode_query(request["query"])),
            "aggregations": aggregations,
        }

    def gql_query(self, request: Message) -> Message:
        """A v1 GqlQuery."""
        named = {name: self._binding(each) for name, each in request.get("named", {}).items()}
        return _given(
            {
                "queryString": request["text"],
                "allowLiterals": request.get("literals") or None,
                "namedBindings": named or None,
                "positionalBindings": [*map(self._binding, request.get("positional", ()))],
            }
        )

    def confined(self, data: Any) -> Any:
        """Part of a request in v1's own form, with its keys moved to the case's namespace."""
        if isinstance(data, list):
            return [self.confined(item) for item in data]
        if not isinstance(data, dict):
            return data
        copy = {name: self.confined(item) for name, item in data.items() if name not in PLACES}
        if isinstance(data.get("path"), list):
            copy["partitionId"] = self.partition_id({})
        return copy

    def _entity(self, key: Message | None, properties: Message) -> Message:
        values = {name: self.value(value) for name, value in properties.items()}
        return _given({"key": key, "properties": values})

    def _in_value(self, key: Message | None) -> Message | None:
        """Such a key only refers to an entity, so it can safely name the real default namespace."""
        if key is None:
            return None
        written = self.key(key)
        if not self._full_keys and not key.get("namespace"):
            written["partitionId"].pop("namespaceId", None)
        return written

    def _array(self, values: list[Any]) -> Message:
        return {"values": [self.value(value) for value in values]}

    def _transform(self, transform: Message) -> Message:
        name, op = transform["property"], transform["op"]
        if op == "server-time":
            return {"property": name, "setToServerValue": "REQUEST_TIME"}
        if op in ARRAY_TRANSFORMS:
            return {"property": name, ARRAY_TRANSFORMS[op]: self._array(transform["value"])}
        return {"property": name, op: self.value(transform["value"])}

    def _filter(self, where: Condition) -> Message:
        if isinstance(where, Filter):
            writer = RequestWriter(self._partitions) if where.property == KEY else self
            comparison = {"op": OPERATORS[where.op], "value": writer.value(encode(where.value))}
            return {"propertyFilter": _property(where.property) | comparison}
        filters = [self._filter(part) for part in where.parts]
        return {
            "compositeFilter": {"op": "AND" if isinstance(where, And) else "OR", "filters": filters}
        }

    def _order(self, order: Order) -> Message:
        direction = {"direction": "DESCENDING"} if order.descending else self._ascending
        return _property(order.property) | direction

    def _binding(self, binding: Message) -> Message:
        if "cursor" in binding:
            return {"cursor": _cursor(binding["cursor"])}
        return {"value": self.value(binding["value"])}

    def _about_namespaces(self, where: Condition) -> Condition:
        """A filter on the key of a namespace, with the name that the server knows it by."""
        match where:
            case Filter(value=Key(path=(kind, int() | str() as name)) as key) if (
                kind == NAMESPACE_KIND
            ):
                moved = key.with_path((kind, self._partitions.identifier_on_server(name)))
                return replace(where, value=moved)
        return where

    def _own_namespaces(self, query: Query) -> list[Filter]:
        """Other people's namespaces are dropped from the results, so they must not fill a page."""
        if (query.limit is None and query.offset is None) or not self._partitions.own.namespace:
            return []
        first, namespace = self._partitions.home, query.namespace or ""
        return [
            Filter(KEY, ">=", Key((NAMESPACE_KIND, first), namespace)),
            Filter(KEY, "<", Key((NAMESPACE_KIND, first + "z"), namespace)),
        ]


def address(partition: Partition, own_project: str) -> Message:
    """The fields that send a request to a partition's project and database."""
    project = None if partition.project == own_project else partition.project
    return _given({"projectId": project, "databaseId": partition.database or None})


def property_mask(request: Message) -> Message:
    """The field for the mask of a read or a mutation, if it has one."""
    return {"propertyMask": {"paths": request["mask"]}} if "mask" in request else {}


def _given(fields: Message) -> Message:
    return {name: field for name, field in fields.items() if field not in (None, [])}


def _property(name: str) -> Message:
    return {"property": {"name": name}}


def _aggregation(aggregation: Message) -> Message:
    if aggregation["op"] == "count":
        operand = _given({"upTo": aggregation.get("up_to")})
    else:
        operand = _property(aggregation["property"])
    return _given({aggregation["op"]: operand, "alias": aggregation.get("alias")})


def _cursor(text: str) -> str:
    """A cursor's bytes in base64. A case may also make one up, from any text."""
    if text.startswith(ISSUED):
        return text.removeprefix(ISSUED)
    return base64.b64encode(text.encode(errors="replace")).decode()
