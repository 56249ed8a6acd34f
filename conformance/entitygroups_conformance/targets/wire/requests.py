"""From the adapter protocol to the JSON form of Datastore v1 requests.

Nothing is checked or mended on the way, since a case must be able to send an illegal request.
"""

import base64
from typing import Any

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


class Writer:
    """Writes the parts of one case's requests. Without `name_project`, keys leave it out."""

    def __init__(self, partitions: Partitions, name_project: bool = True) -> None:
        self._partitions = partitions
        self._name_project = name_project

    def address(self, place: Message) -> Message:
        """The fields that send a request to the project and database of a key or a query."""
        return address(self._partitions.on_server(place), self._partitions.own.project)

    def partition_id(self, place: Message) -> Message:
        """The v1 PartitionId of a key or a query."""
        partition = self._partitions.on_server(place)
        if not self._name_project and not place.get("project_id"):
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
                return {"entityValue": self._entity(value.get("key"), properties)}
        return {"keyValue": self.key(value["key"])}

    def mutation(self, mutation: Message) -> Message:
        """A v1 Mutation."""
        op, key = mutation["op"], mutation["key"]
        subject = self.key(key) if op == "delete" else self._entity(key, mutation.get("value", {}))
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

    def query(self, query: Message) -> Message:
        """A v1 Query."""
        filters = list(query.get("where", ()))
        if "ancestor" in query:
            filters.append(_on_key("ancestor", query["ancestor"]))
        if query.get("kind") == NAMESPACE_KIND:
            filters = self._own_namespaces(query, filters)
        projection = ["__key__"] if query.get("keys_only") else []
        return _given(
            {
                "kind": [{"name": query["kind"]}] if "kind" in query else None,
                "filter": filters and self._filter({"and": filters} if filters[1:] else filters[0]),
                "order": [_order(order) for order in query.get("order", ())],
                "projection": [
                    _property(name) for name in (*projection, *query.get("project", ()))
                ],
                "distinctOn": [{"name": name} for name in query.get("distinct_on", ())],
                "startCursor": _cursor(query.get("start")),
                "endCursor": _cursor(query.get("end")),
                "offset": query.get("offset"),
                "limit": query.get("limit"),
            }
        )

    def aggregation_query(self, request: Message) -> Message:
        """A v1 AggregationQuery."""
        aggregations = [_aggregation(aggregation) for aggregation in request["aggregations"]]
        return {"nestedQuery": self.query(request["query"]), "aggregations": aggregations}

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
        return _given({"key": key and self.key(key), "properties": values})

    def _array(self, values: list[Any]) -> Message:
        return {"values": [self.value(value) for value in values]}

    def _transform(self, transform: Message) -> Message:
        name, op = transform["property"], transform["op"]
        if op == "server-time":
            return {"property": name, "setToServerValue": "REQUEST_TIME"}
        if op in ARRAY_TRANSFORMS:
            return {"property": name, ARRAY_TRANSFORMS[op]: self._array(transform["value"])}
        return {"property": name, op: self.value(transform["value"])}

    def _filter(self, where: Message) -> Message:
        for op in ("and", "or"):
            if op in where:
                filters = [self._filter(each) for each in where[op]]
                return {"compositeFilter": {"op": op.upper(), "filters": filters}}
        comparison = {"op": OPERATORS[where["op"]], "value": self.value(where["value"])}
        return {"propertyFilter": _property(where["property"]) | comparison}

    def _binding(self, binding: Message) -> Message:
        if "cursor" in binding:
            return {"cursor": _cursor(binding["cursor"])}
        return {"value": self.value(binding["value"])}

    def _own_namespaces(self, query: Message, filters: list[Message]) -> list[Message]:
        """The filters of a query for namespaces, about the names that the server knows them by.

        Other people's namespaces are dropped from the results, so they must not fill a page.
        """
        moved = []
        for where in filters:
            match where:
                case {"value": {"key": {"path": [{"kind": "__namespace__"} as element]}}}:
                    identifier = element["name"] if "name" in element else int(element["id"])
                    key = _namespace_key(self._partitions.identifier_on_server(identifier))
                    moved.append(where | {"value": {"key": where["value"]["key"] | key}})
                case _:
                    moved.append(where)
        if ("limit" in query or "offset" in query) and self._partitions.own.namespace:
            place = {"namespace": query.get("namespace", "")}
            home = self._partitions.home
            moved.append(_on_key(">=", place | _namespace_key(home)))
            moved.append(_on_key("<", place | _namespace_key(home + "z")))
        return moved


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


def _order(order: Message) -> Message:
    direction = "DESCENDING" if order.get("descending") else "ASCENDING"
    return _property(order["property"]) | {"direction": direction}


def _on_key(op: str, key: Message) -> Message:
    return {"property": "__key__", "op": op, "value": {"key": key}}


def _namespace_key(identifier: int | str) -> Message:
    field = "name" if isinstance(identifier, str) else "id"
    return {"path": [{"kind": NAMESPACE_KIND, field: str(identifier)}]}


def _aggregation(aggregation: Message) -> Message:
    if aggregation["op"] == "count":
        operand = _given({"upTo": aggregation.get("up_to")})
    else:
        operand = _property(aggregation["property"])
    return _given({aggregation["op"]: operand, "alias": aggregation.get("alias")})


def _cursor(text: str | None) -> str | None:
    """A cursor's bytes in base64. A case may also make one up, from any text."""
    if text is None:
        return None
    if text.startswith(ISSUED):
        return text.removeprefix(ISSUED)
    return base64.b64encode(text.encode(errors="replace")).decode()
