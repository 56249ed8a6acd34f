"""Replies that a client can take: a lookup defers keys, and a query answers in batches."""

from collections.abc import Iterator, Sequence

from entitygroups.core.datastore import Reader
from entitygroups.core.keys import Key
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity
from entitygroups.edits.masks import Mask
from entitygroups.query import Query, run
from entitygroups.query.running import Page
from entitygroups.server.api.messages import MAX_REPLY_BYTES, Message, MoreResults, ResultType
from entitygroups.server.api.results import ResultWriter
from entitygroups.server.api.values import as_projected, write_entity, write_key, write_time

Source = Reader | Transaction

KEYS_AT_ONCE = 50
MAX_BATCH = 300
MAX_HINTS = 100
MORE = {
    None: MoreResults.NO_MORE_RESULTS,
    "limit": MoreResults.MORE_RESULTS_AFTER_LIMIT,
    "cursor": MoreResults.MORE_RESULTS_AFTER_CURSOR,
}


class Batcher:
    """Fills each reply with its first result, and as many more as fit."""

    def __init__(self) -> None:
        self._writer = ResultWriter()
        self._size_hints: dict[bytes | None, int] = {}  # by the cursor at which a batch starts

    def fill_lookup(
        self, reply: Message, source: Source, keys: Sequence[Key], mask: Mask | None, room: int
    ) -> None:
        """Defer the keys whose entities do not fit in ``room`` bytes (reply.lookup)."""
        missing = []
        for index, entity in enumerate(get_lazily(source, keys)):
            if entity is None:
                missing.append(keys[index])
                continue
            room -= self._writer.write(reply.found.add(), entity, mask)
            if room < 0 and index:
                del reply.found[-1]
                for key in keys[index:]:
                    write_key(reply.deferred.add(), key)
                break
        read_time = source.read_time
        write_time(reply.read_time, read_time)
        for key in missing:
            write_key(reply.missing.add(version=read_time).entity.key, key)

    def fill_query(self, batch: Message, source: Source, query: Query, mask: Mask | None) -> None:
        """Say where the batch ends, and why (reply.cursors, reply.skipped, reply.more-results)."""
        size = self._size_hints.pop(query.start, MAX_BATCH)
        limit = size if query.limit is None else min(size, query.limit)
        page = run(query._replace(limit=limit), source)
        count = self._write_results(batch.entity_results, page, query, mask)
        batch.entity_result_type = result_type(query)
        batch.end_cursor = page.cursor(count)
        if page.skipped:
            batch.skipped_results = page.skipped
            batch.skipped_cursor = page.cursor(0)
        if count < len(page.entities) or (page.more == "limit" and limit != query.limit):
            batch.more_results = MoreResults.NOT_FINISHED
            self._hint_at_size(batch.end_cursor, 2 * count)
        else:
            batch.more_results = MORE[page.more]

    def _write_results(self, results: Message, page: Page, query: Query, mask: Mask | None) -> int:
        """Return how many of the page's entities fit."""
        room, is_whole = MAX_REPLY_BYTES, not (query.keys_only or query.projection)
        for count, entity in enumerate(page.entities):
            result = results.add()
            if is_whole:
                room -= self._writer.write(result, entity, mask)
            else:
                room -= write_projection(result, entity)
            result.cursor = cursor = page.cursor(count + 1)
            room -= len(cursor)
            if room < 0 and count:
                del results[-1]
                return count
        return len(page.entities)

    def _hint_at_size(self, start: bytes, size: int) -> None:
        """Where large entities have cut a batch short, load fewer for the batch after it."""
        if size < MAX_BATCH:
            if len(self._size_hints) >= MAX_HINTS:
                self._size_hints.clear()
            self._size_hints[start] = size


def get_lazily(source: Source, keys: Sequence[Key]) -> Iterator[Entity | None]:
    """Read a few at a time, so that what gets deferred is never loaded."""
    for start in range(0, len(keys), KEYS_AT_ONCE):
        yield from source.get(keys[start : start + KEYS_AT_ONCE])


def write_projection(result: Message, entity: Entity) -> int:
    """Write a key with its projected values, if any. Return the size."""
    values = {name: as_projected(value) for name, value in entity.properties.items()}
    write_entity(result.entity, entity.key, values)
    return len(result.SerializeToString())


def result_type(query: Query) -> Message:
    """What each result of the batch holds (reply.result-type)."""
    if query.keys_only:
        return ResultType.KEY_ONLY
    return ResultType.PROJECTION if query.projection else ResultType.FULL
