"""Before any case: can the suite keep away from the data that a server already holds?

These calls judge nothing, so they read no more of a reply than they need.
"""

import contextlib
import secrets
from typing import Any

from ...cases.query import Query
from ...cases.values import decode_key
from ..options import Options
from ..protocol import Message
from . import v1
from .api import Call
from .history import History
from .partitions import Partitions
from .requests import RequestWriter
from .transports.statuses import Refusal


def keeps_namespaces_apart(
    call: Call, options: Options, home: RequestWriter, history: History
) -> bool:
    """Write under a random key, and look for it from another namespace and from the default one.

    The caller deletes what `history` then holds.
    """
    kind = f"Probe{secrets.token_hex(8)}"
    key = {"path": [{"kind": kind, "name": "probe"}]}
    mutations = [home.mutation({"op": "put", "key": key})]
    request = home.address({}) | {"mode": "NON_TRANSACTIONAL", "mutations": mutations}
    try:
        with history.sending(mutations, options.project):
            reply = call("commit", request)
    except Refusal as refusal:
        if refusal.status in ("INVALID_ARGUMENT", "UNIMPLEMENTED"):
            return False
        raise
    v1.items(reply, "mutationResults")  # raises for something that is not Datastore at all
    _get(home, call, key)  # brings a lagging index up to date
    for real_default in (False, True):
        elsewhere = RequestWriter(Partitions(options, real_default))
        if _get(elsewhere, call, key) or _run(elsewhere, call, Query(kind)):
            return False
        if _run(elsewhere, call, Query(kind, ancestor=decode_key(key))):
            return False
    return True


def default_namespace_is_empty(call: Call, options: Options) -> bool:
    """Whether a query finds nobody's entity there."""
    results = _run(RequestWriter(Partitions(options, real_default=True)), call, Query(limit=100))
    return all(v1.read_key(result["entity"]["key"]).generated for result in results)


def read_elsewhere(call: Call, options: Options) -> None:
    """Make a call that no lock can hold up."""
    _get(RequestWriter(Partitions(options)), call, {"path": [{"kind": "Probe", "name": "probe"}]})


def _get(write: RequestWriter, call: Call, key: Message) -> Any:
    with contextlib.suppress(Refusal):
        return call("lookup", write.address({}) | {"keys": [write.key(key)]}).get("found")


def _run(write: RequestWriter, call: Call, query: Query) -> Any:
    with contextlib.suppress(Refusal):  # a query that is refused shows nobody's data
        request = {"partitionId": write.partition_id({}), "query": write.query(query)}
        reply = call("runQuery", write.address({}) | request)
        return v1.items(reply.get("batch") or {}, "entityResults")
    return ()
