"""Wrong replies about entities, their keys and their values."""

from .planting import drop, holding, results, wrong_reply

LONG_AGO = "2001-01-01T00:00:00Z"


@wrong_reply("reply.lookup", "lookup")
def lookup_leaves_out_missing_keys(request, reply):
    reply.pop("missing", None)


@wrong_reply("reply.lookup", "lookup")
def found_entity_is_also_missing(request, reply):
    for result in reply.get("found", ()):
        missing = {"entity": {"key": result["entity"]["key"]}, "version": result["version"]}
        reply.setdefault("missing", []).append(missing)


@wrong_reply("reply.keys", "lookup", "runQuery")
def keys_lack_their_project(request, reply):
    drop(reply, "projectId")


@wrong_reply("reply.keys", "lookup")
def missing_keys_lack_their_namespace(request, reply):
    drop(reply.get("missing", []), "namespaceId")


@wrong_reply("reply.keys", "allocateIds", case="shape-default-project")
def allocated_keys_name_another_database(request, reply):
    for partition in holding(reply, "projectId"):
        partition["databaseId"] = "(default)"


@wrong_reply("reply.entities", "lookup")
def key_values_lack_their_project(request, reply):
    for value in holding(reply, "keyValue"):
        drop(value, "projectId")


@wrong_reply("reply.entities", "runQuery", case="reply-result-type")
def query_results_lose_a_property(request, reply):
    for result in results(reply):
        if "projection" not in request.get("query", ()):
            result["entity"].get("properties", {}).pop("title", None)


@wrong_reply("reply.flags", "lookup", "runQuery")
def replies_drop_index_flags(request, reply):
    drop(reply, "excludeFromIndexes")


@wrong_reply("reply.flags", "runQuery", case="flags-of-every-type")
def queries_drop_flags_inside_lists(request, reply):
    for value in holding(reply, "arrayValue"):
        drop(value, "excludeFromIndexes")


@wrong_reply("reply.flags", "lookup", case="flags-of-every-type")
def flag_spreads_into_embedded_entity(request, reply):
    for value in holding(reply, "entityValue"):
        for inner in value["entityValue"].get("properties", {}).values():
            if value.get("excludeFromIndexes") and "arrayValue" not in inner:
                inner["excludeFromIndexes"] = True


@wrong_reply("reply.flags", "lookup", case="meanings-at-every-depth")
def lookups_drop_meanings(request, reply):
    drop(reply, "meaning")


@wrong_reply("reply.versions", "lookup")
def lookups_lack_versions(request, reply):
    drop(reply.get("found", []), "version")


@wrong_reply("reply.versions", "runQuery", case="reply-result-type")
def query_results_all_have_version_one(request, reply):
    for result in holding(results(reply), "version"):
        result["version"] = "1"


@wrong_reply("reply.snapshot-version", "lookup")
def missing_entities_lack_a_version(request, reply):
    drop(reply.get("missing", []), "version")


@wrong_reply("reply.times-set", "lookup", edition="firestore")
def lookups_lack_their_read_time(request, reply):
    reply.pop("readTime", None)


@wrong_reply("reply.times", "lookup")
def creation_time_follows_updates(request, reply):
    for result in holding(reply, "updateTime"):
        result["createTime"] = result["updateTime"]


@wrong_reply("reply.times", "lookup")
def read_time_is_before_the_data(request, reply):
    reply["readTime"] = LONG_AGO


@wrong_reply("reply.times", "lookup", case="reply-versions")
def read_time_is_in_the_future(request, reply):
    reply["readTime"] = "2100-01-01T00:00:00Z"


@wrong_reply("reply.snapshot-version", "lookup", case="reply-times")
def missing_entities_have_version_one(request, reply):
    for result in reply.get("missing", ()):
        result["version"] = "1"


@wrong_reply("reply.lookup", "lookup", case="lookup-too-large-for-one-reply")
def deferred_keys_are_dropped(request, reply):
    reply.pop("deferred", None)


@wrong_reply("reply.transaction", "lookup")
def plain_lookup_names_a_transaction(request, reply):
    reply.setdefault("transaction", "AQ==")
