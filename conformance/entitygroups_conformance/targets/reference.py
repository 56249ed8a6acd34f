"""The reference as a target. This is the suite's only way into it."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from entitygroups import query as queries
from entitygroups.core import errors, keys
from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import EDITIONS
from entitygroups.core.mutations import Expectation, Mutation
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Embedded, Point, Properties, Tagged, frozen, is_list
from entitygroups.query import composite
from entitygroups.stores.memory import MemoryStorage
from entitygroups.stores.opening import open_storage
from entitygroups.stores.opening import without_secrets as without_secrets

from ..cases import values
from ..errors import TargetError
from .protocol import Message
from .sandbox import Sandbox

APP = "conformance"
EXPECTATIONS: dict[str, Expectation] = {"insert": "absent", "update": "present"}
STATUSES = {
    errors.InvalidError: "invalid",
    errors.TransactionFailedError: "conflict",
    errors.ExistsError: "exists",
    errors.MissingError: "missing",
}


class Reference:
    """Each request is the method of its name. `store` is a SQLite file or a MongoDB URL."""

    datastore: Datastore

    def __init__(self, store: str | None = None) -> None:
        self.transactions: dict[str, Transaction] = {}
        self.app = APP
        self._shared = None
        self._sandbox: Sandbox | None = None
        if store is not None:
            with _as_target_error():
                self._shared = open_storage(store)

    def send(self, request: Message) -> Message:
        """Answer one request of the adapter protocol."""
        arguments = dict(request)
        with _as_target_error():
            try:
                return {"ok": getattr(self, arguments.pop("op"))(**arguments)}
            except tuple(STATUSES) as error:
                status = next(name for kind, name in STATUSES.items() if isinstance(error, kind))
                refusal = "unsupported" if request["op"] == "reset" else status
                return {"error": refusal, "detail": str(error)}

    def close(self) -> None:
        """Close the store."""
        if self._shared:
            self._shared.close()

    def hello(self, protocol: int) -> Message:
        serial = self._shared is None or self._shared.serial
        return {
            "name": "entitygroups",
            "version": version("entitygroups"),
            "consistent": True,
            "editions": [name for name, e in EDITIONS.items() if serial or e.conflicts_by_group],
        }

    def reset(self, edition: str) -> None:
        self.finish()
        self._sandbox = Sandbox(self._shared) if self._shared else None
        self.app = self._sandbox.app if self._sandbox else APP
        self.datastore = Datastore(self._sandbox or MemoryStorage(), EDITIONS[edition])

    def finish(self) -> None:
        while self.transactions:
            self.transactions.popitem()[1].rollback()
        if self._sandbox:
            self._sandbox.close()

    def begin(self, client: str, read_only: bool = False) -> None:
        self.transactions[client] = Transaction(self.datastore, read_only=read_only)

    def commit(self, client: str) -> None:
        self.transactions[client].commit()

    def rollback(self, client: str) -> None:
        self.transactions[client].rollback()

    def get(self, client: str, keys: list[Message]) -> list[Message | None]:
        found = self.source(client).get([read_key(key, self.app) for key in keys])
        return [entity and write_properties(entity.properties) for entity in found]

    def write(self, client: str, mutations: list[Message]) -> list[Message]:
        requested = [read_mutation(mutation, self.app) for mutation in mutations]
        if client in self.transactions:
            return [write_key(key) for key in self.transactions[client].write(requested)]
        return [write_key(outcome.key) for outcome in self.datastore.write(requested).outcomes]

    def allocate(self, client: str, keys: list[Message]) -> list[Message]:
        return [
            write_key(key)
            for key in self.datastore.allocate([read_key(key, self.app) for key in keys])
        ]

    def reserve(self, client: str, keys: list[Message]) -> None:
        self.datastore.reserve([read_key(key, self.app) for key in keys])

    def query(self, client: str, query: Message) -> Message:
        page = queries.run(read_query(query, self.app), self.source(client))
        return {
            "entities": [
                {"key": write_key(entity.key), "value": write_properties(entity.properties)}
                for entity in page.entities
            ],
            "cursor": base64.b64encode(page.cursor()).decode(),
            "more": page.more is not None,
        }

    def source(self, client: str) -> Datastore | Transaction:
        """Where a client's reads and writes go."""
        return self.transactions.get(client, self.datastore)


@contextmanager
def _as_target_error() -> Iterator[None]:
    try:
        yield
    except errors.Error as error:
        raise TargetError(str(error)) from error
    except Exception as error:  # a fault of the reference spoils one case, like any target's
        raise TargetError(f"{type(error).__name__}: {error}") from error


def read_key(data: Message, app: str) -> keys.Key:
    """The engine's key for the protocol's."""
    path = (
        (element["kind"], int(element["id"]) if "id" in element else element.get("name"))
        for element in data["path"]
    )
    return keys.partition_of(app, data.get("namespace", "")).key_at(path)


def write_key(key: keys.Key) -> Message:
    """The protocol's key for the engine's."""
    return values.encode_key(_from_engine(key))


def read_mutation(data: Message, app: str) -> Mutation:
    """The engine's mutation for the protocol's."""
    properties = None
    if data["op"] != "delete":
        properties = _to_engine(values.decode_properties(data["value"]), app).properties
    return Mutation(
        read_key(data["key"], app), properties, EXPECTATIONS.get(data["op"], "anything")
    )


def write_properties(properties: Properties) -> Message:
    """The protocol's properties for the engine's."""
    return {name: values.encode(_from_engine(value)) for name, value in properties.items()}


def read_query(data: Message, app: str) -> queries.Query:
    """The engine's query for the protocol's."""
    return queries.Query(
        keys.partition_of(app, data.get("namespace", "")),
        kind=data.get("kind"),
        ancestor=read_key(data["ancestor"], app) if "ancestor" in data else None,
        filters=[_read_filter(part, app) for part in data.get("where", ())],
        orders=[queries.Order(o["property"], o["descending"]) for o in data.get("order", ())],
        keys_only=data.get("keys_only", False),
        projection=data.get("project", ()),
        distinct_on=data.get("distinct_on", ()),
        start=_read_cursor(data.get("start", "")),
        end=_read_cursor(data.get("end", "")),
        offset=data.get("offset", 0),
        limit=data.get("limit"),
    )


def _read_cursor(text: str) -> bytes | None:
    try:
        return base64.b64decode(text, validate=True) or None
    except ValueError:
        return text.encode()  # for the engine to refuse


def _read_filter(data: Message, app: str) -> queries.Filter | queries.And | queries.Or:
    if "property" in data:
        value = _to_engine(values.decode(data["value"]), app)
        return queries.Filter(data["property"], data["op"].replace("-", " "), value)
    [(name, parts)] = data.items()
    return (queries.Or if name == "or" else queries.And)(
        [_read_filter(part, app) for part in parts]
    )


def _to_engine(value: Any, app: str) -> Any:
    match value:
        case list():
            return tuple(_to_engine(item, app) for item in value)
        case values.Unindexed(list() as items):
            return tuple(_to_engine(values.Unindexed(item), app) for item in items)
        case values.Unindexed(inner):
            return Tagged(_to_engine(inner, app), indexed=False)
        case dict():
            return Embedded(
                None, frozen({name: _to_engine(inner, app) for name, inner in value.items()})
            )
        case values.Key():
            return read_key(values.encode_key(value), app)
        case values.Geo(latitude, longitude):
            return Point(latitude, longitude)
        case datetime():
            return value.replace(tzinfo=None)
    return value


def _from_engine(value: Any) -> Any:
    match value:
        case keys.Key():
            path = tuple(
                part for element in value.path for part in (element.kind, element.identifier)
            )
            return values.Key(path, value.partition.namespace)
        case _ if is_list(value):
            return [_from_engine(item) for item in value]
        case Tagged(inner):
            return _from_engine(inner)
        case Embedded(_, properties):
            return {name: _from_engine(inner) for name, inner in properties.items()}
        case Point(latitude, longitude):
            return values.Geo(latitude, longitude)
        case datetime():
            return value.replace(tzinfo=UTC)
    return value


def index_file(requests: list[tuple[str, Message]]) -> str:
    """The ``index.yaml`` that serves these requests, each in its edition."""
    indexes: list[composite.Index] = []
    for edition, request in requests:
        aggregations = request.get("aggregations", ())
        summed = [part["property"] for part in aggregations if "property" in part]
        query = read_query(request["query"], APP)
        indexes += composite.needed_indexes(query, EDITIONS[edition], indexes, summed)
    return composite.index_yaml(sorted(indexes))
