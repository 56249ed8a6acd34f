"""Leaving a server as it was found."""

import contextlib
import time
from collections import defaultdict

from . import v1
from .api import Call
from .history import History
from .replies import EntityResult
from .requests import address
from .transports.statuses import Refusal

MAX_DELETES = 500
NOTHING_TO_DELETE = ("INVALID_ARGUMENT", "NOT_FOUND", "HTTP 400", "HTTP 404")


def end_transactions(call: Call, history: History) -> None:
    """Roll back whatever is open."""
    while history.open_transactions:
        transaction, where = history.open_transactions.popitem()
        with contextlib.suppress(Refusal):
            call("rollback", where | {"transaction": transaction})


def delete_written(call: Call, history: History, project: str) -> None:
    """Delete the keys that a case tried to write, and no others.

    A refused commit may have been applied in part, so its keys are deleted too, where they can be.
    """
    batches = defaultdict(list)
    for key in list(history.writes):
        writes = history.versions_of(key)
        if writes and key.path and not key.incomplete:
            certain = any(write.result for write in writes)
            batches[key.partition._replace(namespace=""), certain].append(key)
    for unnamed in {write.key for write in history.unnamed}:
        database = unnamed.partition._replace(namespace="")
        batches[database, False] += _siblings(call, unnamed, project)
    for (partition, certain), keys in batches.items():
        where = address(partition, project) | {"mode": "NON_TRANSACTIONAL"}
        for start in range(0, len(keys), MAX_DELETES):
            _delete(call, where, keys[start : start + MAX_DELETES], certain)


def _siblings(call: Call, unnamed: v1.Key, project: str) -> list[v1.Key]:
    """The keys that a write may have been given, when no reply named one.

    Only the IDs come from the server, so the keys stay inside the case's namespace.
    """
    query = {
        "kind": [{"name": unnamed.path[-1][0]}],
        "projection": [{"property": {"name": "__key__"}}],
    }
    request = {"partitionId": v1.write_partition(unnamed.partition), "query": query}
    try:
        reply = call("runQuery", address(unnamed.partition, project) | request)
    except Refusal:
        return []
    results = EntityResult.read_all(reply.get("batch") or {}, "entityResults")
    found = [result.key.path[-1][1] for result in results if result.key and result.key.path]
    return [unnamed.with_identifier(number) for number in found if type(number) is int]


def _delete(
    call: Call, where: dict[str, str], keys: list[v1.Key], certain: bool, retries: int = 5
) -> None:
    try:
        call("commit", where | {"mutations": [{"delete": v1.write_key(key)} for key in keys]})
    except Refusal as refusal:
        if refusal.status == "ABORTED" and retries:
            time.sleep(0.1)
            _delete(call, where, keys, certain, retries - 1)
        elif len(keys) > 1:  # one illegal key spoils its batch
            _delete(call, where, keys[::2], certain, 0)
            _delete(call, where, keys[1::2], certain, 0)
        elif certain and refusal.status not in NOTHING_TO_DELETE:
            raise
