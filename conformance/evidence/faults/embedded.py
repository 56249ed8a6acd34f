"""Implementations that store or index embedded entities wrongly."""

from .entities import stores_values_as
from .planting import rewrite
from .querying import answers, asks


def is_embedded(value):
    return isinstance(value, dict) and "entity" in value


def without_key(value):
    return {"entity": value["entity"]} if is_embedded(value) else value


def without_incomplete_key(value):
    incomplete = is_embedded(value) and "key" in value and len(value["key"]["path"][-1]) == 1
    return without_key(value) if incomplete else value


def outer_flag_lost(value):
    return value["unindexed"] if is_embedded(value.get("unindexed")) else value


def outer_flag_copied_inwards(value):
    if not is_embedded(inner := value.get("unindexed")):
        return value
    flagged = {
        name: each if isinstance(each, dict) and "unindexed" in each else {"unindexed": each}
        for name, each in inner["entity"].items()
    }
    return {"unindexed": inner | {"entity": flagged}}


stores_values_as("embedded-keys-dropped", without_key)
stores_values_as("incomplete-embedded-keys-dropped", without_incomplete_key)
stores_values_as("unindexed-entities-indexed", outer_flag_lost)
stores_values_as("unindexed-flag-copied-inwards", outer_flag_copied_inwards)


def two_levels(node):
    if "property" not in node:
        return node
    return node | {"property": ".".join(node["property"].split(".")[:2])}


def not_through_lists(query, found):
    names = [each.get("property", "") for each in query.get("where", ())]
    outer = [name.partition(".")[0] for name in names if "." in name]
    return [each for each in found if not any(type(each["value"].get(n)) is list for n in outer)]


asks("dotted-names-stop-at-two-levels", lambda query: rewrite(query, two_levels))
answers("dotted-names-stop-at-lists", not_through_lists)
