"""Each row is a document, ``{_id, group, value}``, in a collection sharded by a hash of ``group``.

Rows and groups are written in hexadecimal, since MongoDB sorts binary data by its length first.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from pymongo import DeleteOne, UpdateOne, collection
from pymongo.client_session import ClientSession

from entitygroups.core.store import Writes

Document = dict[str, Any]
Rows = collection.Collection[Document]

BY_ROW = [("_id", 1)]
BY_GROUP = [("group", 1), ("_id", 1)]
FIRST_BATCH, LARGEST_BATCH = 32, 4096
ROWS_PER_GET = 500
MOST_GROUPS_NAMED = 100  # more than this lie on every shard anyway


def within(groups: Collection[bytes] | None) -> Document:
    """The filter that sends a request only to the shards of these groups."""
    if groups is None or len(groups) > MOST_GROUPS_NAMED:
        return {}
    return {"group": {"$in": [group.hex() for group in groups]}}


class Documents:
    """The view that a session has, in a transaction or as a snapshot."""

    def __init__(self, rows: Rows, session: ClientSession) -> None:
        self._rows = rows
        self._session = session

    def get(self, rows: Sequence[bytes], groups: Collection[bytes] | None) -> list[bytes | None]:
        names = [row.hex() for row in rows]
        values: dict[str, bytes] = {}
        for at in range(0, len(names), ROWS_PER_GET):
            wanted = {"_id": {"$in": names[at : at + ROWS_PER_GET]}}
            found = self._find(wanted, groups, hint=BY_ROW, batch_size=ROWS_PER_GET + 1)
            values.update((document["_id"], document["value"]) for document in found)
        return [*map(values.get, names)]

    def scan(self, low: bytes, high: bytes, reverse: bool, group: bytes | None) -> Iterator[bytes]:
        """Each batch is a request of its own, so an unfinished scan leaves no cursor behind."""
        size = FIRST_BATCH
        while low < high:
            found = self._find(
                {"_id": {"$gte": low.hex(), "$lt": high.hex()}},
                None if group is None else [group],
                projection=["_id"],
                sort=[("_id", -1 if reverse else 1)],
                hint=BY_ROW if group is None else BY_GROUP,
                limit=size,
                batch_size=size + 1,
            )
            batch = [bytes.fromhex(document["_id"]) for document in found]
            yield from batch
            if len(batch) < size:
                return
            low, high = (low, batch[-1]) if reverse else (batch[-1] + b"\x00", high)
            size = min(4 * size, LARGEST_BATCH)

    def write(self, writes: Writes) -> None:
        """Transactions conflict only if they write the same document, so each group has a lock."""
        requests: list[UpdateOne | DeleteOne] = [
            UpdateOne({"_id": f"lock {name}", "group": name}, {"$inc": {"turn": 1}}, upsert=True)
            for name in sorted(group.hex() for group in writes)
        ]
        for group, rows in writes.items():
            for row, value in rows.items():
                place = {"_id": row.hex(), "group": group.hex()}
                requests.append(
                    DeleteOne(place, hint=BY_ROW)
                    if value is None
                    else UpdateOne(place, {"$set": {"value": value}}, upsert=True, hint=BY_ROW)
                )
        if requests:
            self._rows.bulk_write(requests, ordered=False, session=self._session)

    def _find(
        self, wanted: Document, groups: Collection[bytes] | None, **options: Any
    ) -> list[Document]:
        return list(self._rows.find(wanted | within(groups), session=self._session, **options))


class Moment(Documents):
    """A snapshot, which MongoDB takes at the latest time that the router has heard of.

    A commit made through another router may be later. So before the first read, the shards that it
    concerns are asked for nothing, and their answers tell the router the time.
    """

    _begun = False

    def _find(
        self, wanted: Document, groups: Collection[bytes] | None, **options: Any
    ) -> list[Document]:
        if not self._begun:
            self._rows.find_one({"_id": "nothing"} | within(groups), hint=BY_ROW)
            self._begun = True
        return super()._find(wanted, groups, **options)
