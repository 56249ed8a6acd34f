"""Implementations whose transactions are not atomic, not isolated, or too quick to fail."""

from .planting import (
    CONFLICT,
    DATA_OPS,
    INVALID,
    OK,
    accepted,
    fault,
    keys_of,
    refused_under,
    root,
    wrong_rules,
)

wrong_rules("two-groups-allowed", "gae-2009", max_groups=2)
wrong_rules("one-group-only", "datastore", max_groups=1)
wrong_rules("group-limit-still-5", "datastore", max_groups=5)
wrong_rules("group-limit-24", "datastore", max_groups=24)
wrong_rules("group-limit-26", "datastore", max_groups=26)
wrong_rules("group-limit-kept", "firestore", max_groups=25)
wrong_rules("conflicts-by-entity", "datastore", conflicts_by_group=False)
wrong_rules("conflicts-by-group", "firestore", conflicts_by_group=True)
wrong_rules("queries-in-transactions", "gae-2008", ancestor_queries_in_transactions=True)
wrong_rules("no-queries-in-transactions", "datastore", ancestor_queries_in_transactions=False)
wrong_rules("global-queries-in-transactions", "datastore", global_queries_in_transactions=True)
wrong_rules("ancestor-still-required", "firestore", global_queries_in_transactions=False)


def outside(request):
    return request | {"client": ""}


def apply(target, mutations):
    for mutation in mutations:
        target.write(mutation)


def commits_anyway(name, when, edition="datastore"):
    """Plant an implementation that overlooks some conflicts."""

    @fault("commit", name=name, edition=edition)
    def handle(target, request):
        reply = target.right(request)
        if reply.get("error") != "conflict" or not when(target, request):
            return reply
        apply(target, target.pending(request))
        return OK


def still_reads_the_same(target, request, matters=lambda sent: True):
    log = target.log[request["client"]]
    reads = [(sent, ok) for sent, ok in log if sent["op"] in ("get", "query") and matters(sent)]
    return all(target.right(outside(sent)).get("ok") == ok for sent, ok in reads)


def written_keys_unchanged(target, request):
    written = [mutation["key"] for mutation in target.pending(request)]
    return still_reads_the_same(target, request, lambda r: any(k in written for k in keys_of(r)))


def written_groups_unchanged(target, request):
    groups = [root(mutation["key"]) for mutation in target.pending(request)]
    read = [sent for op in ("get", "query") for sent in target.done(request, op)]
    inside = [sent for sent in read if any(root(key) in groups for key in keys_of(sent))]
    return len(inside) < len(read) and still_reads_the_same(target, request, inside.__contains__)


def found_entities_unchanged(target, request):
    found = [sent for sent, ok in target.log[request["client"]] if ok != [None]]
    return still_reads_the_same(target, request, found.__contains__)


def writes_only(op):
    return lambda target, request: {mutation["op"] for mutation in target.pending(request)} == {op}


def queried_a_namespace(target, request):
    return any("namespace" in sent["query"] for sent in target.done(request, "query"))


commits_anyway("inserts-never-conflict", writes_only("insert"))
commits_anyway("updates-never-conflict", writes_only("update"))
commits_anyway("queries-in-namespaces-unchecked", queried_a_namespace)
commits_anyway("last-commit-wins", lambda target, request: True)
commits_anyway("write-skew", written_keys_unchanged, "firestore")
commits_anyway("read-only-groups-unchecked", written_groups_unchanged)
commits_anyway("absent-reads-unchecked", found_entities_unchanged, "firestore")
commits_anyway("phantoms", lambda target, request: not target.done(request, "get"), "firestore")


@fault("commit")
def failed_commit_keeps_first_write(target, request):
    reply = target.right(request)
    if reply.get("error") in ("conflict", "exists", "missing"):
        apply(target, target.pending(request)[:1])
    return reply


@fault("rollback")
def rollback_commits(target, request):
    target.right(request | {"op": "commit"})
    return OK


@fault("rollback")
def rollback_keeps_deletes(target, request):
    apply(target, [mutation for mutation in target.pending(request) if mutation["op"] == "delete"])
    return target.right(request)


@fault("commit")
def commit_applies_one_group(target, request):
    mutations = target.pending(request)
    first = [m for m in mutations if root(m["key"]) == root(mutations[0]["key"])]
    if len(first) == len(mutations):
        return target.right(request)
    apply(target, first)
    return target.right(request | {"op": "rollback"})


def overlay(target, request, clients):
    reply = target.right(request)
    mutations = [mutation for client in clients for mutation in target.pending({"client": client})]
    for place, key in enumerate(request["keys"] if "ok" in reply else ()):
        for mutation in mutations:
            if mutation["key"] == key:
                reply["ok"][place] = mutation.get("value")
    return reply


@fault("get")
def reads_own_writes(target, request):
    return overlay(target, request, [request["client"]])


@fault("get")
def dirty_reads(target, request):
    active = [client for client, tx in target.reference.transactions.items() if tx.active]
    return overlay(target, request, [client for client in active if client != request["client"]])


def reads_latest(target, request):
    reply = target.right(request)
    return target.right(outside(request)) if "ok" in reply else reply


fault("get", name="gets-skip-the-snapshot")(reads_latest)
fault("query", name="queries-skip-the-snapshot")(reads_latest)


@fault("get")
def snapshot_for_each_group(target, request):
    earlier = [root(key) for sent in target.done(request, "get") for key in sent["keys"]]
    known = all(root(key) in earlier for key in request["keys"])
    return target.right(request) if known else reads_latest(target, request)


@fault("write")
def first_write_wins(target, request):
    written = [mutation["key"] for mutation in target.pending(request)]
    again = written and all(key in written for key in keys_of(request))
    return accepted(request) if again else target.right(request)


@fault("write")
def any_sequence_of_writes(target, request):
    reply = target.right(request)
    impossible = refused_under(reply, "write.sequence", "write.insert", "write.update")
    return accepted(request) if impossible and reply["error"] == "invalid" else reply


@fault("get", "commit")
def transactions_never_end(target, request):
    reply = target.right(request)
    if not refused_under(reply, "tx.finished"):
        return reply
    apply(target, target.pending(request))
    return target.right(outside(request)) if request["op"] == "get" else OK


@fault("begin")
def read_only_ignored(target, request):
    return target.right(request | {"read_only": False})


@fault("get", edition="gae-2009")
def reads_count_no_group(target, request):
    reply = target.right(request)
    return target.right(outside(request)) if refused_under(reply, "tx.one-group") else reply


@fault("write", edition="gae-2009")
def group_is_the_parent(target, request):
    keys = keys_of(request) + [mutation["key"] for mutation in target.pending(request)]
    parents = {repr(key["path"][:-1] or key["path"]) for key in keys}
    return INVALID if target.in_transaction(request) and len(parents) > 1 else target.right(request)


def conflicts_when(name, clash):
    """Plant one that fails a commit for something that another client did meanwhile."""

    @fault(*DATA_OPS, "begin", "commit", name=name)
    def handle(target, request):
        history, client = target.memory["requests"], request["client"]
        history.append(request)
        if request["op"] != "commit":
            return target.right(request)
        began = max(n for n, r in enumerate(history) if (r["op"], r["client"]) == ("begin", client))
        own = [sent for sent in history[began:] if sent["client"] == client]
        others = [sent for sent in history[began:] if sent["client"] != client]
        if not any(clash(target, mine, theirs) for mine in own for theirs in others):
            return target.right(request)
        target.right(request | {"op": "rollback"})
        return CONFLICT


def share(part):
    return lambda one, other: any(part(a) == part(b) for a in keys_of(one) for b in keys_of(other))


same_group = share(root)
same_root_kind = share(lambda key: key["path"][0]["kind"])
conflicts_when("one-lock-for-all", lambda _, a, b: a["op"] == b["op"] == "write")
conflicts_when(
    "conflicts-by-kind", lambda _, a, b: a["op"] == b["op"] == "write" and same_root_kind(a, b)
)
conflicts_when(
    "reads-conflict", lambda _, a, b: (a["op"], b["op"]) == ("write", "get") and same_group(a, b)
)
conflicts_when(
    "readers-fail",
    lambda target, a, b: b["op"] == "write" and not target.in_transaction(b) and same_group(a, b),
)


@fault("commit")
def conflict_reported_as_exists(target, request):
    reply = target.right(request)
    return {"error": "exists"} if reply.get("error") == "conflict" else reply
