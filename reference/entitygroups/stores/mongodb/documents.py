"""Each row is a document, ``{_id, group, value}``, in a collection sharded by a hash of ``group``.

Rows and groups are written in hexadecimal, since MongoDB sorts binary data by its length first.
"""

import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import pymongo
from pymongo import DeleteMany, InsertOne, UpdateOne, collection
from pymongo.client_session import ClientSession
from pymongo.errors import PyMongoError

from entitygroups.stores.rows.layout import NO_GROUP, STATE, Changes
from entitygroups.stores.search.snapshots import Span

Document = dict[str, Any]
Documents = collection.Collection[Document]
Request = InsertOne[Document] | UpdateOne | DeleteMany

BY_ROW = [("_id", 1)]
BY_GROUP = [("group", 1), ("_id", 1)]
ROWS_PER_REQUEST = 500
MOST_GROUPS_NAMED = 100  # more than this lie on every shard anyway
SHARED_SECONDS = 1.0
BRIEF_SECONDS = 2  # the wait for an answer that one can do without
OUTAGE_SECONDS = 30
MOST_SHARED = 1000


def within(groups: Collection[bytes] | None) -> Document:
    """The filter that sends a request only to the shards of these groups."""
    if groups is None or len(groups) > MOST_GROUPS_NAMED:
        return {}
    return {"group": {"$in": [group.hex() for group in groups]}}


def between(span: Span) -> Document:
    return {"$gte": span.low.hex(), "$lt": span.high.hex()}


class SharedRows:
    """Recent copies of the rows of no group, so that a commit seldom asks a shard for them."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._copies: dict[bytes, tuple[float, bytes | None]] = {}
        self._outage_end = 0.0

    def get(self, row: bytes, fresh: bool) -> bytes | None:
        """While their shard is down, commits to other shards go on with older copies."""
        expiry, value = self._copies.get(row, (0, None))
        if fresh:
            return self._read(row)
        if time.monotonic() < max(expiry, self._outage_end):
            return value
        try:
            with pymongo.timeout(BRIEF_SECONDS):
                return self._read(row)
        except PyMongoError:
            self._outage_end = time.monotonic() + OUTAGE_SECONDS
            return value

    def _read(self, row: bytes) -> bytes | None:
        expiry = time.monotonic() + SHARED_SECONDS
        found = self._documents.find_one({"_id": row.hex(), "group": NO_GROUP.hex()})
        value: bytes | None = found["value"] if found else None
        if len(self._copies) >= MOST_SHARED:
            self._copies = {STATE: self._copies.get(STATE, (0, None))}
        self._copies[row] = expiry, value
        return value


class SessionRows:
    """The rows as a session sees them, in a transaction or as a snapshot."""

    def __init__(self, documents: Documents, shared: SharedRows, session: ClientSession) -> None:
        self._documents, self._shared, self._session = documents, shared, session

    def get(self, rows: Sequence[bytes], groups: Iterable[bytes] | None) -> list[bytes | None]:
        groups = None if groups is None else set(groups)
        names = [row.hex() for row in rows]
        values: dict[str, bytes] = {}
        for at in range(0, len(names), ROWS_PER_REQUEST):
            wanted = {"_id": {"$in": names[at : at + ROWS_PER_REQUEST]}}
            found = self._find(wanted, groups, hint=BY_ROW, batch_size=ROWS_PER_REQUEST + 1)
            values.update((document["_id"], document["value"]) for document in found)
        return [*map(values.get, names)]

    def shared(self, row: bytes, fresh: bool = False) -> bytes | None:
        return self._shared.get(row, fresh)

    def scan(self, span: Span, count: int) -> list[bytes]:
        found = self._find(
            {"_id": between(span)},
            None if span.group is None else [span.group],
            projection=["_id"],
            sort=[("_id", -1 if span.reverse else 1)],
            hint=BY_ROW if span.group is None else BY_GROUP,
            limit=count,
            batch_size=count + 1,
        )
        return [bytes.fromhex(document["_id"]) for document in found]

    def write(self, changes: Changes) -> None:
        """An entity may have thousands of index rows, which go in bulk and not one by one."""
        requests: list[Request] = []
        entries = [(group, row, b"") for group, rows in changes.entries.items() for row in rows]
        for group, row, value in changes.added + entries:
            requests.append(InsertOne({"_id": row.hex(), "group": group.hex(), "value": value}))
        for group, row, value in changes.stored:
            place = {"_id": row.hex(), "group": group.hex()}
            requests.append(UpdateOne(place, {"$set": {"value": value}}, upsert=True, hint=BY_ROW))
        for group, rows in changes.removed.items():
            for at in range(0, len(rows), ROWS_PER_REQUEST):
                names = [row.hex() for row in rows[at : at + ROWS_PER_REQUEST]]
                wanted = {"_id": {"$in": names}, "group": group.hex()}
                requests.append(DeleteMany(wanted, hint=BY_ROW))
        self._send(requests)

    def _send(self, requests: Sequence[Request]) -> None:
        if requests:
            self._documents.bulk_write(requests, ordered=False, session=self._session)

    def _find(
        self, wanted: Document, groups: Collection[bytes] | None, **options: Any
    ) -> list[Document]:
        return list(self._documents.find(wanted | within(groups), session=self._session, **options))


class SnapshotRows(SessionRows):
    """MongoDB takes a snapshot at the latest time that the router has heard of.

    A commit made through another router may be later. So before the first read, the shards that it
    concerns are asked for nothing, and their answers tell the router the time.
    """

    _begun = False

    def _find(
        self, wanted: Document, groups: Collection[bytes] | None, **options: Any
    ) -> list[Document]:
        if not self._begun:
            self._documents.find_one({"_id": "nothing"} | within(groups), hint=BY_ROW)
            self._begun = True
        return super()._find(wanted, groups, **options)
