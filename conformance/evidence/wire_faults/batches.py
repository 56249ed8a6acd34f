"""Wrong replies to queries and aggregations."""

from .planting import drop, results, wrong_reply


@wrong_reply("reply.cursors", "runQuery")
def every_result_has_the_end_cursor(request, reply):
    for result in results(reply):
        result["cursor"] = reply["batch"]["endCursor"]


@wrong_reply("reply.cursors", "runQuery")
def results_lack_cursors(request, reply):
    drop(reply, "cursor")


@wrong_reply("reply.cursors", "runQuery")
def cursors_of_results_are_reversed(request, reply):
    cursors = [result["cursor"] for result in results(reply)]
    for result in results(reply):
        result["cursor"] = cursors.pop()


@wrong_reply("reply.cursors", "runQuery")
def skipped_cursor_is_the_end_cursor(request, reply):
    if "skippedCursor" in reply["batch"]:
        reply["batch"]["skippedCursor"] = reply["batch"]["endCursor"]


@wrong_reply("reply.skipped", "runQuery")
def skipped_results_are_not_counted(request, reply):
    reply["batch"].pop("skippedResults", None)


@wrong_reply("reply.skipped", "runQuery", case="reply-cursors")
def skipped_count_repeats_the_offset(request, reply):
    reply["batch"]["skippedResults"] = request.get("query", {}).get("offset", 0)


@wrong_reply("reply.skipped", "runQuery")
def skipped_cursor_is_left_out(request, reply):
    reply["batch"].pop("skippedCursor", None)


@wrong_reply("reply.result-type", "runQuery")
def every_batch_is_labelled_full(request, reply):
    reply["batch"]["entityResultType"] = "FULL"


@wrong_reply("reply.result-type", "runQuery")
def keys_only_results_hold_properties(request, reply):
    if reply["batch"]["entityResultType"] == "KEY_ONLY":
        for result in results(reply):
            result["entity"]["properties"] = {"extra": {"booleanValue": True}}


@wrong_reply("reply.more-results", "runQuery")
def batch_does_not_say_whether_more_follows(request, reply):
    if reply["batch"]["moreResults"] == "MORE_RESULTS_AFTER_LIMIT":
        del reply["batch"]["moreResults"]


@wrong_reply("reply.more-results", "runQuery")
def limit_is_called_an_end_cursor(request, reply):
    if reply["batch"]["moreResults"] == "MORE_RESULTS_AFTER_LIMIT":
        reply["batch"]["moreResults"] = "MORE_RESULTS_AFTER_CURSOR"


@wrong_reply("reply.more-results", "runQuery")
def query_at_its_limit_never_finishes(request, reply):
    if reply["batch"]["moreResults"] == "MORE_RESULTS_AFTER_LIMIT":
        reply["batch"]["moreResults"] = "NOT_FINISHED"


@wrong_reply("query.more", "runQuery", case="more-results-after-end-cursor")
def nothing_follows_an_end_cursor(request, reply):
    if reply["batch"]["moreResults"] == "MORE_RESULTS_AFTER_CURSOR":
        reply["batch"]["moreResults"] = "NO_MORE_RESULTS"


@wrong_reply("query.projection-time", "runQuery", case="projected-timestamp")
def projections_lack_their_meaning(request, reply):
    drop(reply, "meaning")


@wrong_reply("reply.snapshot-version", "runQuery")
def batches_lack_their_snapshot_version(request, reply):
    reply["batch"].pop("snapshotVersion", None)


@wrong_reply("reply.aggregation", "runAggregationQuery", edition="firestore")
def aggregation_is_never_finished(request, reply):
    reply["batch"]["moreResults"] = "NOT_FINISHED"


@wrong_reply("reply.gql", "runQuery")
def gql_reply_lacks_the_parsed_query(request, reply):
    reply.pop("query", None)


@wrong_reply("reply.gql", "runQuery")
def parsed_gql_lacks_its_order(request, reply):
    reply.get("query", {}).pop("order", None)
