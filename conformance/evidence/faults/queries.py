"""Implementations that filter, sort or page wrongly."""

from .planting import fault, refused_under, rewrite, without, wrong_rules
from .querying import answers, asks, dropping, overlooks

wrong_rules("key-filters-too-early", "gae-2008", key_queries=True)
wrong_rules("no-key-filters", "gae-2009", key_queries=False)
wrong_rules("kindless-too-early", "gae-2008", kindless_queries=True)
wrong_rules("no-kindless-queries", "gae-2009", kindless_queries=False)
wrong_rules("two-inequalities-served", "datastore", many_inequalities=True)
wrong_rules("two-inequalities-refused", "firestore", many_inequalities=False)


def operator(old, new):
    return lambda query: rewrite(query, lambda f: f | {"op": new} if f.get("op") == old else f)


def first_only(field):
    return lambda query: query | ({field: query[field][:1]} if field in query else {})


def first_choice(node):
    choices = node.get("op") == "in" and isinstance(node["value"], list)
    return node | {"value": node["value"][:1]} if choices else node


def ties_follow_sort(query):
    order = query.get("order")
    if not order or any(each["property"] == "__key__" for each in order):
        return query
    return query | {"order": [*order, order[-1] | {"property": "__key__"}]}


def last_sort_of_each_property(query):
    last = {each["property"]: each for each in query.get("order", ())}
    return query | {"order": list(last.values())} if last else query


asks("ties-follow-the-sort", ties_follow_sort)
asks("repeated-sort-last-wins", last_sort_of_each_property)
asks("greater-includes-equal", operator(">", ">="))
asks("at-most-excludes-equal", operator("<=", "<"))
asks("not-equal-means-greater", operator("!=", ">"), "firestore")
asks("in-takes-first-value", lambda query: rewrite(query, first_choice), "firestore")
asks("second-filter-ignored", first_only("where"))
asks("second-sort-ignored", first_only("order"))
asks("limit-zero-means-all", lambda query: query if query.get("limit") else without(query, "limit"))
asks("offset-ignored-after-cursor", lambda q: without(q, "offset") if "start" in q else q)
asks(
    "limit-counts-the-offset",
    lambda q: q | {"limit": max(q["limit"] - q.get("offset", 0), 0)} if "limit" in q else q,
)
asks("hidden-limit-of-100", lambda query: {"limit": 100} | query)
asks("end-cursor-ignored", dropping("end"))
asks("distinct-ignored", dropping("distinct_on"))
asks("projection-ignored", dropping("project", "distinct_on"))
asks("queries-ignore-namespace", lambda q: q if "ancestor" in q else without(q, "namespace"))
asks("keys-only-ignores-filters", lambda q: without(q, "where") if q.get("keys_only") else q)


def keeps(name, test):
    answers(name, lambda query, found: [entity for entity in found if test(query, entity)])


def depth_below(query, entity):
    return len(entity["key"]["path"]) - len(query["ancestor"]["path"]) if "ancestor" in query else 1


def sorted_values(query, entity):
    return [entity["value"].get(order["property"], 0) for order in query.get("order", ())]


keeps("ancestor-left-out", lambda query, entity: depth_below(query, entity) > 0)
keeps("children-only", lambda query, entity: depth_below(query, entity) < 2)
keeps("kind-finds-roots-only", lambda q, entity: "ancestor" in q or not entity["key"]["path"][1:])
keeps("nulls-not-sorted", lambda query, entity: None not in sorted_values(query, entity))


def sorts(name, rank, on_key=True):
    """Plant one that has another order for keys, or for the values of one property."""

    def resort(query, found):
        [order, *more] = query.get("order") or [None]
        if not order or more or (order["property"] == "__key__") != on_key:
            return found
        pick = (lambda e: e["key"]["path"]) if on_key else lambda e: e["value"][order["property"]]
        try:
            return sorted(found, key=lambda e: rank(pick(e)), reverse=order["descending"])
        except (TypeError, KeyError, AttributeError):
            return found

    answers(name, resort)


def elements(number, text, ids_first=True):
    return lambda path: [
        (e["kind"], ("id" in e) != ids_first, number(e["id"]) if "id" in e else text(e["name"]))
        for e in path
    ]


def utf16(text):
    return text.encode("utf-16-be")


sorts("ids-sort-as-text", elements(str, str))
sorts("names-sort-before-ids", elements(int, str, ids_first=False))
sorts("names-sort-in-utf-16", elements(int, utf16))
sorts("keys-sort-by-depth", lambda path: (len(path), elements(int, str)(path)))
sorts("text-sorts-in-utf-16", utf16, on_key=False)
sorts("text-sorts-without-case", lambda text: text.casefold(), on_key=False)
sorts(
    "numbers-sort-together", lambda v: float(v["int"] if "int" in v else v["float"]), on_key=False
)
sorts("lists-sort-by-first", lambda v: int((v[0] if type(v) is list else v)["int"]), on_key=False)
answers(
    "lists-repeat-results",
    lambda query, found: [
        entity
        for entity in found
        for _ in next((v for v in sorted_values(query, entity) if type(v) is list), [0])
    ],
)


@fault("query", "write")
def ties_in_order_of_writing(target, request):
    reply, written = target.right(request), target.memory["keys"]
    if request["op"] == "write":
        written += reply.get("ok", ())
    elif (
        "ok" in reply and (query := request["query"]).get("order") and "__key__" not in repr(query)
    ):
        found = reply["ok"]["entities"]
        places = [sorted_values(query, entity) for entity in found]
        found.sort(key=lambda e: (places.index(sorted_values(query, e)), written.index(e["key"])))
    return reply


@fault("query")
def sort_need_not_match_inequality(target, request):
    reply = target.right(request)
    unsorted = request | {"query": without(request["query"], "order")}
    return target.right(unsorted) if refused_under(reply, "query.inequality-sort") else reply


@fault("query")
def always_more(target, request):
    reply = target.right(request)
    return {"ok": reply["ok"] | {"more": True}} if "ok" in reply else reply


@fault("query")
def cursor_is_a_count(target, request):
    query = request["query"]
    if not query.get("start", "0").isdigit() or "end" in query:
        return target.right(request | {"query": without(query, "start", "end")})
    offset = int(query.get("start", 0)) + query.get("offset", 0)
    reply = target.right(request | {"query": without(query, "start") | {"offset": offset}})
    if "ok" in reply:
        reply["ok"]["cursor"] = str(offset + len(reply["ok"]["entities"]))
    return reply


@fault("query")
def query_results_cached(target, request):
    if target.in_transaction(request):
        return target.right(request)
    return target.memory.setdefault(repr(request["query"]), target.right(request))


@fault("query", "write")
def deletes_stay_in_the_index(target, request):
    if request["op"] == "write":
        for key in (m["key"] for m in request["mutations"] if m["op"] == "delete"):
            if (value := target.get(key)) is not None:
                target.memory["ghosts"].append({"op": "put", "key": key, "value": value})
        return target.right(request)
    ghosts = [ghost for ghost in target.memory["ghosts"] if target.get(ghost["key"]) is None]
    for ghost in ghosts:
        target.write(ghost)
    reply = target.right(request)
    for ghost in ghosts:
        target.write({"op": "delete", "key": ghost["key"]})
    return reply


@fault("hello", "query", edition="firestore")
def first_query_lags(target, request):
    reply = target.right(request)
    if request["op"] == "hello":
        return {"ok": reply["ok"] | {"consistent": False}}
    if "ok" in reply and "ancestor" not in request["query"] and not target.memory["asked"]:
        target.memory["asked"].append(request)
        reply["ok"]["entities"] = reply["ok"]["entities"][:-1]
    return reply


@fault("query")
def sort_under_equality_applied(target, request):
    query, reply = request["query"], target.right(request)
    equal = {each.get("property") for each in query.get("where", ()) if each.get("op") == "="}
    first = query.get("order", [{}])[0]
    if "ok" in reply and first.get("property") in equal - {None, "__key__"}:
        found = reply["ok"]["entities"]
        found.sort(key=lambda entity: repr(entity["value"].get(first["property"])))
    return reply


def matches_type(query, entity):
    return all(
        ("time" in repr(each["value"])) == ("time" in repr(entity["value"].get(each["property"])))
        for each in query.get("where", ())
        if each.get("op") == "=" and not query.get("project")
    )


keeps("timestamps-never-equal-integers", matches_type)
overlooks("any-filter-value-accepted", "query.filter-value")
overlooks("eleven-inequalities-accepted", "query.many-inequalities", "firestore")
