"""Implementations that count, sum or average wrongly."""

from .planting import INVALID, fault, rewrite, without


def asks(name, change):
    """Plant one that answers another aggregation request than the one that it got."""

    @fault("aggregate", name=name, edition="firestore")
    def handle(target, request):
        return target.right(request | change(request))


def answers(name, op, change):
    """Plant one that alters the result of each aggregation of one kind."""

    @fault("aggregate", name=name, edition="firestore")
    def handle(target, request):
        reply = target.right(request)
        for each in request["aggregations"] if "ok" in reply else ():
            if each["op"] == op and "alias" in each:
                reply["ok"][each["alias"]] = change(reply["ok"][each["alias"]])
        return reply


def query_without(field):
    return lambda request: {"query": without(request["query"], field)}


def bounds(change):
    def edit(node):
        if "up_to" not in node:
            return node
        bound = change(int(node.pop("up_to")))
        return node if bound is None else node | {"up_to": str(bound)}

    return lambda request: {"aggregations": rewrite(request["aggregations"], edit)}


def number(value):
    return int(value["int"]) if "int" in value else float(value["float"])


def whole_as_integer(value):
    return {"int": str(int(number(value)))} if value and number(value) % 1 == 0 else value


for field in ("where", "ancestor", "namespace", "limit", "offset", "start", "end", "order"):
    asks(f"aggregation-ignores-{field}", query_without(field))
asks("count-ignores-its-bound", bounds(lambda bound: None))
asks("count-takes-zero-for-no-bound", bounds(lambda bound: bound or None))
asks("count-bound-has-32-bits", bounds(lambda bound: bound % 2**32 if bound > 0 else bound))
asks("aggregation-stops-at-1000", lambda request: {"query": {"limit": 1000} | request["query"]})
asks("aggregation-leaves-its-transaction", lambda request: {"client": ""})
asks("sixth-aggregation-is-dropped", lambda request: {"aggregations": request["aggregations"][:5]})
answers("count-is-a-float", "count", lambda value: {"float": number(value)})
answers("sum-is-always-a-float", "sum", lambda v: {"float": number(v)} if "int" in v else v)
answers("whole-sum-is-an-integer", "sum", whole_as_integer)
answers("empty-sum-is-null", "sum", lambda value: None if value == {"int": "0"} else value)
answers("whole-average-is-an-integer", "avg", whole_as_integer)
answers("empty-average-is-zero", "avg", lambda value: value or {"float": 0.0})


@fault("aggregate", edition="firestore")
def aggregations_run_one_by_one(target, request):
    reply = target.right(request)
    for each in request["aggregations"] if "ok" in reply else ():
        if "alias" in each:
            reply["ok"] |= target.right(request | {"aggregations": [each]})["ok"]
    return reply


@fault("aggregate", edition="firestore")
def default_aliases_count_every_aggregation(target, request):
    numbered = enumerate(request["aggregations"], 1)
    named = [{"alias": f"property_{place}"} | each for place, each in numbered]
    return target.right(request | {"aggregations": named})


@fault("aggregate", edition="firestore")
def at_most_four_aggregations(target, request):
    return INVALID if len(request["aggregations"]) > 4 else target.right(request)
