"""Before any case: can the suite keep away from the data that a server already holds?"""

import contextlib
import secrets
from typing import Any

from ...errors import SuiteError
from ...i18n import _
from ..protocol import Message
from .messages import Partition
from .session import Call, Session
from .transport import Refusal


def fresh_namespace() -> str:
    """A name that no other run or application uses."""
    return f"conformance-{secrets.token_hex(8)}"


def keeps_namespaces_apart(session: Session, call: Call) -> bool:
    """Write under a random key, and look for it from another namespace and from the default one.

    The session must be a fresh one, which the caller tidies up.
    """
    kind = f"Probe{secrets.token_hex(8)}"
    key = {"path": [{"kind": kind, "name": "probe"}]}
    try:
        session.answer(
            {"op": "write", "client": "", "mutations": [{"op": "put", "key": key}]}, call
        )
    except Refusal as refusal:
        if refusal.status in ("INVALID_ARGUMENT", "UNIMPLEMENTED"):
            return False
        raise
    _get(session.partition, call, key)  # brings a lagging index up to date
    for home in (fresh_namespace(), ""):
        elsewhere = Partition(session.partition.project, home)
        if _get(elsewhere, call, key) or _run(elsewhere, call, {"kind": kind}):
            return False
        if _run(elsewhere, call, {"kind": kind, "ancestor": key}):
            return False
    return True


def require_empty(project: str, call: Call) -> None:
    """Refuse to share the default namespace with any entity that a query can find."""
    for result in _run(Partition(project, ""), call, {"limit": 100}):
        if not result["entity"]["key"]["path"][-1]["kind"].startswith("__"):
            raise SuiteError(_("--disposable needs an empty server, and this one holds entities"))


def _get(partition: Partition, call: Call, key: Message) -> Any:
    with contextlib.suppress(Refusal):
        return call("lookup", {"keys": [partition.key(key)]}).get("found")


def _run(partition: Partition, call: Call, query: Message) -> Any:
    with contextlib.suppress(Refusal):  # a query that is refused shows nobody's data
        request = {"partitionId": partition.partition_id(""), "query": partition.query(query)}
        return call("runQuery", request).get("batch", {}).get("entityResults", ())
    return ()
