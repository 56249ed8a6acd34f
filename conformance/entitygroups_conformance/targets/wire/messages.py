"""Keys, values and queries: from the adapter protocol to Datastore v1's JSON form, and back.

Nothing is checked on the way out, since a case must be able to send an illegal key. On the way
back, protobuf's JSON allows several spellings of a value, and leaves out whatever is zero or empty.
"""

import base64
import re
from typing import Any

from ...cases.values import encode, expect, parse_time
from ..protocol import Message

MAX_NAMESPACE = 100
ISSUED = "issued:"  # starts a cursor that came from the server
URL_SAFE = str.maketrans("-_", "+/")  # protobuf's JSON takes either alphabet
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


class Partition:
    """One case's corner of a project: each of its namespaces is moved under a fresh `home`."""

    def __init__(self, project: str, home: str) -> None:
        self.project = project
        self.home = home
        self._outside = {"": home}
        self._inside = {home: ""}

    def partition_id(self, namespace: str) -> Message:
        """Where the server keeps one of the case's namespaces."""
        if namespace not in self._outside:
            moved = self._move(namespace) if self.home else namespace
            self._outside[namespace], self._inside[moved] = moved, namespace
        moved = self._outside[namespace]
        return {"projectId": self.project} | ({"namespaceId": moved} if moved else {})

    def _move(self, namespace: str) -> str:
        """A name that nobody else uses, and that is as legal or illegal as the given one."""
        edge = "__" if re.fullmatch("__.*__", namespace) else ""
        prefix = f"{edge}{self.home}.{len(self._outside)}."
        if len(prefix + namespace) > MAX_NAMESPACE:  # keep its length, and any illegal character
            namespace = re.sub(r"[A-Za-z0-9._-]", "", namespace, count=len(prefix))
        return prefix + namespace

    def key(self, key: Message) -> Message:
        """A v1 Key."""
        return {"partitionId": self.partition_id(key.get("namespace", "")), "path": key["path"]}

    def properties(self, properties: Message, unindexed: bool = False) -> Message:
        """The properties of a v1 Entity."""
        return {name: self.value(value, unindexed) for name, value in properties.items()}

    def value(self, value: Any, unindexed: bool = False) -> Message:
        """A v1 Value. A list cannot be excluded from indexes, so its elements are."""
        typed: Message
        match value:
            case {"unindexed": inner}:
                return self.value(inner, True)
            case list():
                return {"arrayValue": {"values": [self.value(item, unindexed) for item in value]}}
            case None:
                typed = {"nullValue": "NULL_VALUE"}
            case bool():
                typed = {"booleanValue": value}
            case str():
                typed = {"stringValue": value}
            case {"int": digits}:
                typed = {"integerValue": digits}
            case {"float": number}:
                typed = {"doubleValue": number}
            case {"time": time}:
                typed = {"timestampValue": time}
            case {"bytes": data}:
                typed = {"blobValue": data}
            case {"key": key}:
                typed = {"keyValue": self.key(key)}
            case {"geo": [latitude, longitude]}:
                typed = {"geoPointValue": {"latitude": latitude, "longitude": longitude}}
            case _:
                typed = {"entityValue": {"properties": self.properties(value["entity"], unindexed)}}
        return typed | {"excludeFromIndexes": True} if unindexed else typed

    def mutation(self, op: str, key: Message, properties: Message | None = None) -> Message:
        """A v1 Mutation."""
        if op == "delete":
            return {"delete": self.key(key)}
        entity = {"key": self.key(key), "properties": self.properties(properties or {})}
        return {"upsert" if op == "put" else op: entity}

    def query(self, query: Message) -> Message:
        """A v1 Query."""
        filters = list(query.get("where", ()))
        if "ancestor" in query:
            ancestor = {"key": query["ancestor"]}
            filters.append({"property": "__key__", "op": "ancestor", "value": ancestor})
        projection = ["__key__"] if query.get("keys_only") else query.get("project", ())
        fields = {
            "kind": [{"name": query["kind"]}] if "kind" in query else None,
            "filter": filters and self._filter({"and": filters} if filters[1:] else filters[0]),
            "order": [
                {
                    "property": {"name": order["property"]},
                    "direction": "DESCENDING" if order.get("descending") else "ASCENDING",
                }
                for order in query.get("order", ())
            ],
            "projection": [{"property": {"name": name}} for name in projection],
            "distinctOn": [{"name": name} for name in query.get("distinct_on", ())],
            "startCursor": _cursor(query.get("start")),
            "endCursor": _cursor(query.get("end")),
            "offset": query.get("offset"),
            "limit": query.get("limit"),
        }
        return {name: field for name, field in fields.items() if field not in (None, [])}

    def _filter(self, where: Message) -> Message:
        for op in ("and", "or"):
            if op in where:
                filters = [self._filter(each) for each in where[op]]
                return {"compositeFilter": {"op": op.upper(), "filters": filters}}
        name, op, value = where["property"], OPERATORS[where["op"]], self.value(where["value"])
        return {"propertyFilter": {"property": {"name": name}, "op": op, "value": value}}

    def read_key(self, key: Any) -> Message:
        """A KEY. One from outside the case's namespaces keeps a mark of that, and matches none."""
        path = []
        for element in key.get("path", ()):
            path.append({"kind": expect(str, element.get("kind", ""))})
            if element.get("name") is not None:
                path[-1]["name"] = expect(str, element["name"])
            elif element.get("id") is not None:
                path[-1]["id"] = _integer(element["id"])
        moved = expect(str, (key.get("partitionId") or {}).get("namespaceId", ""))
        namespace = self._inside.get(moved, f"(foreign {moved})")
        return {"namespace": namespace, "path": path} if namespace else {"path": path}

    def read_properties(self, entity: Any) -> Message:
        """The PROPERTIES of a v1 Entity."""
        properties = entity.get("properties") or {}
        return {name: self.read_value(value) for name, value in properties.items()}

    def read_value(self, value: Any) -> Any:
        """A VALUE. One that has lost its type is a wrong answer, so it gets a mark of that."""
        match value:
            case {"stringValue": str(plain)} | {"booleanValue": bool(plain)}:
                return plain
            case {"integerValue": digits}:
                return {"int": _integer(digits)}
            case {"doubleValue": float() | int() | str() as number}:
                return encode(float(number))
            case {"timestampValue": time}:
                return encode(parse_time(time))
            case {"blobValue": text}:
                return {"bytes": read_bytes(text)}
            case {"keyValue": key}:
                return {"key": self.read_key(key)}
            case {"geoPointValue": point}:
                return {"geo": [float(point.get(part, 0)) for part in ("latitude", "longitude")]}
            case {"entityValue": entity}:
                return {"entity": self.read_properties(entity)}
            case {"arrayValue": array}:
                return [self.read_value(item) for item in array.get("values", ())]
            case {"nullValue": _}:
                return None
        return {"entity": {"(no type)": f"{expect(dict, value)!r:.80}"}}


def read_bytes(text: str) -> str:
    """Bytes in standard base64, from either alphabet, with or without padding."""
    padded = text + "=" * (-len(text) % 4)
    return base64.b64encode(base64.b64decode(padded.translate(URL_SAFE), validate=True)).decode()


def _cursor(text: str | None) -> str | None:
    """A cursor's bytes in base64. A case may also make one up, from any text."""
    if text is None:
        return None
    if text.startswith(ISSUED):
        return text.removeprefix(ISSUED)
    return base64.b64encode(text.encode(errors="replace")).decode()


def _integer(number: Any) -> str:
    return str(int(str(number)))
