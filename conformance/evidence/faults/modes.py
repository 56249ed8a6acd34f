"""Implementations that claim locks, lag or required indexes, and get them wrong."""

from .planting import CONFLICT, OK, fault, keys_of
from .querying import NO_RESULTS


def lacks(name, feature, edition="datastore"):
    """Plant an implementation that claims a mode and does not switch it on."""

    @fault("reset", name=name, edition=edition)
    def handle(target, request):
        needs = [each for each in request.get("needs", ()) if each != feature]
        return target.right(request | {"needs": needs})


lacks("locks-are-optimistic", "locks", "firestore")
lacks("indexes-never-required", "required-indexes")


@fault("query", edition="firestore")
def queries_take_no_locks(target, request):
    return target.right(request | {"client": ""})


@fault("get", edition="firestore")
def readers_exclude_readers(target, request):
    readers = target.memory[repr(request["keys"])]
    if target.in_transaction(request) and request["client"] not in readers:
        readers.append(request["client"])
    return CONFLICT if request["client"] in readers[1:] else target.right(request)


@fault("rollback", "write", edition="firestore")
def rollback_keeps_locks(target, request):
    locked = target.memory["locked"]
    if request["op"] == "rollback" and "locks" in target.needs:
        locked += [key for sent in target.done(request, "get") for key in sent["keys"]]
    blocked = any(key in locked for key in keys_of(request))
    return CONFLICT if blocked else target.right(request)


@fault("commit", "resume", edition="firestore")
def deadlock_victim_told_it_committed(target, request):
    reply = target.right(request)
    return OK if reply.get("error") == "conflict" else reply


@fault("begin", "write", edition="firestore")
def read_only_transactions_lock(target, request):
    readers = target.memory["readers"]
    if request.get("read_only"):
        readers.append(request["client"])
    locked = [
        key for client in readers for sent, _ in target.log.get(client, ()) for key in keys_of(sent)
    ]
    rival = request["client"] not in readers and any(key in locked for key in keys_of(request))
    return CONFLICT if rival else target.right(request)


@fault("query")
def equalities_need_an_index(target, request):
    if "required-indexes" in target.needs and len(request["query"].get("where", ())) > 1:
        return {"error": "needs-index"}
    return target.right(request)


@fault("query")
def lag_outlasts_a_get(target, request):
    lagging = "lag" in target.needs and "ancestor" not in request["query"]
    return {"ok": dict(NO_RESULTS)} if lagging else target.right(request)


@fault("query")
def lagging_queries_read_open_transactions(target, request):
    reply = target.right(request)
    if "ok" in reply and "lag" in target.needs:
        for client in target.log:
            pending = target.pending({"client": client})
            reply["ok"]["entities"] += [
                {"key": each["key"], "value": each["value"]} for each in pending if "value" in each
            ]
    return reply


@fault("get", "write")
def eventual_get_merges_versions(target, request):
    reply = target.right(request)
    for mutation in request.get("mutations", ()):
        target.memory.setdefault(repr(mutation["key"]), {}).update(mutation.get("value", {}))
    if request.get("consistency") == "eventual":
        return {"ok": [target.memory.get(repr(key)) for key in request["keys"]]}
    return reply
