"""The promises about the replies to commits and to requests for IDs."""

from collections.abc import Iterator

from ....i18n import _
from ...protocol import Message
from ..history import History, Write
from ..replies import Commit, MutationResult
from ..v1 import Key, Value
from . import Broken, Unusable, broken, differs, unset, unwanted
from .entities import check_partition, check_times_set, out_of_order, same_properties

# Two values of one of these types have different index entries if they differ at all.
_PLAINLY_INDEXED = ("stringValue", "integerValue", "booleanValue")
_NUMBERS = ("integerValue", "doubleValue")
_RESULT_TYPES = {
    "setToServerValue": ("timestampValue",),
    "appendMissingElements": ("nullValue",),
    "removeAllFromArray": ("nullValue",),
}


def check_count(clause: str, field: str, found: int, expected: int) -> None:
    """Without one result for each request, no result can be matched with its request."""
    if found != expected:
        raise Unusable(differs(clause, f"len({field})", found, expected))


def check_new_key(asked: Key, key: Key | None, history: History) -> Iterator[Broken]:
    """A new key is the one that was asked for, with an ID that is still free (reply.new-keys)."""
    if key is None or not key.path:
        raise Unusable(unset("reply.new-keys", "MutationResult.key"))
    number = key.path[-1][1]
    if type(number) is not int or number <= 0 or key.path != asked.with_identifier(number).path:
        message = _("{key} is not {asked} with a positive ID")
        raise Unusable(broken("reply.new-keys", message, key=key, asked=asked))
    yield from check_partition(key, asked.partition)
    if key in history.issued:
        yield broken("reply.new-keys", _("{key} was given out twice"), key=key)
    if key in history.reserved:
        yield broken("request.reserve", _("{key} was given out after it was reserved"), key=key)
    history.issued.add(key)


def check_commit(request: Message, reply: Commit, writes: list[Write]) -> Iterator[Broken]:
    """Each result fits its mutation, and the write before it."""
    for write, result in zip(writes, reply.results, strict=True):
        yield from _check_result(write, result)
        if write.previous and write.previous.result and not write.overlapped:
            yield from _check_change(write, result, write.previous, write.previous.result)

    if reply.index_updates < 0 or (reply.index_updates and all(map(_changes_nothing, writes))):
        yield differs("reply.index-updates", "indexUpdates", reply.index_updates, 0)
    elif not reply.index_updates and any(map(_changes_an_index, writes)):
        yield unset("reply.index-updates", "indexUpdates")

    if request.get("mode") == "NON_TRANSACTIONAL":
        if reply.commit_time is not None:
            yield unwanted("reply.times", "commitTime")
    elif reply.commit_time is None:
        if writes:
            yield unset("reply.times-set", "commitTime")
    elif any((result.update_time or 0) > reply.commit_time for result in reply.results):
        yield out_of_order("reply.times", "updateTime", "commitTime")


def _check_result(write: Write, result: MutationResult) -> Iterator[Broken]:
    if result.key and result.key.path and not write.asked_for_id:
        yield unwanted("reply.mutations", "MutationResult.key")
    if result.conflict and not write.mutation.keys() & {"baseVersion", "updateTime"}:
        yield unwanted("reply.mutations", "conflictDetected")
    if result.conflict:
        return  # with no entity to conflict with, Google's Datastore emulator gives no version
    if result.version <= 0:
        yield unset("reply.versions", "MutationResult.version")
    transforms = write.mutation.get("propertyTransforms", ())
    found, expected = len(result.transform_results), len(transforms)
    if found != expected:
        yield differs("reply.mutations", "len(transformResults)", found, expected)
    for transform, value in zip(transforms, result.transform_results, strict=False):
        types = next((_RESULT_TYPES[op] for op in transform if op in _RESULT_TYPES), _NUMBERS)
        if value.type not in types:
            yield differs(
                "reply.mutations", "transformResults", value.type or "{}", " / ".join(types)
            )
    if write.deletes:
        if result.create_time is not None or result.update_time is not None:
            yield unwanted("reply.times", "MutationResult.createTime / updateTime")
    elif not write.overlapped:  # a later mutation of the same commit may have deleted it
        yield from check_times_set("MutationResult", result.create_time, result.update_time)
        creates = write.first or (write.previous and write.previous.deletes)
        if creates and 0 < (result.create_time or 0) < (result.update_time or 0):
            yield differs("reply.times", "createTime", "< updateTime", "= updateTime")


def _check_change(
    write: Write, result: MutationResult, previous: Write, before: MutationResult
) -> Iterator[Broken]:
    if write.deletes and previous.deletes:
        return
    changed = not result.conflict and _certainly_differ(write, previous)
    for clause, field, now, then in (
        ("reply.versions", "version", result.version, before.version),
        ("reply.times", "updateTime", result.update_time, before.update_time),
    ):
        if not (now and then):
            continue
        if result.conflict and not previous.deletes and now != then:
            message = _("the {field} of {key} is not the one that its commit reported")
            yield broken(clause, message, field=field, key=write.key)
        elif not result.conflict and (now < then or (changed and now == then)):
            message = _("the {field} of {key} did not increase with its change")
            yield broken(clause, message, field=field, key=write.key)
    if changed and 0 < (result.update_time or 0) < previous.seen_at:
        yield out_of_order("reply.times", "readTime", "MutationResult.updateTime")
    if result.create_time and before.create_time and result.create_time != before.create_time:
        message = _("the {field} of {key} is not the one that its commit reported")
        yield broken("reply.times", message, field="createTime", key=write.key)


def _certainly_differ(write: Write, previous: Write) -> bool:
    if write.deletes or previous.deletes:
        return True
    if write.properties is None or previous.properties is None:
        return False
    return not same_properties(write.properties, previous.properties)


def _changes_nothing(write: Write) -> bool:
    """Whether it certainly repeats the write before it, down to the sign of each zero."""
    previous = write.previous
    if not write.settled or previous is None or write.deletes or previous.deletes:
        return False
    return write.properties is not None and repr(write.properties) == repr(previous.properties)


def _changes_an_index(write: Write) -> bool:
    if not write.settled or not (write.first or write.previous):
        return False
    before = write.previous.properties if write.previous else {}
    after = write.properties
    if before is None or after is None:
        return False
    return any(_entry_differs(before.get(name), after.get(name)) for name in {*before, *after})


def _entry_differs(before: Value | None, after: Value | None) -> bool:
    values = [value for value in (before, after) if value is not None]
    if any(value.excluded or value.type not in _PLAINLY_INDEXED for value in values):
        return False
    return len(values) == 1 or values[0].content != values[1].content
