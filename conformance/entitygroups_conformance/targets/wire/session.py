"""One case on a server: its requests as Datastore v1 calls, and the tidying up afterwards."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...cases.values import expect
from ..protocol import Message
from .messages import ISSUED, Partition, read_bytes
from .transport import Refusal

Call = Callable[[str, Message], Message]
Identity = tuple[Any, ...]

MAX_LOOKUP = 1000
MAX_DELETES = 500
NOT_FINISHED = ("NOT_FINISHED", 1)  # protobuf's JSON allows an enum's name or its number
NO_MORE_RESULTS = ("NO_MORE_RESULTS", 3)


@dataclass(eq=False)
class Transaction:
    """A transaction on the server. Its writes wait here, since v1 sends them with the commit."""

    token: str
    mutations: list[Message] = field(default_factory=list)
    open: bool = True


class Session:
    """What one case has begun and written. Each client may be served by its own thread."""

    def __init__(self, partition: Partition) -> None:
        self.partition = partition
        self.transactions: list[Transaction] = []
        self._bound: dict[str, Transaction] = {}
        self._written: dict[Identity, Message] = {}
        self._attempted: dict[Identity, Message] = {}  # a refused commit may be applied in part

    def answer(self, request: Message, call: Call) -> Any:
        """The ``ok`` of a client's request. A reply of the wrong shape raises ValueError."""
        transaction = self._bound.get(request["client"])
        match request["op"]:
            case "get":
                return self._get(call, request["keys"], transaction)
            case "query":
                return self._query(call, request["query"], transaction)
            case "write" if transaction:
                return self._write_later(call, request["mutations"], transaction)
            case "write":
                return self._commit(call, request["mutations"], {"mode": "NON_TRANSACTIONAL"})
            case "allocate":
                return self._allocate(call, request["keys"])
            case "reserve":
                call("reserveIds", {"keys": [self.partition.key(key) for key in request["keys"]]})
            case "begin":
                mode = "readOnly" if request.get("read_only") else "readWrite"
                reply = call("beginTransaction", {"transactionOptions": {mode: {}}})
                self._bound[request["client"]] = Transaction(read_bytes(reply["transaction"]))
                self.transactions.append(self._bound[request["client"]])
            case "commit" if transaction:
                self._commit_transaction(call, transaction)
            case "rollback" if transaction:
                self._rollback(call, transaction)
            case op:
                raise Refusal("UNIMPLEMENTED", f"Datastore v1 has no such {op}")
        return None

    def may_block(self, client: str) -> bool:
        """Whether a transaction other than this client's may be holding locks."""
        return any(each.open and each is not self._bound.get(client) for each in self.transactions)

    def end_transactions(self, call: Call) -> None:
        """Roll back whatever is open."""
        for transaction in self.transactions:
            self._abandon(call, transaction)

    def delete_written(self, call: Call) -> None:
        """Delete the keys that this case tried to write, and never what a query returned."""
        doubtful = [key for name, key in self._attempted.items() if name not in self._written]
        for keys, certain in ((list(self._written.values()), True), (doubtful, False)):
            for start in range(0, len(keys), MAX_DELETES):
                self._delete(call, keys[start : start + MAX_DELETES], certain)

    def _delete(self, call: Call, keys: list[Message], certain: bool, retries: int = 5) -> None:
        deletes = [self.partition.mutation("delete", key) for key in keys]
        try:
            call("commit", {"mode": "NON_TRANSACTIONAL", "mutations": deletes})
        except Refusal as refusal:
            if refusal.status == "ABORTED" and retries:
                time.sleep(0.1)
                self._delete(call, keys, certain, retries - 1)
            elif len(keys) > 1:  # one illegal key spoils its batch
                self._delete(call, keys[::2], certain, 0)
                self._delete(call, keys[1::2], certain, 0)
            elif certain and refusal.status != "INVALID_ARGUMENT":
                raise

    def _get(self, call: Call, keys: list[Message], transaction: Transaction | None) -> list[Any]:
        """Look up keys, which a server may answer in any order and over several calls."""
        wanted = {_identity(key): self.partition.key(key) for key in keys}
        answers: dict[Identity, Message | None] = {}
        while wanted:
            batch = dict(list(wanted.items())[:MAX_LOOKUP])
            reply = call("lookup", {"keys": list(batch.values()), **_read_options(transaction)})
            for result in reply.get("missing", ()):
                answers[_identity(self.partition.read_key(result["entity"]["key"]))] = None
            for result in reply.get("found", ()):
                key = _identity(self.partition.read_key(result["entity"]["key"]))
                answers[key] = self.partition.read_properties(result["entity"])
            deferred = {_identity(self.partition.read_key(k)) for k in reply.get("deferred", ())}
            if batch.keys() - answers.keys() - deferred:
                break  # it answered for other keys; the list comes out short, which fails the case
            wanted = {name: key for name, key in wanted.items() if name not in answers}
        return [answers[name] for name in map(_identity, keys) if name in answers]

    def _query(self, call: Call, query: Message, transaction: Transaction | None) -> Message:
        """Run a query to its end, batch after batch, as Google's clients do."""
        namespace = query.get("namespace", query.get("ancestor", {}).get("namespace", ""))
        request = {"partitionId": self.partition.partition_id(namespace)}
        request |= _read_options(transaction)
        rest = self.partition.query(query)
        entities = []
        while True:
            batch = call("runQuery", request | {"query": rest})["batch"]
            results = [result["entity"] for result in batch.get("entityResults", ())]
            for entity in results:
                key = self.partition.read_key(entity["key"])
                entities.append({"key": key, "value": self.partition.read_properties(entity)})
            cursor = read_bytes(batch.get("endCursor", ""))
            more = batch.get("moreResults")
            if more not in NOT_FINISHED or len(results) >= rest.get("limit", float("inf")):
                follows = more not in NO_MORE_RESULTS
                return {"entities": entities, "cursor": ISSUED + cursor, "more": follows}
            if cursor in ("", rest.get("startCursor")):
                raise ValueError("the query is NOT_FINISHED, but its cursor does not advance")
            rest = rest | {"startCursor": cursor}
            if "limit" in rest:
                rest["limit"] -= len(results)
            if "offset" in rest:
                rest["offset"] = max(0, rest["offset"] - int(batch.get("skippedResults", 0)))

    def _allocate(self, call: Call, keys: list[Message]) -> list[Message]:
        reply = call("allocateIds", {"keys": [self.partition.key(key) for key in keys]})
        allocated = [self.partition.read_key(key) for key in reply.get("keys", ())]
        if len(allocated) != len(keys):
            raise ValueError(f"{len(allocated)} keys were allocated for {len(keys)}")
        return allocated

    def _write_later(
        self, call: Call, mutations: list[Message], transaction: Transaction
    ) -> list[Message]:
        """Keep writes for the commit, with their IDs allocated now, as Cloud NDB does."""
        wanted = [mutation["key"] for mutation in mutations if _asks_for_id(mutation)]
        allocated = iter(self._allocate(call, wanted) if wanted else ())
        keys = [next(allocated) if _asks_for_id(each) else each["key"] for each in mutations]
        for mutation, key in zip(mutations, keys, strict=True):
            transaction.mutations.append(mutation | {"key": _own_key(mutation, key)})
        return keys

    def _commit(self, call: Call, mutations: list[Message], mode: Message) -> list[Message]:
        self._note(self._attempted, mutations, [mutation["key"] for mutation in mutations])
        sent = [self.partition.mutation(m["op"], m["key"], m.get("value")) for m in mutations]
        results = call("commit", mode | {"mutations": sent}).get("mutationResults", [])
        if len(expect(list, results)) != len(mutations):
            raise ValueError(f"{len(results)} results came for {len(mutations)} mutations")
        keys = [
            self.partition.read_key(result["key"])
            if _asks_for_id(mutation) and result.get("key")
            else mutation["key"]
            for mutation, result in zip(mutations, results, strict=True)
        ]
        self._note(self._written, mutations, keys)
        return keys

    def _note(
        self, notes: dict[Identity, Message], writes: list[Message], keys: list[Message]
    ) -> None:
        for mutation, key in zip(writes, keys, strict=True):
            own = _own_key(mutation, key)
            if mutation["op"] != "delete" and not _asks_for_id(mutation | {"key": own}):
                notes[_identity(own)] = own

    def _commit_transaction(self, call: Call, transaction: Transaction) -> None:
        mutations, transaction.mutations = transaction.mutations, []
        try:
            self._commit(
                call, mutations, {"mode": "TRANSACTIONAL", "transaction": transaction.token}
            )
        except Refusal:
            self._abandon(call, transaction)  # a refused commit may keep its locks
            raise
        transaction.open = False

    def _rollback(self, call: Call, transaction: Transaction) -> None:
        transaction.open = False
        call("rollback", {"transaction": transaction.token})

    def _abandon(self, call: Call, transaction: Transaction) -> None:
        if transaction.open:
            with contextlib.suppress(Refusal):
                self._rollback(call, transaction)


def _identity(key: Message) -> Identity:
    path = [(part["kind"], part.get("id"), part.get("name")) for part in key["path"]]
    return key.get("namespace", ""), *path


def _read_options(transaction: Transaction | None) -> Message:
    return {"readOptions": {"transaction": transaction.token}} if transaction else {}


def _asks_for_id(mutation: Message) -> bool:
    path = mutation["key"]["path"]
    return mutation["op"] in ("put", "insert") and bool(path) and path[-1].keys() == {"kind"}


def _own_key(mutation: Message, answered: Message) -> Message:
    """The key that was asked for. Only its ID comes from the server, which may be wrong."""
    key: Message = mutation["key"]
    if _asks_for_id(mutation) and answered["path"] and "id" in answered["path"][-1]:
        *parent, last = key["path"]
        return key | {"path": [*parent, last | {"id": answered["path"][-1]["id"]}]}
    return key
