"""Right Datastore v1 servers that reply otherwise than ours. Each is a handler for a `Proxy`."""

from google.protobuf import json_format

from entitygroups_conformance.targets.wire.transports.protos import message_class


def in_parts(proxy, method, request):
    """Skips half of an offset, gives half of the results, and defers half of the keys."""
    if method == "runQuery" and request.get("query", {}).get("offset", 0) > 1:
        return _skip_half(proxy, request)
    reply = proxy.right(method, request)
    if method == "runQuery" and _cut_in_half(reply["batch"], "entityResults"):
        last = reply["batch"]["entityResults"][-1]
        reply["batch"] |= {"endCursor": last["cursor"], "moreResults": "NOT_FINISHED"}
    if method == "lookup" and (rest := _cut_in_half(reply, "found")):
        reply["deferred"] = reply.get("deferred", []) + [each["entity"]["key"] for each in rest]
    return reply


def _skip_half(proxy, request):
    half = request["query"]["offset"] // 2
    skipping = request["query"] | {"offset": half, "limit": 0}
    reply = proxy.right("runQuery", request | {"query": skipping})
    ran_out = reply["batch"].get("skippedResults", 0) < half
    reply["batch"]["moreResults"] = "NO_MORE_RESULTS" if ran_out else "NOT_FINISHED"
    return reply


def _cut_in_half(message, field):
    """Keep the first half of a repeated field, and return the rest."""
    items = message.get(field, [])
    if len(items) < 2:
        return []
    message[field] = items[: len(items) // 2]
    return items[len(items) // 2 :]


def other_json(proxy, method, request):
    """Writes enums as numbers, and the fields that hold their default too."""
    reply = json_format.ParseDict(proxy.right(method, request), message_class(method, "Response")())
    return json_format.MessageToDict(
        reply, always_print_fields_with_no_presence=True, use_integers_for_enums=True
    )


SERVERS = {"in-parts": in_parts, "other-json": other_json}
