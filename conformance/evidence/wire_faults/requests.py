"""Servers that misread a request, or get one of its shapes wrong."""

from entitygroups_conformance.targets.wire.transports.statuses import Refusal

from .planting import begins, drop, fault, holding, wrong_request


def read_outside_new_transaction(proxy, method, request):
    if not begins(request):
        return proxy.right(method, request)
    options = request.pop("readOptions")["newTransaction"]
    reply = proxy.right(method, request)
    return reply | proxy.right("beginTransaction", {"transactionOptions": options})


@fault("request.begin-by-read", "lookup", case="no-lost-update")
def first_lookup_is_forgotten(proxy, method, request):
    return read_outside_new_transaction(proxy, method, request)


@fault("request.begin-by-read", "runQuery", case="stale-query-new-result")
def first_query_is_forgotten(proxy, method, request):
    return read_outside_new_transaction(proxy, method, request)


@wrong_request("request.begin-by-read", "lookup", case="read-only-cannot-delete")
def first_read_ignores_read_only(request):
    if begins(request):
        request["readOptions"]["newTransaction"] = {}


@wrong_request("request.begin-by-read", "runQuery", case="read-only-cannot-write-after-query")
def first_query_ignores_read_only(request):
    if begins(request):
        request["readOptions"]["newTransaction"] = {}


@wrong_request("request.single-use", "commit")
def single_use_commit_is_plain(request):
    if request.pop("singleUseTransaction", None) is not None:
        request["mode"] = "NON_TRANSACTIONAL"


@fault("request.retry", "beginTransaction")
def retry_gets_the_old_transaction(proxy, method, request):
    for options in holding(request, "previousTransaction"):
        return {"transaction": options["previousTransaction"]}
    return proxy.right(method, request)


@wrong_request("request.default-options", "beginTransaction")
def transaction_without_options_is_read_only(request):
    request.setdefault("transactionOptions", {"readOnly": {}})


@wrong_request("request.default-options", "runQuery")
def sort_without_direction_descends(request):
    for order in request.get("query", {}).get("order", ()):
        order.setdefault("direction", "DESCENDING")


@fault("request.default-project", "lookup")
def keys_must_name_their_project(proxy, method, request):
    if len(holding(request, "projectId")) < len(request["keys"]):
        raise Refusal("INVALID_ARGUMENT", "the key names no project")
    return proxy.right(method, request)


@wrong_request("request.default-project", "runQuery")
def filter_key_takes_the_namespace_of_its_query(request):
    for value in holding(request, "keyValue"):
        partition = value["keyValue"]["partitionId"]
        partition.setdefault("namespaceId", request["partitionId"].get("namespaceId", ""))


@wrong_request("reply.entities", "commit", case="shape-default-project")
def listed_key_takes_the_namespace_of_its_entity(request):
    for mutation in holding(request, "upsert"):
        namespace = mutation["upsert"]["key"]["partitionId"].get("namespaceId", "")
        for value in holding(holding(mutation, "arrayValue"), "keyValue"):
            value["keyValue"]["partitionId"].setdefault("namespaceId", namespace)


@fault("request.tags", "rollback", edition="firestore")
def tags_are_an_unknown_field(proxy, method, request):
    if "requestOptions" in request:
        raise Refusal("INVALID_ARGUMENT", "unknown field")
    return proxy.right(method, request)


@fault("request.reserve", "reserveIds")
def reserving_does_nothing(proxy, method, request):
    return {}


@wrong_request("request.reserve", "reserveIds")
def only_the_first_key_is_reserved(request):
    del request["keys"][1:]


@wrong_request(
    "request.known-transaction", "beginTransaction", case="made-up-previous-transaction-refused"
)
def previous_transaction_is_not_read(request):
    drop(request, "previousTransaction")


@wrong_request("request.well-formed", "runQuery", case="two-kinds-refused")
def second_kind_is_ignored(request):
    del request.get("query", {}).get("kind", [])[1:]


@wrong_request("request.well-formed", "commit", case="transactional-commit-needs-transaction")
def commit_without_transaction_is_plain(request):
    if not request.keys() & {"transaction", "singleUseTransaction"}:
        request["mode"] = "NON_TRANSACTIONAL"
