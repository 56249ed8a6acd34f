"""Implementations with wrong metadata, group versions or samples."""

from .planting import fault
from .querying import answers, asks, dropping, overlooks


def for_kind(kind, change):
    return lambda query: change(query) if query.get("kind") == kind else query


def among_kind(kind, change):
    return lambda query, found: change(found) if query.get("kind") == kind else found


def first_representation(found):
    for entity in found:
        yield entity | {"value": {name: types[:1] for name, types in entity["value"].items()}}


def named_only(found):
    return [entity for entity in found if "name" in entity["key"]["path"][-1]]


asks("kind-range-ignored", for_kind("__kind__", dropping("where")))
asks("kinds-of-default-namespace", for_kind("__kind__", dropping("namespace")))
asks("namespace-range-ignored", for_kind("__namespace__", dropping("where")))
asks("property-ancestor-ignored", for_kind("__property__", dropping("ancestor")))
answers("default-namespace-not-listed", among_kind("__namespace__", named_only))
answers("one-representation-only", among_kind("__property__", first_representation))
overlooks("any-metadata-query-accepted", "metadata.limits")


@fault("query")
def metadata_never_shrinks(target, request):
    query, reply = request["query"], target.right(request)
    if "ok" in reply and query.get("kind", "").startswith("__"):
        known = target.memory[repr(query)]
        known += [entity for entity in reply["ok"]["entities"] if entity not in known]
        reply["ok"]["entities"] = list(known)
    return reply


def group_version_counts(name, counts):
    """Plant an implementation whose group version is the number of some of its mutations."""

    @fault("write", "get", name=name)
    def handle(target, request):
        if request["op"] == "write":
            target.memory["mutations"] += filter(counts, request["mutations"])
        elif any(part["kind"] == "__entity_group__" for part in request["keys"][0]["path"]):
            return {"ok": [{"__version__": {"int": str(1 + len(target.memory["mutations"]))}}]}
        return target.right(request)


group_version_counts("one-version-for-all-groups", lambda mutation: True)
group_version_counts("group-version-ignores-deletes", lambda mutation: mutation["op"] != "delete")


@fault("query")
def scatter_samples_every_kind(target, request):
    query = request["query"]
    if [each["property"] for each in query.get("order", ())] != ["__scatter__"]:
        return target.right(request)
    reply = target.right(request | {"query": {"keys_only": True}})
    reply["ok"]["entities"] = reply["ok"]["entities"][::50][: query.get("limit")]
    return reply
