"""Replies that a client can take: a lookup defers keys, and a query answers in batches."""

from collections.abc import Iterator, Sequence

from entitygroups.core.datastore import Reader
from entitygroups.core.keys import Key
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity
from entitygroups.edits.masks import Mask, masked
from entitygroups.query import Query, run
from entitygroups.server.api.messages import MAX_REPLY_BYTES, Message, MoreResults, ResultType
from entitygroups.server.api.values import (
    as_projected,
    write_entity,
    write_key,
    write_time,
    write_times,
)
from entitygroups.stores.cancellation import check_cancelled

Source = Reader | Transaction

KEYS_AT_ONCE = 50
MAX_BATCH = 300
MAX_HINTS = 100
MORE = {
    None: MoreResults.NO_MORE_RESULTS,
    "limit": MoreResults.MORE_RESULTS_AFTER_LIMIT,
    "cursor": MoreResults.MORE_RESULTS_AFTER_CURSOR,
}


def fill_lookup(
    reply: Message, source: Source, keys: Sequence[Key], mask: Mask | None, room: int
) -> None:
    """Answer for the first key, and for as many more as fit in ``room`` bytes (reply.lookup)."""
    for index, entity in enumerate(get_lazily(source, keys)):
        if entity is None:
            write_key(reply.missing.add().entity.key, keys[index])
            continue
        result = reply.found.add()
        write_full_result(result, entity, mask)
        room -= result.ByteSize()
        if room < 0 and index:
            del reply.found[-1]
            for key in keys[index:]:
                write_key(reply.deferred.add(), key)
            break
    read_time = source.read_time
    write_time(reply.read_time, read_time)
    for result in reply.missing:
        result.version = read_time


def get_lazily(source: Source, keys: Sequence[Key]) -> Iterator[Entity | None]:
    """Read a few at a time, so that what gets deferred is never loaded."""
    for start in range(0, len(keys), KEYS_AT_ONCE):
        yield from source.get(keys[start : start + KEYS_AT_ONCE])


def write_full_result(result: Message, entity: Entity, mask: Mask | None) -> None:
    """Write a stored entity, or the part of it that a mask names (reply.entities)."""
    write_entity(result.entity, entity.key, masked(entity.properties, mask))
    write_times(result, entity)


class Batcher:
    """Remembers where large entities cut a batch short, and loads fewer for the batch after it."""

    def __init__(self) -> None:
        self._sizes: dict[bytes | None, int] = {}

    def fill(self, batch: Message, source: Source, query: Query, mask: Mask | None) -> None:
        """Answer with as many results as fit (reply.cursors, reply.skipped, reply.more-results)."""
        size = self._sizes.pop(query.start, MAX_BATCH)
        limit = size if query.limit is None else min(size, query.limit)
        page = run(query._replace(limit=limit), source)
        results, room, count = batch.entity_results, MAX_REPLY_BYTES, 0
        for entity in page.entities:
            check_cancelled()
            result = results.add()
            if query.keys_only or query.projection:
                values = {name: as_projected(value) for name, value in entity.properties.items()}
                write_entity(result.entity, entity.key, values)
            else:
                write_full_result(result, entity, mask)
            result.cursor = page.cursor(count + 1)
            if (room := room - result.ByteSize()) < 0 and count:
                del results[-1]
                break
            count += 1

        batch.end_cursor = end = page.cursor(count)
        if page.skipped:
            batch.skipped_results, batch.skipped_cursor = page.skipped, page.cursor(0)
        batch.entity_result_type = result_type(query)
        if count < len(page.entities) or (page.more == "limit" and limit != query.limit):
            batch.more_results = MoreResults.NOT_FINISHED
            if count < MAX_BATCH // 2:
                if len(self._sizes) >= MAX_HINTS:
                    self._sizes.clear()
                self._sizes[end] = 2 * count
        else:
            batch.more_results = MORE[page.more]


def result_type(query: Query) -> Message:
    """What each result of the batch holds (reply.result-type)."""
    if query.keys_only:
        return ResultType.KEY_ONLY
    return ResultType.PROJECTION if query.projection else ResultType.FULL
