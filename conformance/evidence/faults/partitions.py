"""Implementations that mix up projects, databases or the default namespace."""

from .planting import DATA_OPS, fault, keys_of, rewrite, without
from .versions import ignores


def shares(name, field, edition):
    """Plant one whose partitions share their entities, although a write echoes its keys."""

    @fault("get", "write", name=name, edition=edition)
    def handle(target, request):
        reply = target.right(rewrite(request, lambda node: without(node, field)))
        if request["op"] == "write" and "ok" in reply:
            pairs = zip(keys_of(request), reply["ok"], strict=True)
            reply["ok"] = [asked | {"path": given["path"]} for asked, given in pairs]
        return reply


shares("projects-share-entities", "project_id", "datastore")
shares("databases-share-entities", "database_id", "firestore")
ignores("query-ignores-the-project", "project_id", "query", edition="datastore")
ignores("query-ignores-the-database", "database_id", "query")
ignores("aggregation-ignores-the-database", "database_id", "aggregate")
ignores("allocation-forgets-the-database", "database_id", "allocate")


@fault("reset", *DATA_OPS)
def default_namespace_is_a_wildcard(target, request):
    reply = target.right(request)
    if request["op"] == "reset":
        target.is_default = "default-namespace" in request.get("needs", ())
    elif request["op"] == "query" and target.is_default and "ok" in reply:
        if "namespace" in request["query"]:
            return reply
        reply["ok"]["entities"] += target.entities(**request["query"], namespace="blue")
    return reply
