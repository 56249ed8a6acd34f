"""The adapter protocol on Google's SDK."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from itertools import groupby
from typing import Any
from unittest import mock

from google.appengine.api import datastore, datastore_types
from google.appengine.datastore import datastore_rpc, datastore_stub_util
from google.appengine.ext import db, testbed
from google.appengine.runtime import apiproxy_errors

from ...cases import values
from ...cases.query import decode_query
from ..protocol import Message
from . import translation
from .translation import Inexpressible, sdk_key, write_key, write_properties

ONE_GROUP_EDITIONS = ("gae-2008", "gae-2009")
FEATURES = [
    *("queries", "transactions", "cursors", "namespaces", "projections", "disjunctions"),
    *("id-allocation", "read-only", "metadata", "scatter", "entity-group-version"),
]
INVALID = (
    db.BadArgumentError,
    db.BadFilterError,
    db.BadKeyError,
    db.BadPropertyError,
    db.BadQueryError,
    db.BadRequestError,
    db.BadValueError,
    db.NotSavedError,
    apiproxy_errors.RequestTooLargeError,
    OverflowError,  # an integer beyond 64 bits
    ValueError,  # an ID beyond 64 bits
)


class AppEngine:
    """Each request is the method of its name."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._transactions: dict[str, Any] = {}
        self._models: dict[str, Any] = {}
        self._byte_properties: set[str] = set()
        self._cross_group = True

    def send(self, request: Message) -> Message:
        """Answer one request of the adapter protocol."""
        arguments = dict(request)
        method = getattr(self, arguments.pop("op"))
        try:
            return {"ok": method(**arguments)}
        except Inexpressible as error:
            return {"error": "unsupported", "detail": str(error)}
        except db.TransactionFailedError as error:
            return {"error": "conflict", "detail": str(error)}
        except INVALID as error:
            return {"error": "invalid", "detail": f"{type(error).__name__}: {error}"}
        except Exception as error:
            return {"error": type(error).__name__, "detail": str(error)}

    def close(self) -> None:
        """Put back the stubs and the kinds that the process had."""
        self._cleanup.close()
        self._transactions, self._models, self._byte_properties = {}, {}, set()

    finish = close

    def hello(self, protocol: int) -> Message:
        name = "appengine-python-standard"
        return {"name": name, "version": version(name), "features": FEATURES, "consistent": True}

    def reset(self, edition: str, needs: Sequence[str] = ()) -> None:
        """Only the high-replication stub has cross-group transactions. This one never lags."""
        self.close()
        self._cross_group = edition not in ONE_GROUP_EDITIONS
        self._cleanup.enter_context(mock.patch.dict(db._kind_map))
        bed = testbed.Testbed()
        bed.activate()
        self._cleanup.callback(bed.deactivate)
        bed.setup_env(app_id="conformance", overwrite=True)
        policy = datastore_stub_util.PseudoRandomHRConsistencyPolicy(probability=1)
        bed.init_datastore_v3_stub(consistency_policy=policy)

    def begin(self, client: str, read_only: bool = False) -> None:
        """Start as `db.run_in_transaction` does, which itself cannot be interleaved."""
        modes = datastore_rpc.TransactionMode
        self._transactions[client] = datastore._GetConnection().new_transaction(
            db.create_transaction_options(xg=self._cross_group),
            mode=modes.READ_ONLY if read_only else modes.READ_WRITE,
        )
        self._transactions[client].wait_for_all_pending_rpcs()

    def commit(self, client: str) -> None:
        if not self._transactions[client].commit():
            raise db.TransactionFailedError("the commit met a concurrent transaction")

    def rollback(self, client: str) -> None:
        self._transactions[client].rollback()

    def get(self, client: str, keys: list[Message]) -> list[Message | None]:
        self._model("__entity_group__")  # `db` reads only the kinds that have a model
        with self._acting_as(client):
            found = db.get([sdk_key(values.decode_key(key)) for key in keys])
        return [None if entity is None else write_properties(entity) for entity in found]

    def write(self, client: str, mutations: list[Message]) -> list[Message]:
        if any(mutation["op"] in ("insert", "update") for mutation in mutations):
            raise Inexpressible("db has put, but no insert or update")
        keys = [values.decode_key(mutation["key"]) for mutation in mutations]
        named = [key for key in keys if key.complete]
        if client not in self._transactions and len(set(named)) < len(named):
            raise Inexpressible("db has no commit outside a transaction; in db.put the last wins")
        written = []
        with self._acting_as(client):
            for op, batch in groupby(zip(keys, mutations, strict=True), lambda pair: pair[1]["op"]):
                if op == "put":
                    written += db.put([self._instance(key, data["value"]) for key, data in batch])
                else:
                    doomed = [sdk_key(key) for key, _data in batch]
                    db.delete(doomed)
                    written += doomed
        return [write_key(key) for key in written]

    def allocate(self, client: str, keys: list[Message]) -> list[Message]:
        allocated = []
        for key in map(values.decode_key, keys):
            if key.complete:
                raise Inexpressible("db.allocate_ids ignores a key's last identifier")
            template = sdk_key(values.Key((*key.path, 1), key.namespace))
            first, _last = db.allocate_ids(template, 1)
            allocated.append(values.encode_key(values.Key((*key.path, first), key.namespace)))
        return allocated

    def reserve(self, client: str, keys: list[Message]) -> None:
        for key in (sdk_key(values.decode_key(key)) for key in keys):
            if key.name():
                raise Inexpressible("db.allocate_id_range takes only IDs")
            db.allocate_id_range(key, key.id() or 0, key.id() or 0)

    def query(self, client: str, query: Message) -> Message:
        """``db`` does not tell whether more follows, so a second query asks for it."""
        asked = decode_query(query)
        cls = None if asked.kind is None else self._model(asked.kind)
        built, limit, offset = translation.sdk_query(asked, cls), asked.limit, asked.offset or 0
        merged = any(part.op in ("in", "!=") for part in asked.comparisons())
        if merged and (asked.start or asked.end):
            raise Inexpressible("db has no cursors with IN or !=")
        with self._acting_as(client):
            found = built.fetch(limit, offset)
            cursor = "" if merged else built.cursor()
            more = len(found) == limit and bool(built.fetch(1, offset + len(found)))
        for item in found if asked.project else ():
            self._restore_text(item)
        entities = [
            {"key": write_key(item), "value": {}}
            if isinstance(item, db.Key)
            else {"key": write_key(item.key()), "value": write_properties(item)}
            for item in found
        ]
        text = cursor.decode() if isinstance(cursor, bytes) else cursor
        return {"entities": entities, "cursor": text, "more": more}

    def _model(self, kind: str) -> Any:
        if kind not in self._models:
            self._models[kind] = translation.model_class(kind)
        return self._models[kind]

    def _instance(self, key: values.Key, properties: Message) -> Any:
        kind = key.path[::2][-1] if key.path else ""
        held = values.decode_properties(properties)
        for name, value in held.items():
            if bytes in map(type, value if isinstance(value, list) else [value]):
                self._byte_properties.add(name)
        return translation.model(self._model(kind), key, held)

    def _restore_text(self, projected: Any) -> None:
        """An index holds text as bytes. A model's StringProperty would turn it back like this."""
        for name, value in list(projected.items()):
            if isinstance(value, bytes) and name not in self._byte_properties:
                projected[name] = datastore_types.RestoreFromIndexValue(value, str)

    @contextmanager
    def _acting_as(self, client: str) -> Iterator[None]:
        datastore._PushConnection(self._transactions.get(client) or datastore._GetConnection())
        try:
            yield
        finally:
            datastore._PopConnection()
