"""One case on a server: each request of the adapter protocol as Datastore v1 calls."""

import itertools
from collections.abc import Hashable

from ...cases.query import decode_query
from ...cases.values import PARTITION
from ..protocol import Message
from . import paging, shapes, v1
from .answers import ReplyReader, cursor_field, time_field
from .api import Api
from .checks import Unusable
from .history import History
from .partitions import Partitions
from .replies import Commit, EntityResult
from .requests import ISSUED, RequestWriter, property_mask
from .transactions import READ_WRITE, Transaction
from .transports.statuses import Refusal

# The options with which the read-write transactions of a case take turns, in some shapes.
WAYS_TO_BEGIN: dict[str, list[Message | None]] = {
    shapes.DEFAULT_OPTIONS: [{}, None],
    shapes.BEGIN_BY_READ: [READ_WRITE, {}],
}


class Session:
    """Sends one case in one shape. Each client may be served by its own thread."""

    def __init__(self, partitions: Partitions, shape: str = "") -> None:
        self.partitions = partitions
        self.history = History()
        self.other_shapes: set[str] = set()  # those that would send this case differently
        self.unfit_shapes: set[str] = set()  # those that cannot send it at all
        self.query_forms: set[Hashable] = set()  # of those whose cursors can be followed
        self.shape = shape
        self._write = RequestWriter(
            partitions,
            full_keys=shape != shapes.DEFAULT_PROJECT,
            full_orders=shape != shapes.DEFAULT_OPTIONS,
        )
        self._read = ReplyReader(partitions)
        self._transactions: dict[str, Transaction] = {}  # by client
        self._read_write = itertools.cycle(WAYS_TO_BEGIN.get(shape, [READ_WRITE]))

    def answer(self, request: Message, api: Api) -> Message:
        """The reply to a client's request. Raises Refusal, or Unusable."""
        transaction = self._transactions.get(request["client"])
        others = [each for each in list(self._transactions.values()) if each is not transaction]
        if any(each.is_exposed for each in others):
            self.other_shapes.add(shapes.RETRY)
        if transaction and transaction.ended and request["op"] not in ("begin", "rollback"):
            self.unfit_shapes.add(shapes.SINGLE_USE)  # it would have no identifier to use again
        match request["op"]:
            case "get" | "query" | "aggregate" | "gql":
                return self._any_read(api, request, transaction)
            case "write" if transaction:
                return {"ok": self._write_later(api, request, transaction)}
            case "write":
                return self._write_now(api, request)
            case "allocate":
                return {"ok": [*map(self._read.key, self._allocate(api, request["keys"]))]}
            case "reserve":
                api.reserve_ids(self._with_keys(request["keys"]))
            case "begin":
                self._begin(api, request)
            case "commit" if transaction:
                return self._commit(api, request, transaction)
            case "rollback" if transaction:
                transaction.rollback(api)
            case "v1":
                api.call(request["method"], self._confined(request))
            case op:
                raise Refusal("UNIMPLEMENTED", f"Datastore v1 has no such {op}")
        return {"ok": None}

    def may_block(self, client: str) -> bool:
        """Whether a transaction other than this client's may be holding locks."""
        own = self._transactions.get(client)
        return bool(set(self.history.open_transactions) - {own and own.token})

    def _begin(self, api: Api, request: Message) -> None:
        address = self._write.address({})
        earlier = self._transactions.get(request["client"])
        options = next(self._read_write)
        if request.get("read_only"):
            at = {"readTime": request["read_time"]} if "read_time" in request else {}
            options = {"readOnly": at}
        elif self.shape == shapes.RETRY:
            if not earlier or earlier.committed or earlier.read_only or not earlier.ended:
                earlier = Transaction(address, options)
                earlier.rollback(api)
            options = {"readWrite": {"previousTransaction": earlier.token}}
        transaction = Transaction(address, options)
        if self.shape not in (shapes.BEGIN_BY_READ, shapes.SINGLE_USE):
            transaction.begin(api)
        self._transactions[request["client"]] = transaction

    def _commit(self, api: Api, request: Message, transaction: Transaction) -> Message:
        mutations, transaction.mutations = transaction.mutations, []
        if mutations and not transaction.read_only and not transaction.has_read:
            self.other_shapes.add(shapes.SINGLE_USE)
        single_use = self.shape == shapes.SINGLE_USE
        reply = transaction.commit(api, self._with_mutations(api, mutations), single_use)
        completed = [
            self._read.key(result.key)
            for mutation, result in zip(mutations, reply.results, strict=True)
            if _asks_for_id(mutation)
        ]
        return {"ok": completed or None} | self._commit_details(request, reply)

    def _write_now(self, api: Api, request: Message) -> Message:
        mutations = request["mutations"]
        reply = api.commit(self._with_mutations(api, mutations) | {"mode": "NON_TRANSACTIONAL"})
        keys = [
            self._read.key(result.key) if _asks_for_id(mutation) else mutation["key"]
            for mutation, result in zip(mutations, reply.results, strict=True)
        ]
        return {"ok": keys} | self._commit_details(request, reply)

    def _write_later(self, api: Api, request: Message, transaction: Transaction) -> list[Message]:
        """Keep writes for the commit. IDs that are needed now are allocated, as in Cloud NDB."""
        mutations = [dict(mutation) for mutation in request["mutations"]]
        new = [] if request.get("later") else [each for each in mutations if _asks_for_id(each)]
        allocated = self._allocate(api, [mutation["key"] for mutation in new]) if new else []
        for mutation, key in zip(new, allocated, strict=True):
            mutation["key"] = mutation["key"] | {"path": v1.write_key(key)["path"]}
        transaction.mutations += mutations
        return [mutation["key"] for mutation in mutations]

    def _allocate(self, api: Api, keys: list[Message]) -> list[v1.Key]:
        self._before_new_ids(api, keys)
        return api.allocate_ids(self._with_keys(keys))

    def _with_keys(self, keys: list[Message]) -> Message:
        address = self._write.address(keys[0] if keys else {})
        return address | {"keys": [self._write.key(key) for key in keys]}

    def _with_mutations(self, api: Api, mutations: list[Message]) -> Message:
        self._before_new_ids(api, [each["key"] for each in mutations if _asks_for_id(each)])
        address = self._write.address(mutations[0]["key"] if mutations else {})
        return address | {"mutations": [self._write.mutation(each) for each in mutations]}

    def _before_new_ids(self, api: Api, keys: list[Message]) -> None:
        if keys and self.shape == shapes.RESERVE_AHEAD:
            shapes.reserve_ahead(api, self._write.address(keys[0]), [*map(self._write.key, keys)])

    def _commit_details(self, request: Message, reply: Commit) -> Message:
        if not request.get("details"):
            return {}
        results = [self._read.details(result) for result in reply.results]
        return {"results": results} | time_field("time", reply.commit_time)

    def _any_read(self, api: Api, request: Message, transaction: Transaction | None) -> Message:
        options: Message = {}
        if "consistency" in request:
            options["readConsistency"] = request["consistency"].upper()
        if "read_time" in request:
            options["readTime"] = request["read_time"]
        if transaction:
            options |= transaction.read_options(api, self.shape == shapes.BEGIN_BY_READ)
            transaction.has_read = True
            self.other_shapes.add(shapes.BEGIN_BY_READ)
        fields = ({"readOptions": options} if options else {}) | property_mask(request)
        try:
            if request["op"] == "get":
                return self._get(api, request, fields)
            if request["op"] == "aggregate" or request.get("aggregation"):
                return self._aggregate(api, request, fields)
            return self._query(api, request, fields)
        finally:
            if transaction and not transaction.token:
                transaction.token = api.begun

    def _get(self, api: Api, request: Message, fields: Message) -> Message:
        replies = paging.look_up(api, self._with_keys(request["keys"]) | fields)
        answers: dict[object, tuple[EntityResult, Message | None]] = {}
        for reply in replies:
            for result in reply.missing:
                answers[_identity(self._read.key(result.key))] = result, None
            for result in reply.found:
                properties = self._read.properties(result.properties)
                answers[_identity(self._read.key(result.key))] = result, properties
        found = [answers[key] for key in map(_identity, request["keys"]) if key in answers]
        if len(found) < len(request["keys"]) and "reply.keys" in api.broken:
            raise Unusable(api.broken["reply.keys"])
        results = [result for result, _properties in found]
        details = self._read_details(request, results, replies[0].read_time)
        return {"ok": [properties for _result, properties in found]} | details

    def _query(self, api: Api, request: Message, fields: Message) -> Message:
        if request["op"] == "gql":
            self.other_shapes.add(shapes.PARSED_GQL)
            fields |= {"gqlQuery": self._write.gql_query(request)}
        else:
            fields |= {"query": self._write.query(decode_query(request["query"]))}
        page = paging.run_query(api, self._place(request) | fields)
        if request["op"] == "gql":
            if self.shape == shapes.PARSED_GQL:
                page = paging.run_query(api, page.request)
        elif shapes.can_follow_cursors(page, self.history):
            if len(self.history.writes) <= shapes.FEW_ENTITIES:
                self.query_forms.add(shapes.form_of(page))
            if self.shape == shapes.FOLLOW_CURSORS:
                shapes.follow_cursors(api, page)

        results, last = [*filter(self._read.is_own, page.results)], page.batches[-1]
        entities = [
            {"key": self._read.key(result.key), "value": self._read.properties(result.properties)}
            for result in results
        ]
        more = last.more != "NO_MORE_RESULTS"
        answer = {"entities": entities, "cursor": ISSUED + last.end_cursor, "more": more}
        answer |= {"skipped": page.skipped} | cursor_field("skipped_cursor", page.skipped_cursor)
        return {"ok": answer} | self._read_details(request, results, last.read_time)

    def _aggregate(self, api: Api, request: Message, fields: Message) -> Message:
        if request["op"] == "gql":
            self.other_shapes.add(shapes.PARSED_GQL)
            fields |= {"gqlQuery": self._write.gql_query(request)}
        else:
            fields |= {"aggregationQuery": self._write.aggregation_query(request)}
        body = self._place(request) | fields
        reply = api.run_aggregation_query(body)
        if request["op"] == "gql" and self.shape == shapes.PARSED_GQL:
            parsed = paging.without_gql(api, body, "aggregationQuery", reply.query)
            reply = api.run_aggregation_query(parsed)
        details = self._read_details(request, [], reply.read_time)
        return {"ok": self._read.properties(reply.results[0])} | details

    def _place(self, request: Message) -> Message:
        """The fields that say where a query runs. By default that is where its ancestor is."""
        query = request.get("query", request)
        place = query.get("ancestor", {}) | query
        return self._write.address(place) | {"partitionId": self._write.partition_id(place)}

    def _read_details(
        self, request: Message, results: list[EntityResult], time: int | None
    ) -> Message:
        if not request.get("details"):
            return {}
        return {"results": [*map(self._read.details, results)]} | time_field("time", time)

    def _confined(self, request: Message) -> Message:
        """A request that the case wrote in v1's own form, kept to the case's namespace."""
        body: Message = self._write.confined(request["body"])
        if "projectId" in body or body.get("databaseId", "(default)") != "(default)":
            raise Refusal("UNIMPLEMENTED", "a v1 step cannot name a project or a database")
        if request["method"] in ("runQuery", "runAggregationQuery"):
            body["partitionId"] = self._write.partition_id({})
        return self._write.address({}) | body


def _identity(key: Message) -> object:
    path = [(part["kind"], part.get("id"), part.get("name")) for part in key["path"]]
    return *(key.get(name) or "" for name in PARTITION), *path


def _asks_for_id(mutation: Message) -> bool:
    path = mutation["key"]["path"]
    return mutation["op"] in ("put", "insert") and bool(path) and path[-1].keys() == {"kind"}
