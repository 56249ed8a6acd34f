"""Implementations with wrong versions or times, or that ignore a condition on them."""

from .planting import fault, rewrite, without

READS = ("get", "query", "aggregate")


def ignores(name, field, *ops, edition="firestore"):
    """Plant one that overlooks a field anywhere in these requests."""

    @fault(*ops, name=name, edition=edition)
    def handle(target, request):
        return target.right(rewrite(request, lambda node: without(node, field)))


def reports(name, change, *ops):
    """Plant one that alters each of the results in its replies to these requests."""

    @fault(*ops, name=name, edition="firestore")
    def handle(target, request):
        reply = target.right(request)
        if "results" in reply:
            reply["results"] = [change(result) for result in reply["results"]]
        return reply


def copied(source, target):
    return lambda result: result | ({target: result[source]} if source in result else {})


ignores("base-version-is-ignored", "base_version", "write", edition="datastore")
ignores("conflict-never-fails", "on_conflict", "write")
ignores("base-time-is-ignored", "base_time", "write")
for op in (*READS, "gql", "begin"):
    ignores(f"{op}-ignores-read-time", "read_time", op)
reports("version-is-always-one", lambda r: r | {"version": "1"}, "write", "commit", *READS)
reports("queries-give-no-version", lambda result: without(result, "version"), "query")
reports("conflict-is-not-marked", lambda result: result | {"conflicted": False}, "write")
reports("creation-time-follows-changes", copied("updated", "created"), "write", *READS)
reports("get-gives-creation-as-update-time", copied("created", "updated"), "get")


@fault("write")
def every_put_is_a_change(target, request):
    for each in request["mutations"] if not target.in_transaction(request) else ():
        if each.keys() == {"op", "key", "value"} and target.get(each["key"]) == each["value"]:
            target.write(each | {"op": "put", "value": {"between": True}})
    return target.right(request)


@fault("write")
def delete_ignores_base_version(target, request):
    def edit(node):
        return without(node, "base_version") if node.get("op") == "delete" else node

    return target.right(rewrite(request, edit))


@fault("write", edition="firestore")
def conflict_always_fails(target, request):
    def edit(node):
        return node | {"on_conflict": "fail"} if "base_version" in node else node

    return target.right(rewrite(request, edit))


@fault(*READS, edition="firestore")
def read_time_is_the_start_of_the_case(target, request):
    reply = target.right(request)
    return reply | {"time": "2009-08-01T00:00:00Z"} if "time" in reply else reply


@fault("commit", edition="firestore")
def commit_gives_no_time(target, request):
    return without(target.right(request), "time")


@fault(*READS, edition="firestore")
def read_time_is_cut_to_seconds(target, request):
    if "read_time" in request:
        request = request | {"read_time": request["read_time"][:19] + "Z"}
    return target.right(request)
