"""The methods of Datastore v1, with each call noted in the history and each reply checked."""

from collections.abc import Callable, Iterable
from typing import Any

from ...i18n import _
from ..protocol import Message
from . import v1
from .checks import Broken, Unusable, broken, reads, unset, unwanted, writes
from .history import History, normalized
from .replies import Aggregates, Batch, Commit, Lookup
from .transports.statuses import Refusal

Call = Callable[[str, Message], Message]


class Api:
    """The calls of one step. `broken` holds the first broken promise of each clause."""

    def __init__(self, call: Call, history: History, project: str) -> None:
        self.history = history
        self.broken: dict[str, Broken] = {}
        self.begun = ""  # the last transaction that a call began
        self._send = call
        self._project = project

    def note(self, found: Iterable[Broken]) -> None:
        """Keep broken promises for the step's reply."""
        for each in found:
            self.broken.setdefault(each.clause, each)

    def call(self, method: str, request: Message) -> object:
        """Call a method by its name."""
        methods: dict[str, Callable[[Message], object]] = {
            "lookup": self.lookup,
            "runQuery": self.run_query,
            "runAggregationQuery": self.run_aggregation_query,
            "beginTransaction": self.begin_transaction,
            "commit": self.commit,
            "rollback": self.rollback,
            "allocateIds": self.allocate_ids,
            "reserveIds": self.reserve_ids,
        }
        if method not in methods:
            raise Refusal("UNIMPLEMENTED", method)
        return methods[method](request)

    def lookup(self, request: Message) -> Lookup:
        """Call Lookup."""
        reply = Lookup.read(self._read("lookup", request))
        self.note(reads.check_lookup(request, reply, self.history, self._project_of(request)))
        return reply

    def run_query(self, request: Message) -> Batch:
        """Call RunQuery."""
        data = self._read("runQuery", request)
        batch = Batch.read(_batch(data), self._query(request, "query", data))
        self.note(reads.check_batch(request, batch, self.history, self._project_of(request)))
        return batch

    def run_aggregation_query(self, request: Message) -> Aggregates:
        """Call RunAggregationQuery."""
        data = self._read("runAggregationQuery", request)
        reply = Aggregates.read(_batch(data), self._query(request, "aggregationQuery", data))
        self.note(reads.check_aggregates(request, reply))
        return reply

    def begin_transaction(self, request: Message) -> str:
        """Call BeginTransaction."""
        self._note_begun(request, self._call("beginTransaction", request))
        return self.begun

    def commit(self, request: Message) -> Commit:
        """Call Commit."""
        mutations = v1.items(request, "mutations")
        with self.history.sending(mutations, self._project_of(request)) as sent:
            reply = Commit.read(self._call("commit", request))
            self.history.open_transactions.pop(request.get("transaction", ""), None)
            writes.check_count("reply.mutations", "mutationResults", len(reply.results), len(sent))
            for write, result in zip(sent, reply.results, strict=True):
                if write.asked_for_id:
                    self.note(writes.check_new_key(write.key, result.key, self.history))
                write.commit_time = reply.commit_time
                self.history.answered(write, result)
        self.note(writes.check_commit(request, reply, sent))
        return reply

    def rollback(self, request: Message) -> None:
        """Call Rollback."""
        self.history.open_transactions.pop(request.get("transaction", ""), None)
        self._call("rollback", request)

    def allocate_ids(self, request: Message) -> list[v1.Key]:
        """Call AllocateIds."""
        keys = [v1.read_key(key) for key in v1.items(self._call("allocateIds", request), "keys")]
        wanted = self._keys(request)
        writes.check_count("reply.new-keys", "keys", len(keys), len(wanted))
        for asked, key in zip(wanted, keys, strict=True):
            if asked.incomplete:
                self.note(writes.check_new_key(asked, key, self.history))
        return keys

    def reserve_ids(self, request: Message) -> None:
        """Call ReserveIds."""
        self._call("reserveIds", request)
        self.history.reserved.update(self._keys(request))

    def _call(self, method: str, request: Message) -> Message:
        try:
            return self._send(method, request)
        except Refusal as refusal:
            if refusal.flaw:
                self.note([Broken("reply.errors", refusal.flaw)])
            raise

    def _read(self, method: str, request: Message) -> Message:
        data = self._call(method, request)
        if "newTransaction" in request.get("readOptions", ()):
            self._note_begun(request, data)
        elif data.get("transaction"):
            self.note([unwanted("reply.transaction", "transaction")])
        return data

    def _note_begun(self, request: Message, data: Message) -> None:
        self.begun = v1.token(data, "transaction")
        if not self.begun:
            raise Unusable(unset("reply.transaction", "transaction"))
        if self.begun in self.history.open_transactions:
            message = _("two open transactions have the same identifier")
            raise Unusable(broken("reply.transaction", message))
        address = {name: request[name] for name in request.keys() & {"projectId", "databaseId"}}
        self.history.open_transactions[self.begun] = address

    def _query(self, request: Message, field: str, data: Message) -> Message:
        """The query that a reply answers. The reply to GQL holds its parsed form (reply.gql)."""
        query: Message = request.get(field) or {}
        if "gqlQuery" in request:
            query = data.get("query") or {}
            if data.get("query") is None:
                self.note([unset("reply.gql", "query")])
        return query

    def _keys(self, request: Message) -> list[v1.Key]:
        project = self._project_of(request)
        return [normalized(v1.read_key(key), project) for key in v1.items(request, "keys")]

    def _project_of(self, request: Message) -> str:
        return str(request.get("projectId", self._project))


def _batch(data: Message) -> Any:
    if data.get("batch") is None:
        raise Unusable(unset("reply.more-results", "batch"))
    return data["batch"]
