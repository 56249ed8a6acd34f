"""The promises about the replies to lookups, queries and aggregations."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ....i18n import _
from ...protocol import Message
from .. import v1
from ..history import History, normalized
from ..replies import Aggregates, Batch, EntityResult, Lookup
from . import Broken, Unusable, broken, differs, unset, unwanted
from .entities import (
    check_part_of_entity,
    check_partition,
    check_whole_entity,
    out_of_order,
    reads_latest,
)


def check_lookup(
    request: Message, reply: Lookup, history: History, project: str
) -> Iterator[Broken]:
    """Each key is answered once, as found, missing or deferred (reply.lookup)."""
    asked = [normalized(v1.read_key(key), project) for key in v1.items(request, "keys")]
    answered = [*(result.key for result in (*reply.found, *reply.missing)), *reply.deferred]
    partitions = {key.path: key.partition for key in asked}
    wanted, misplaced = Counter[v1.Key | None](asked), False
    for key in answered:
        if key is None:
            raise Unusable(unset("reply.keys", "Entity.key"))
        if key not in wanted and key.path in partitions:
            misplaced = True
            yield from check_partition(key, partitions[key.path])
    if misplaced:
        return
    given = Counter(answered)
    if left_out := wanted.keys() - given.keys():
        message = _("the lookup's reply leaves out {key}")
        raise Unusable(broken("reply.lookup", message, key=min(map(str, left_out))))
    absent = {result.key for result in reply.missing}
    for key in (*(given - wanted), *(result.key for result in reply.found if result.key in absent)):
        yield broken(
            "reply.lookup", _("the lookup's reply has one answer too many: {key}"), key=key
        )

    for result in reply.found:
        yield from check_whole_entity(result, history, request, reply.read_time)
    for result in reply.missing:
        if result.properties:
            yield unwanted("reply.lookup", "missing.entity.properties")
        if result.create_time is not None or result.update_time is not None:
            yield unwanted("reply.times", "missing.createTime / updateTime")
        if result.version <= 0 and not _eventual(request):
            yield unset("reply.snapshot-version", "missing.version")
        elif (
            result.key
            and reads_latest(request)
            and result.version < _deleted_version(result.key, history)
        ):
            yield out_of_order(
                "reply.snapshot-version", "MutationResult.version", "missing.version"
            )
    yield from _check_read_time(request, reply.read_time, reply.found)


def check_batch(request: Message, batch: Batch, history: History, project: str) -> Iterator[Broken]:
    """Everything about one batch of a query's results."""
    asked = v1.read_partition(request.get("partitionId", {}))
    asked = asked._replace(project=asked.project or project)
    misplaced = False
    for result in batch.results:
        if result.key is None and batch.result_type != "PROJECTION":
            raise Unusable(unset("reply.keys", "Entity.key"))
        if result.key and result.key.partition != asked:
            misplaced = True
            yield from check_partition(result.key, asked)
    yield from _check_cursors(batch)
    yield from _check_read_time(request, batch.read_time, batch.results)
    if "gqlQuery" in request and not batch.query:
        return
    yield from _check_result_type(batch)
    yield from _check_skipped(batch)
    yield from _check_more_results(batch)
    anchored = any(part.get("op") == "HAS_ANCESTOR" for part in comparisons(batch.query))
    yield from _check_snapshot_version(batch, strong=anchored and not _eventual(request))
    for result in () if misplaced else batch.results:
        if batch.projection:
            yield from check_part_of_entity(result, history)
        else:  # a query without an ancestor may lag behind its read time
            yield from check_whole_entity(
                result, history, request, batch.read_time if anchored else None
            )


def check_aggregates(request: Message, reply: Aggregates) -> Iterator[Broken]:
    """One result holds a value under each alias (reply.aggregation)."""
    if len(reply.results) != 1:
        count = len(reply.results)
        raise Unusable(differs("reply.aggregation", "len(aggregationResults)", count, 1))
    found, expected = sorted(reply.results[0]), sorted(reply.aliases)
    if expected and found != expected:
        yield differs("reply.aggregation", "aggregateProperties", found, expected)
    if reply.more != "NO_MORE_RESULTS":
        yield differs("reply.aggregation", "moreResults", reply.more, "NO_MORE_RESULTS")
    yield from _check_read_time(request, reply.read_time, [])


def comparisons(query: Message) -> Iterator[Message]:
    """Each PropertyFilter and each CompositeFilter of a query."""
    pending: list[Any] = [query.get("filter") or {}]
    while pending:
        for part in pending.pop().values():
            pending += part.get("filters", ())
            yield part


def _deleted_version(key: v1.Key, history: History) -> int:
    """The version of the entity that a case has deleted last, or 0."""
    last = history.writes[key][-1] if key in history.writes else None
    if last and last.deletes and last.settled and last.previous and not last.previous.deletes:
        return last.previous.result.version if last.previous.result else 0
    return 0


def _check_result_type(batch: Batch) -> Iterator[Broken]:
    """The hosted service has labelled an empty keys-only batch FULL, so that is allowed."""
    names = set(batch.projection) - {"__key__"}
    expected = "PROJECTION" if names else "KEY_ONLY" if batch.projection else "FULL"
    if batch.result_type != expected and (batch.results or batch.result_type != "FULL"):
        yield differs("reply.result-type", "entityResultType", batch.result_type, expected)
    if batch.projection and not any("." in name for name in names):
        for result in batch.results:
            if result.properties.keys() - {"__key__"} != names:
                found = sorted(result.properties)
                yield differs("reply.result-type", "Entity.properties", found, sorted(names))


def _check_cursors(batch: Batch) -> Iterator[Broken]:
    cursors = [result.cursor for result in batch.results]
    if not all(cursors):
        yield unset("reply.cursors", "EntityResult.cursor")
    elif len(set(cursors)) < len(cursors):
        yield broken("reply.cursors", _("two results have the same cursor"))
    if cursors and not batch.end_cursor:
        yield unset("reply.cursors", "endCursor")


def _check_skipped(batch: Batch) -> Iterator[Broken]:
    if not 0 <= batch.skipped <= batch.offset or (batch.results and batch.skipped < batch.offset):
        yield differs("reply.skipped", "skippedResults", batch.skipped, batch.offset)
    if batch.skipped and not batch.skipped_cursor:
        yield unset("reply.skipped", "skippedCursor")


def _check_more_results(batch: Batch) -> Iterator[Broken]:
    allowed = ["NOT_FINISHED", "NO_MORE_RESULTS"]
    if batch.limit is not None:
        allowed.append("MORE_RESULTS_AFTER_LIMIT")
    if batch.query.get("endCursor"):
        allowed.append("MORE_RESULTS_AFTER_CURSOR")
    if batch.more not in allowed:
        yield differs("reply.more-results", "moreResults", batch.more, " / ".join(allowed))


def _check_snapshot_version(batch: Batch, strong: bool) -> Iterator[Broken]:
    """A query with an ancestor is strong in every edition, so it has a snapshot."""
    if not batch.snapshot_version:
        if strong and any(_stored(batch.results)):
            yield unset("reply.snapshot-version", "snapshotVersion")
    elif any(result.version > batch.snapshot_version for result in _stored(batch.results)):
        yield out_of_order("reply.snapshot-version", "EntityResult.version", "snapshotVersion")


def _check_read_time(
    request: Message, read_time: int | None, results: list[EntityResult]
) -> Iterator[Broken]:
    asked = v1.time(request.get("readOptions", {}), "readTime")
    if read_time is None:
        if not _eventual(request):
            yield unset("reply.times-set", "readTime")
    elif asked is not None and read_time != asked:
        yield differs("reply.times", "readTime", v1.as_datetime(read_time), v1.as_datetime(asked))
    elif any((result.update_time or 0) > read_time for result in _stored(results)):
        yield out_of_order("reply.times", "updateTime", "readTime")


def _stored(results: list[EntityResult]) -> Iterator[EntityResult]:
    return (result for result in results if result.key and not result.key.generated)


def _eventual(request: Message) -> bool:
    return bool(request.get("readOptions", {}).get("readConsistency") == "EVENTUAL")
