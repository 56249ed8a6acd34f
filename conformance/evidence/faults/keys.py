"""Implementations that mix keys up, check them wrongly, or assign IDs badly."""

import re
import unicodedata

from .planting import (
    INVALID,
    OK,
    accepted,
    fault,
    is_complete,
    keys_of,
    refused_under,
    rewrite,
    wrong_rules,
)


def stores_keys_as(name, mangle, edition="datastore"):
    """Plant one that files each entity under a mangled key, and answers with the given one."""

    @fault("get", "write", name=name, edition=edition)
    def handle(target, request):
        def edit(key):
            return mangle(key) if all(len(element) == 2 for element in key["path"]) else key

        if request["op"] == "get":
            return target.right(request | {"keys": list(map(edit, request["keys"]))})
        mutations = [mutation | {"key": edit(mutation["key"])} for mutation in request["mutations"]]
        reply = target.right(request | {"mutations": mutations})
        pairs = zip(keys_of(request), reply.get("ok", ()), strict=False)
        return reply if "error" in reply else {"ok": [a if is_complete(a) else b for a, b in pairs]}


def each(part, change):
    return lambda key: rewrite(key, lambda e: e | {part: change(e[part])} if part in e else e)


def joined_with_slashes(key):
    text = "/".join(str(part) for element in key["path"] for part in element.values())
    parts = text.split("/")
    if len(parts) % 2 or len(parts) == 2 * len(key["path"]):
        return key
    return key | {
        "path": [{"kind": k, "name": n} for k, n in zip(parts[::2], parts[1::2], strict=True)]
    }


def digits_as_id(element):
    digits = re.fullmatch("[1-9][0-9]{0,17}", element.get("name", ""))
    return {"kind": element["kind"], "id": digits[0]} if digits else element


stores_keys_as("names-ignore-case", each("name", str.lower))
stores_keys_as("names-normalized", each("name", lambda name: unicodedata.normalize("NFC", name)))
stores_keys_as("names-trimmed", each("name", lambda name: name.strip() or name))
stores_keys_as("names-end-at-nul", each("name", lambda name: name.partition("\0")[0] or name))
stores_keys_as("names-cut-at-255", each("name", lambda name: name[:255]))
stores_keys_as("kinds-ignore-case", each("kind", str.capitalize))
stores_keys_as("ids-as-doubles", each("id", lambda id: str(min(int(float(id)), 2**63 - 1))))
stores_keys_as("ids-in-32-bits", each("id", lambda id: str(int(id) % 2**32 or id)))
stores_keys_as("digit-names-become-ids", lambda key: rewrite(key, digits_as_id))
stores_keys_as("paths-joined-with-slashes", joined_with_slashes)
stores_keys_as("parent-ignored", lambda key: key | {"path": key["path"][-1:]})
stores_keys_as("grandparents-ignored", lambda key: key | {"path": key["path"][-2:]})
stores_keys_as("namespace-ignored", lambda key: {"path": key["path"]})


def forgets(name, *slugs, edition="datastore"):
    """Plant an implementation that acknowledges the writes that these clauses refuse."""

    @fault("write", name=name, edition=edition)
    def handle(target, request):
        reply = target.right(request)
        return accepted(request) if refused_under(reply, *slugs) else reply


forgets("reserved-names-accepted", "name.reserved")
forgets("reserved-kinds-accepted", "kind.reserved")
forgets("empty-names-accepted", "name.not-empty")
forgets("any-kind-accepted", "kind.valid")
forgets("zero-id-accepted", "id.not-zero")
forgets("any-depth-accepted", "key.depth")
forgets("any-key-size-accepted", "key.size")
forgets("any-namespace-accepted", "namespace.name")
forgets("incomplete-parents-accepted", "key.complete")
wrong_rules("leading-digits-accepted", "gae-2009", leading_digits=True)
wrong_rules("leading-digits-refused", "datastore", leading_digits=False)
wrong_rules("name-limit-still-500", "datastore", max_name_bytes=500)
wrong_rules("name-limit-one-short", "datastore", max_name_bytes=1499)
wrong_rules("name-limit-one-over", "gae-2009", max_name_bytes=501)


def names(request):
    return [e["name"] for key in keys_of(request) for e in key["path"] if "name" in e]


@fault("write")
def name_limit_counts_characters(target, request):
    reply = target.right(request)
    short = all(len(name) <= 1500 for name in names(request))
    return accepted(request) if short and refused_under(reply, "name.max-1500") else reply


@fault("write")
def underscore_prefix_reserved(target, request):
    return INVALID if any(n.startswith("__") for n in names(request)) else target.right(request)


@fault("write", edition="gae-2009")
def unicode_digits_refused(target, request):
    return INVALID if any(n[:1].isdigit() for n in names(request)) else target.right(request)


@fault("write")
def only_last_name_checked(target, request):
    reply = target.right(request)
    last = [key["path"][-1].get("name", "") for key in keys_of(request) if key["path"]]
    clean = not any(name.startswith("__") for name in last)
    return accepted(request) if clean and refused_under(reply, "name.reserved") else reply


@fault("write")
def parent_must_exist(target, request):
    written = keys_of(request) + [mutation["key"] for mutation in target.pending(request)]
    parents = [key | {"path": key["path"][:-1]} for key in keys_of(request) if key["path"][1:]]
    orphan = any(key not in written and target.get(key) is None for key in parents)
    return INVALID if orphan else target.right(request)


def assigns(name, choose):
    """Plant one that picks IDs itself, from the key and the IDs that it has given before."""

    @fault("write", name=name)
    def handle(target, request):
        def complete(mutation):
            key = mutation["key"]
            if is_complete(key) or not key["path"] or mutation["op"] not in ("put", "insert"):
                return mutation
            target.memory["ids"].append(number := choose(target, key))
            return mutation | {"key": with_id(key, number)}

        return target.right(request | {"mutations": list(map(complete, request["mutations"]))})


def with_id(key, number):
    return key | {"path": [*key["path"][:-1], key["path"][-1] | {"id": str(number)}]}


def lowest_free(target, key):
    return next(n for n in range(1, 10**6) if target.get(with_id(key, n)) is None)


assigns("ids-overwrite", lambda target, key: len(target.memory["ids"]) + 1)
assigns("ids-of-19-digits", lambda target, key: 2**62 + len(target.memory["ids"]))
assigns("ids-reused", lowest_free)
assigns("ids-negative", lambda target, key: -1 - len(target.memory["ids"]))


@fault("allocate")
def allocation_not_recorded(target, request):
    reply = target.right(request)
    if "error" in reply:
        return reply
    return {"ok": [with_id(key, number) for number, key in enumerate(request["keys"], 1)]}


@fault("reserve")
def reservation_ignored(target, request):
    return OK


@fault("get")
def key_kept_as_property(target, request):
    reply = target.right(request)
    for key, found in zip(request["keys"], reply.get("ok", ()), strict=False):
        if found is not None and "id" in key["path"][-1]:
            found.setdefault("id", {"int": key["path"][-1]["id"]})
    return reply


@fault("query")
def name_filtered_as_property(target, request):
    query = request["query"]
    match query.get("where"):
        case [{"property": "name" | "key_name", "op": "=", "value": str(name)}] if "kind" in query:
            key = {"key": {"path": [{"kind": query["kind"], "name": name}]}}
            query = query | {"where": [{"property": "__key__", "op": "=", "value": key}]}
    return target.right(request | {"query": query})


@fault("allocate")
def allocated_keys_grouped_by_kind(target, request):
    reply = target.right(request)
    kinds = [key["path"][-1]["kind"] for key in request["keys"] if key["path"]]
    reply.get("ok", []).sort(key=lambda key: kinds.index(key["path"][-1]["kind"]))
    return reply
