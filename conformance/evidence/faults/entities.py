"""Implementations that lose, change or wrongly accept entities."""

from .keys import forgets
from .planting import INVALID, accepted, fault, is_complete, keys_of, refused_under, rewrite

forgets("any-entity-size-accepted", "entity.size", "value.unindexed-size")
forgets("any-number-of-index-entries", "entity.index-entries")
forgets("any-property-name-accepted", "property.name")
forgets("long-indexed-text-accepted", "value.indexed-size")
forgets("any-nesting-accepted", "value.nesting")
forgets("any-unindexed-size-accepted", "value.unindexed-size")
forgets("any-point-accepted", "value.point")
forgets("projected-values-written", "value.meaning")
forgets("batch-writes-one-key-twice", "write.once")


def stores_values_as(name, edit):
    """Plant an implementation that changes values on their way in."""

    @fault("write", name=name)
    def handle(target, request):
        mutations = [
            mutation | {"value": rewrite(mutation["value"], edit)}
            if "value" in mutation
            else mutation
            for mutation in request["mutations"]
        ]
        return target.right(request | {"mutations": mutations})


def typed(tag, change):
    return lambda value: change(value[tag]) if value.keys() == {tag} else value


def whole_as_int(number):
    whole = isinstance(number, float) and number.is_integer() and abs(number) < 2**53
    return {"int": str(int(number))} if whole else {"float": number}


def each_property(change):
    return lambda entity: (
        {name: change(value) for name, value in entity.items()}
        if "geo" not in entity and "path" not in entity
        else entity
    )


def rounded(digits):
    return {"int": str(min(int(float(digits)), 2**63 - 1))}


stores_values_as("whole-floats-become-integers", typed("float", whole_as_int))
stores_values_as("property-names-trimmed", lambda entity: {n.strip(): v for n, v in entity.items()})
stores_values_as("integers-as-doubles", typed("int", rounded))
stores_values_as("times-in-milliseconds", typed("time", lambda time: {"time": time[:-4] + "000Z"}))
stores_values_as(
    "unindexed-is-indexed",
    typed("unindexed", lambda v: v if len(str(v)) < 99 else {"unindexed": v}),
)
stores_values_as(
    "nulls-dropped",
    lambda entity: {n: v for n, v in entity.items() if v is not None or n == "unindexed"},
)
stores_values_as(
    "single-lists-unwrapped",
    each_property(lambda v: v[0] if type(v) is list and len(v) == 1 else v),
)
stores_values_as(
    "lists-become-sets",
    each_property(lambda v: list({repr(x): x for x in v}.values()) if type(v) is list else v),
)


@fault("write")
def only_puts_check_values(target, request):
    reply = target.right(request)
    no_put = all(mutation["op"] != "put" for mutation in request["mutations"])
    return accepted(request) if no_put and refused_under(reply, "value.indexed-size") else reply


@fault("write")
def put_merges(target, request):
    mutations = [
        m | {"value": (target.get(m["key"]) or {}) | m["value"]} if "value" in m else m
        for m in request["mutations"]
    ]
    return target.right(request | {"mutations": mutations})


@fault("get")
def empty_entities_missing(target, request):
    reply = target.right(request)
    return {"ok": [found or None for found in reply["ok"]]} if "ok" in reply else reply


@fault("get")
def missing_entities_last(target, request):
    reply = target.right(request)
    return {"ok": sorted(reply["ok"], key=lambda found: found is None)} if "ok" in reply else reply


@fault("get")
def gets_cached(target, request):
    if target.in_transaction(request):
        return target.right(request)
    return target.memory.setdefault(repr(request["keys"]), target.right(request))


@fault("write")
def first_entity_fixes_schema(target, request):
    for mutation in request["mutations"]:
        for name, value in mutation.get("value", {}).items():
            shape = list(value) if isinstance(value, dict) else type(value)
            kind = [element["kind"] for element in mutation["key"]["path"][-1:]]
            if target.memory.setdefault((*kind, name), shape) != shape:
                return INVALID
    return target.right(request)


def deleted_keys(request):
    return [m["key"] for m in request["mutations"] if m["op"] == "delete" and is_complete(m["key"])]


@fault("write")
def delete_cascades(target, request):
    reply = target.right(request)
    for key in deleted_keys(request) if not target.in_transaction(request) else ():
        for child in target.entities(ancestor=key, namespace=key.get("namespace", "")):
            target.write({"op": "delete", "key": child["key"]})
    return reply


@fault("write")
def delete_needs_entity(target, request):
    absent = any(target.get(key) is None for key in deleted_keys(request))
    return {"error": "missing"} if absent else target.right(request)


@fault("write")
def references_must_exist(target, request):
    values = [v for m in request["mutations"] for v in m.get("value", {}).values()]
    keys = [value["key"] for value in values if isinstance(value, dict) and "key" in value]
    return INVALID if any(target.get(key) is None for key in keys) else target.right(request)


def as_put(request, op):
    mutations = [m | {"op": "put"} if m["op"] == op else m for m in request["mutations"]]
    return request | {"mutations": mutations}


@fault("write")
def insert_overwrites(target, request):
    return target.right(as_put(request, "insert"))


@fault("write")
def update_creates(target, request):
    return target.right(as_put(request, "update"))


@fault("write")
def batch_keys_sorted(target, request):
    reply = target.right(request)
    return {"ok": sorted(reply["ok"], key=repr)} if "ok" in reply else reply


@fault("write")
def batch_keeps_first_100(target, request):
    if not all(map(is_complete, keys_of(request))):
        return target.right(request)
    reply = target.right(request | {"mutations": request["mutations"][:100]})
    return accepted(request) if "ok" in reply else reply


@fault("write", "commit")
def exists_reported_as_invalid(target, request):
    reply = target.right(request)
    return INVALID if refused_under(reply, "write.insert") else reply


@fault("get")
def any_number_of_keys(target, request):
    reply = target.right(request)
    if refused_under(reply, "entity.read-limit"):
        return {"ok": [target.get(key) for key in request["keys"]]}
    return reply


@fault("get")
def get_stops_at_500_keys(target, request):
    reply = target.right(request)
    if "ok" in reply:
        reply["ok"][500:] = [None] * len(reply["ok"][500:])
    return reply


@fault("write", edition="firestore")
def commit_limit_still_500(target, request):
    return INVALID if len(request["mutations"]) > 500 else target.right(request)
