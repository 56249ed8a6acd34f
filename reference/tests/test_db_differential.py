"""The same random programs on our ``db`` and on Google's stub give the same answers and errors.

Each allowance made here is a row of docs/reference/db-differences.rst. For a longer run, set
DB_PROGRAMS to the number of programs.
"""

import os
import re
from itertools import combinations

from hypothesis import HealthCheck, Phase, given, settings

from db_programs import PROGRAMS, Interpreter, Outcome
from db_sdk import stub
from entitygroups import db

ACCIDENTS = {
    f"raises {name}" for name in ("AssertionError", "AttributeError", "TypeError", "ValueError")
}


def comparable(step):
    """Steer a step away from what differs on purpose."""
    if step[0] == "transaction":
        _, steps, options, ending = step
        if options["xg"]:  # the stub takes a snapshot for each group, and may fail between them
            steps = sorted(steps, key=lambda inner: inner[0] == "rival")
        else:  # it applies the first part of a batch that it refuses
            steps = [(s[0], s[1][:1]) if s[0] in ("get", "put", "delete") else s for s in steps]
        return "transaction", [comparable(inner) for inner in steps], options, ending
    if step[0] != "query":
        return step
    spec = dict(step[1])
    unindexable = [item for item in spec["filters"] if re.search("'(Text|Blob)'", str(item))]
    spec["filters"] = unindexable[:1] or spec["filters"]  # it checks only a property's first value
    operators = {operator for _, operator, _ in spec["filters"]}
    named = {name for name, _, _ in spec["filters"]} | {o.lstrip("-") for o in spec["orders"]}
    if spec["select"] not in ("*", "__key__"):
        if spec["kind"] == "Free":  # the stub would give raw index values
            spec["kind"] = "Typed"
        if "y" in named and "y" not in spec["select"]:  # it would repeat a result for each element
            spec["select"] = "x, y"
        if "IN" in operators or any("__key__" in order for order in spec["orders"]):
            spec["orders"] = []  # it would add the sorts to the projection, and then refuse that
        if spec["ancestor"] and "DISTINCT" in spec["select"]:  # its GQL cannot parse the two
            spec["gql"] = False
    if spec["how"] == "pages" and named & ({"x", "y"} if spec["kind"] == "Free" else {"y"}):
        spec["how"] = "fetch"  # it would refuse its own cursor at an entity with a list
    if operators & {"IN", "!="} and len({item[0] for item in spec["filters"]}) == 1:
        spec["gql"] &= len(spec["filters"]) == 1  # its GQL would let one filter replace the other
    if operators & {"IN", "!="} and spec["how"] != "count":  # it merges these in its own order
        lists = spec["kind"] == "Free" or named - {"x", "__key__"} or "y" in spec["select"]
        if ("!=" in operators and not spec["orders"]) or (lists and spec["orders"]):
            spec["how"] = "unordered"
        if spec["kind"] == "Free":  # and cannot compare values of different types there
            spec["orders"] = [order for order in spec["orders"] if "__key__" in order]
    return "query", spec


def parts_of(spec):
    """The query with some of its parts left out, or with harmless values."""
    yield "query", spec | {"filters": [(name, "=", 0) for name, _, _ in spec["filters"]]}
    for count in range(len(spec["filters"]) + 1):
        for filters in combinations(spec["filters"], count):
            for orders in (spec["orders"], spec["orders"][:1], []):
                for select in (spec["select"], "*"):
                    yield "query", spec | {"filters": filters, "orders": orders, "select": select}


def agree(step, ours, theirs, google):
    if ours == theirs:
        return True
    if isinstance(ours, Outcome):
        return (ours.ending, len(ours.tries)) == (theirs.ending, len(theirs.tries)) and all(
            agree(inner, answer, other, google)
            for tries in zip(ours.tries, theirs.tries, strict=True)
            for (inner, answer), (_, other) in zip(*tries, strict=True)
        )
    if not (str(ours).startswith("raises") and str(theirs).startswith("raises")):
        return False
    if (
        step[0] != "query" and theirs in ACCIDENTS
    ):  # where the SDK trips over a bad value, we name it
        return ours in ("raises BadValueError", "raises KindError")
    # Of several faults in one query, either may be reported.
    return step[0] == "query" and any(google.run(part) == ours for part in parts_of(step[1]))


@settings(
    phases=[Phase.generate],  # shrinking takes minutes, and the failure names the one step anyway
    max_examples=int(os.environ.get("DB_PROGRAMS", 150)),
    suppress_health_check=list(HealthCheck),
)
@given(PROGRAMS)
def test_programs_give_the_same_answers_as_on_the_sdk(program):
    with stub() as sdk, db.connect(edition="datastore"):
        ours, google = Interpreter(db), Interpreter(sdk)
        for step in map(comparable, program):
            answers = ours.run(step), google.run(step)
            assert agree(step, *answers, google), (step, *answers)
