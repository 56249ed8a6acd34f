"""Implementations that go wrong where disjunctions, cursors and projections meet other options."""

from .planting import fault, rewrite, without
from .querying import answers, asks, overlooks


def drops(name, field, beside, edition="datastore"):
    """Plant an implementation that forgets one option of a query when it has another."""
    asks(name, lambda query: without(query, field) if beside in query else query, edition)


drops("end-cursor-ignored-with-limit", "end", beside="limit")
drops("limit-ignored-with-end-cursor", "limit", beside="end")
drops("offset-ignored-with-end-cursor", "offset", beside="end")
drops("offset-ignored-when-distinct", "offset", beside="distinct_on")
drops("offset-ignored-when-keys-only", "offset", beside="keys_only")
drops("ancestor-ignored-in-projection", "ancestor", beside="project")
drops("namespace-ignored-after-cursor", "namespace", beside="start")
drops("namespace-ignored-in-projection", "namespace", beside="project")
drops("ancestor-ignored-in-namespace", "ancestor", beside="namespace")
drops("end-cursor-ignored-with-filter", "end", beside="where")
drops("end-cursor-ignored-when-keys-only", "end", beside="keys_only")


def drops_beside_in(name, field):
    """Plant an implementation that forgets one option of a query that has an IN."""

    def change(query):
        has_in = any(each.get("op") == "in" for each in query.get("where", ()))
        return without(query, field) if has_in else query

    asks(name, change, "firestore")


drops_beside_in("in-ignores-the-ancestor", "ancestor")
drops_beside_in("in-ignores-the-end-cursor", "end")
drops_beside_in("in-ignores-the-namespace", "namespace")


def first_values(operator, count):
    def cut(node):
        many = node.get("op") == operator and isinstance(node["value"], list)
        return node | {"value": node["value"][:count]} if many else node

    return lambda query: rewrite(query, cut)


def first_branches(node):
    return {"or": node["or"][:10]} if "or" in node else node


def first_distinct_property(query):
    return query | {"distinct_on": query["distinct_on"][:1]} if "distinct_on" in query else query


asks("in-takes-ten-values", first_values("in", 10), "firestore")
asks("not-in-takes-five-values", first_values("not-in", 5), "firestore")
asks("or-takes-ten-branches", lambda query: rewrite(query, first_branches), "firestore")
asks("distinct-on-first-property", first_distinct_property)
asks("distinct-needs-projection", lambda q: q if "project" in q else without(q, "distinct_on"))
overlooks("any-disjunction-accepted", "query.disjunction-limits", "firestore")
overlooks("any-projection-accepted", "query.projection-limits")
overlooks("distinct-in-any-order", "query.distinct")


def negation_without_nulls(query, found):
    names = [each["property"] for each in query.get("where", ()) if each.get("op") == "!="]
    return [each for each in found if all(each["value"].get(n, 0) is not None for n in names)]


def one_result_for_each_entity(query, found):
    return {repr(entity["key"]): entity for entity in found}.values()


answers("not-equal-drops-nulls", negation_without_nulls, "firestore")
answers("projected-list-gives-one-result", one_result_for_each_entity)


@fault("query")
def projected_timestamps_stay(target, request):
    reply = target.right(request)
    for entity in reply.get("ok", {}).get("entities", ()):
        stored = target.get(entity["key"]) or {}
        for name in request["query"].get("project", ()):
            if isinstance(stored.get(name), dict) and "time" in stored[name]:
                entity["value"][name] = stored[name]
    return reply


@fault("query")
def bad_cursor_starts_again(target, request):
    reply = target.right(request)
    if reply.get("error") == "invalid":
        return target.right(request | {"query": without(request["query"], "start", "end")})
    return reply


@fault("query")
def reversed_cursor_skips_a_result(target, request):
    query, orders = request["query"], target.memory.setdefault("orders", {})
    if orders.get(query.get("start"), query.get("order")) != query.get("order"):
        request = request | {"query": query | {"offset": query.get("offset", 0) + 1}}
    reply = target.right(request)
    if "ok" in reply:
        orders[reply["ok"]["cursor"]] = query.get("order")
    return reply


@fault("query")
def results_share_the_last_cursor(target, request):
    reply = target.right(request)
    for result in reply.get("results", ()):
        result["cursor"] = reply["ok"]["cursor"]
    return reply


@fault("query")
def skipped_is_the_offset(target, request):
    reply = target.right(request)
    if "skipped" in reply.get("ok", ()):
        reply["ok"]["skipped"] = request["query"].get("offset", 0)
    return reply


def reads_latest(name, when, edition="datastore"):
    """Plant an implementation that runs some reads of a transaction outside it."""

    @fault("query", "gql", name=name, edition=edition)
    def handle(target, request):
        return target.right(request | {"client": ""} if when(request.get("query", {})) else request)


reads_latest("projections-leave-the-transaction", lambda query: "project" in query)
reads_latest("keys-only-leaves-the-transaction", lambda query: "keys_only" in query)
reads_latest("later-pages-leave-the-transaction", lambda query: "start" in query)
reads_latest("in-leaves-the-transaction", lambda query: "'in'" in repr(query), "firestore")
reads_latest("gql-leaves-the-transaction", lambda query: not query)
