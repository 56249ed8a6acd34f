"""Implementations that apply property masks or transforms wrongly."""

from .planting import fault, rewrite, without
from .versions import ignores, reports


def changes(name, field, change, ops=("write",)):
    """Plant one that alters a field wherever a request has it. None drops the field."""

    def edit(node):
        if field not in node:
            return node
        changed = change(node[field], node)
        return without(node, field) if changed is None else node | {field: changed}

    @fault(*ops, name=name, edition="firestore")
    def handle(target, request):
        return target.right(rewrite(request, edit))


def transforms(name, change):
    """Plant one that runs other transforms in place of each one."""
    changes(name, "transforms", lambda given, _: [new for old in given for new in change(old)])


def with_operand(op, change):
    return lambda each: [each | {"value": change(each["value"])} if each["op"] == op else each]


def in_place_of(old, new):
    return lambda each: [each | {"op": new} if each["op"] == old else each]


def as_float(value):
    return {"float": float(value["int"])} if isinstance(value, dict) and "int" in value else value


def outermost(mask, _node):
    return [path.partition(".")[0] for path in mask]


for op in ("get", "query", "write"):
    ignores(f"{op}-ignores-its-mask", "mask", op)
changes("empty-mask-is-no-mask", "mask", lambda mask, _: mask or None)
changes("mask-removes-nothing", "mask", lambda m, n: [p for p in m if p in n.get("value", ())])
changes("write-mask-takes-whole-entities", "mask", outermost)
changes("read-mask-takes-whole-entities", "mask", outermost, ops=("get",))

changes("transforms-run-backwards", "transforms", lambda given, _: given[::-1])
changes("only-one-transform-runs", "transforms", lambda given, _: given[:1])
changes("mask-stops-transforms", "transforms", lambda given, n: None if "mask" in n else given)
reports("transforms-give-no-results", lambda result: result | {"transformed": []}, "write")
transforms("increment-uses-floats", with_operand("increment", as_float))
transforms("increment-runs-twice", lambda each: [each] * (1 + (each["op"] == "increment")))
transforms("maximum-uses-floats", with_operand("maximum", as_float))
transforms("minimum-is-a-maximum", in_place_of("minimum", "maximum"))
transforms("server-time-is-ignored", lambda each: [each] * (each["op"] != "server-time"))
transforms("append-reverses-its-elements", with_operand("append", lambda items: items[::-1]))
transforms("remove-takes-its-first-element", with_operand("remove", lambda items: items[:1]))


@fault("query", edition="firestore")
def query_mask_cut_at_first_dot(target, request):
    if "mask" in request:
        request = request | {"mask": [path.partition(".")[0] for path in request["mask"]]}
    return target.right(request)


@fault("write", edition="firestore")
def batch_ignores_masks(target, request):
    if len(request["mutations"]) > 1:
        request = request | {"mutations": [without(each, "mask") for each in request["mutations"]]}
    return target.right(request)


@fault("write", edition="firestore")
def masked_put_starts_from_stored_entity(target, request):
    written = [mutation["key"] for mutation in target.pending(request)]
    for mutation in request["mutations"]:
        if "mask" in mutation and mutation["key"] in written:
            stored = {
                "op": "put",
                "key": mutation["key"],
                "value": target.get(mutation["key"]) or {},
            }
            target.right(request | {"mutations": [stored]})
    return target.right(request)
