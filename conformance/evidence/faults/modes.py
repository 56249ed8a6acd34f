"""Implementations that claim locks, lag or required indexes, and get them wrong."""

from .planting import CONFLICT, OK, fault, keys_of
from .querying import NO_RESULTS


def lacks(name, feature, edition="datastore"):
    """Plant an implementation that claims a mode and does not switch it on."""

    @fault("reset", name=name, edition=edition)
    def handle(store, request):
        needs = [each for each in request.get("needs", ()) if each != feature]
        return store.right(request | {"needs": needs})


lacks("locks-are-optimistic", "locks", "firestore")
lacks("indexes-never-required", "required-indexes")


@fault("query", edition="firestore")
def queries_take_no_locks(store, request):
    return store.right(request | {"client": ""})


@fault("get", edition="firestore")
def readers_exclude_readers(store, request):
    readers = store.memory[repr(request["keys"])]
    if store.in_transaction(request) and request["client"] not in readers:
        readers.append(request["client"])
    return CONFLICT if request["client"] in readers[1:] else store.right(request)


@fault("rollback", "write", edition="firestore")
def rollback_keeps_locks(store, request):
    locked = store.memory["locked"]
    if request["op"] == "rollback" and "locks" in store.needs:
        locked += [key for sent in store.done(request, "get") for key in sent["keys"]]
    blocked = any(key in locked for key in keys_of(request))
    return CONFLICT if blocked else store.right(request)


@fault("commit", "resume", edition="firestore")
def deadlock_victim_told_it_committed(store, request):
    reply = store.right(request)
    return OK if reply.get("error") == "conflict" else reply


@fault("begin", "write", edition="firestore")
def read_only_transactions_lock(store, request):
    readers = store.memory["readers"]
    if request.get("read_only"):
        readers.append(request["client"])
    locked = [
        key for client in readers for sent, _ in store.log.get(client, ()) for key in keys_of(sent)
    ]
    rival = request["client"] not in readers and any(key in locked for key in keys_of(request))
    return CONFLICT if rival else store.right(request)


@fault("query")
def equalities_need_an_index(store, request):
    if "required-indexes" in store.needs and len(request["query"].get("where", ())) > 1:
        return {"error": "needs-index"}
    return store.right(request)


@fault("query")
def lag_outlasts_a_get(store, request):
    lagging = "lag" in store.needs and "ancestor" not in request["query"]
    return {"ok": dict(NO_RESULTS)} if lagging else store.right(request)


@fault("query")
def lagging_queries_read_open_transactions(store, request):
    reply = store.right(request)
    if "ok" in reply and "lag" in store.needs:
        for client in store.log:
            pending = store.pending({"client": client})
            reply["ok"]["entities"] += [
                {"key": each["key"], "value": each["value"]} for each in pending if "value" in each
            ]
    return reply


@fault("get", "write")
def eventual_get_merges_versions(store, request):
    reply = store.right(request)
    for mutation in request.get("mutations", ()):
        store.memory.setdefault(repr(mutation["key"]), {}).update(mutation.get("value", {}))
    if request.get("consistency") == "eventual":
        return {"ok": [store.memory.get(repr(key)) for key in request["keys"]]}
    return reply
