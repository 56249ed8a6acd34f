"""Wrong replies to commits and to requests for IDs, and wrong errors."""

from entitygroups_conformance.targets.wire.transports.statuses import (
    ErrorBody,
    Refusal,
    http_error,
)

from .planting import drop, fault, holding, wrong_reply


@wrong_reply("reply.new-keys", "commit", case="commit-assigns-ids")
def transaction_leaves_out_assigned_keys(request, reply):
    if request.get("mode") == "TRANSACTIONAL":
        drop(reply, "key")


@wrong_reply("reply.new-keys", "allocateIds", case="shape-reserve-ahead")
def allocation_repeats_its_first_id(request, reply):
    for key in reply.get("keys", ()):
        key["path"][-1]["id"] = reply["keys"][0]["path"][-1]["id"]


@wrong_reply("reply.entities", "commit", case="commit-assigns-ids")
def transaction_swaps_assigned_ids(request, reply):
    if request.get("mode") == "TRANSACTIONAL":
        elements = [result["key"]["path"][-1] for result in holding(reply, "key")]
        numbers = [element["id"] for element in elements]
        for element in elements:
            element["id"] = numbers.pop()


@wrong_reply("reply.mutations", "commit")
def deletes_have_no_result(request, reply):
    pairs = zip(request.get("mutations", ()), reply.get("mutationResults", ()), strict=True)
    reply["mutationResults"] = [result for mutation, result in pairs if "delete" not in mutation]


@wrong_reply("reply.mutations", "commit")
def every_result_has_a_key(request, reply):
    pairs = zip(request.get("mutations", ()), reply.get("mutationResults", ()), strict=True)
    for mutation, result in pairs:
        if "upsert" in mutation:
            result.setdefault("key", mutation["upsert"]["key"])


@wrong_reply("reply.index-updates", "commit")
def index_updates_are_not_counted(request, reply):
    reply.pop("indexUpdates", None)


@wrong_reply("reply.index-updates", "commit")
def index_updates_count_the_mutations(request, reply):
    reply["indexUpdates"] = len(request.get("mutations", ()))


@wrong_reply("reply.versions", "commit", "lookup", "runQuery")
def versions_never_change(request, reply):
    for result in holding(reply, "version"):
        result["version"] = "1"


@wrong_reply("reply.times", "commit")
def plain_commit_has_a_commit_time(request, reply):
    reply.setdefault("commitTime", "2100-01-01T00:00:00Z")


@wrong_reply("reply.times", "commit", case="shape-single-use")
def commit_time_is_in_the_future(request, reply):
    if "commitTime" in reply:
        reply["commitTime"] = "2100-01-01T00:00:00Z"


@wrong_reply("reply.times", "commit", "lookup", "runQuery")
def every_entity_was_created_long_ago(request, reply):
    for result in holding(reply, "createTime"):
        result["createTime"] = "2001-01-01T00:00:00Z"


@wrong_reply("reply.times-set", "commit", edition="firestore")
def transaction_has_no_commit_time(request, reply):
    reply.pop("commitTime", None)


@fault("reply.transaction", "beginTransaction")
def every_transaction_has_one_identifier(proxy, method, request):
    proxy.memory["begun"].append(proxy.right(method, request))
    return proxy.memory["begun"][0]


@fault("reply.errors", "commit")
def existing_entity_is_http_400(proxy, method, request):
    try:
        return proxy.right(method, request)
    except Refusal as refusal:
        if refusal.status != "ALREADY_EXISTS":
            raise
        body = ErrorBody(refusal.status, refusal.detail, 400)
        raise http_error(proxy.endpoint, method, 400, body, b"") from None
