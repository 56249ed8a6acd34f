"""The promises about each entity that a lookup or a query returns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ....i18n import _
from ...protocol import Message
from ..history import History, Write
from ..replies import EntityResult
from ..v1 import Key, Partition, Value
from . import Broken, Unusable, broken, differs, unset

Properties = dict[str, Value]
INDEX_VALUE = 18  # the meaning of a value that was read from an index


def check_partition(key: Key, asked: Partition) -> Iterator[Broken]:
    """A key names the partition of the request in full (reply.keys)."""
    for field, found, expected in zip(
        ("projectId", "databaseId", "namespaceId"), key.partition, asked, strict=True
    ):
        if found != expected:
            wrong = differs("reply.keys", f"partitionId.{field}", repr(found), repr(expected))
            if field == "namespaceId":
                raise Unusable(wrong)
            yield wrong


def check_part_of_entity(result: EntityResult, history: History) -> Iterator[Broken]:
    """A key or a projection is that of an entity, and a time in it is marked as an index value."""
    if result.key is None or result.key.generated:
        return
    writes = history.versions_of(result.key)
    if not writes and not history.unnamed:
        yield _never_written(result.key)
    for name, value in result.properties.items():
        if value.type == "integerValue" and value.meaning != INDEX_VALUE:
            stored = [(write.properties or {}).get(name) for write in writes]
            if stored and all(each and each.type == "timestampValue" for each in stored):
                yield differs("query.projection-time", "meaning", value.meaning, INDEX_VALUE)


def check_whole_entity(
    result: EntityResult, history: History, request: Message, read_time: int | None
) -> Iterator[Broken]:
    """An entity is one that was written, and has the version and the times of that write."""
    if result.key is None or result.key.generated:
        return
    if result.version <= 0:
        yield unset("reply.versions", "EntityResult.version")
    yield from check_times_set("EntityResult", result.create_time, result.update_time)
    writes, masked = history.versions_of(result.key), "propertyMask" in request
    sources = [write for write in writes if _may_have_stored(write, result.properties, masked)]
    if not sources and not history.unnamed:
        yield _unlike(result, writes)
    if read_time and len(sources) == 1 and reads_latest(request):
        sources[0].seen_at = max(sources[0].seen_at, read_time)
        if (sources[0].commit_time or 0) > read_time:
            yield out_of_order("reply.times", "commitTime", "readTime")
    results = [write.result for write in sources if write.result]
    if not results or len(results) < len(sources):
        return
    for clause, field, found, written in (
        ("reply.versions", "version", result.version, [r.version for r in results]),
        ("reply.times", "createTime", result.create_time, [r.create_time for r in results]),
        ("reply.times", "updateTime", result.update_time, [r.update_time for r in results]),
    ):
        if found and all(written) and found not in written:
            message = _("the {field} of {key} is not the one that its commit reported")
            yield broken(clause, message, field=field, key=result.key)


def reads_latest(request: Message) -> bool:
    """Whether a read is strong, and neither in a transaction nor in the past."""
    return request.get("readOptions", {}) in ({}, {"readConsistency": "STRONG"})


def check_times_set(message: str, created: int | None, updated: int | None) -> Iterator[Broken]:
    """A stored entity has both its times, in order (reply.times-set, reply.times)."""
    if created is None:
        yield unset("reply.times-set", f"{message}.createTime")
    elif updated is None:
        yield unset("reply.times-set", f"{message}.updateTime")
    elif updated < created:
        yield out_of_order("reply.times", "createTime", "updateTime")


def out_of_order(clause: str, lower: str, higher: str) -> Broken:
    """Two versions or two times are the wrong way round."""
    return broken(clause, _("{higher} is below {lower}"), lower=lower, higher=higher)


def same_properties(one: Properties, other: Properties) -> bool:
    """Whether two entities hold the same, in every way that a server must keep."""
    return one == other or set(_leaves(one)) == set(_leaves(other))


class Leaf(NamedTuple):
    """One value, at any depth of an entity.

    An array keeps its order only among elements with one index flag, so `place` counts those.
    """

    path: tuple[str, ...]
    type: str
    content: str
    meaning: int
    excluded: bool
    place: tuple[tuple[bool, int], ...]


def _leaves(
    properties: Properties, path: tuple[str, ...] = (), place: tuple[tuple[bool, int], ...] = ()
) -> Iterator[Leaf]:
    for name, value in properties.items():
        content = value.content
        if value.type == "entityValue":
            yield from _leaves(content.properties, (*path, name), place)
            content = content.key
        elif value.type == "arrayValue":
            counts = Counter[bool]()
            for element in content:
                counts[element.excluded] += 1
                position = (element.excluded, counts[element.excluded])
                yield from _leaves({name: element}, path, (*place, position))
            content = None
        elif value.type == "doubleValue":
            content += 0.0  # the sign of a zero is not promised
        yield Leaf((*path, name), value.type, repr(content), value.meaning, value.excluded, place)


def _may_have_stored(write: Write, properties: Properties, masked: bool) -> bool:
    if write.properties is None:
        return True
    if masked:
        return set(_leaves(_without_embedded(properties))) <= set(_leaves(write.properties))
    return same_properties(properties, write.properties)


def _without_embedded(properties: Properties) -> Properties:
    """The protos do not say what a mask that reaches into an embedded entity keeps around it."""
    return {name: value for name, value in properties.items() if value.type != "entityValue"}


def _unlike(result: EntityResult, writes: Iterable[Write]) -> Broken:
    found = list(_leaves(result.properties))
    for write in writes:
        marks = {leaf[:5] for leaf in _leaves(write.properties or {})}
        remarked = [leaf for leaf in found if leaf[:5] not in marks]
        if remarked and {leaf[:3] for leaf in found} <= {mark[:3] for mark in marks}:
            message = _("{name} came back with another index flag or meaning than it was given")
            return broken("reply.flags", message, name=f"{'.'.join(remarked[0].path):.80}")
    return _never_written(result.key)


def _never_written(key: Key | None) -> Broken:
    return broken("reply.entities", _("{key} came back as no write left it"), key=key)
