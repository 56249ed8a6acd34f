"""Replies that a client can take: a lookup defers keys, and a query answers in batches."""

from collections.abc import Iterator, Sequence

from entitygroups.core.datastore import Datastore
from entitygroups.core.keys import Key
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity
from entitygroups.query import Query, run
from entitygroups.server.api.masks import Mask, overlay
from entitygroups.server.api.messages import MAX_REPLY_BYTES, Message, MoreResults, ResultType
from entitygroups.server.api.values import as_projected, write_key, write_result

KEYS_AT_ONCE = 50
MAX_BATCH = 300
MAX_HINTS = 100
MORE = {
    None: MoreResults.NO_MORE_RESULTS,
    "limit": MoreResults.MORE_RESULTS_AFTER_LIMIT,
    "cursor": MoreResults.MORE_RESULTS_AFTER_CURSOR,
}


def fill_lookup(
    reply: Message,
    source: Datastore | Transaction,
    keys: Sequence[Key],
    mask: Mask | None,
    room: int,
) -> None:
    """Answer for the first key, and for as many more as fit in ``room`` bytes."""
    found = source.get(keys) if len(keys) <= KEYS_AT_ONCE else get_lazily(source, keys)
    for index, entity in enumerate(found):
        if entity is None:
            write_key(reply.missing.add().entity.key, keys[index])
            continue
        result = reply.found.add()
        write_result(result, masked(entity, mask))
        if len(keys) > 1 and (room := room - result.ByteSize()) < 0 and index:
            del reply.found[-1]
            for key in keys[index:]:
                write_key(reply.deferred.add(), key)
            return


def get_lazily(source: Datastore | Transaction, keys: Sequence[Key]) -> Iterator[Entity | None]:
    """Read from one snapshot, a few at a time, so that what gets deferred is never loaded."""
    if isinstance(source, Datastore):
        source = Transaction(Datastore(source.store, source.edition._replace(max_groups=None)))
        try:
            yield from get_lazily(source, keys)
        finally:
            source.rollback()
        return
    for start in range(0, len(keys), KEYS_AT_ONCE):
        yield from source.get(keys[start : start + KEYS_AT_ONCE])


def masked(entity: Entity, mask: Mask | None) -> Entity:
    if mask is None:
        return entity
    return entity._replace(properties=overlay({}, entity.properties, mask))


class Batcher:
    """Remembers where large entities cut a batch short, and loads fewer for the batch after it."""

    def __init__(self) -> None:
        self._sizes: dict[bytes | None, int] = {}

    def fill(
        self, batch: Message, source: Datastore | Transaction, query: Query, mask: Mask | None
    ) -> None:
        size = self._sizes.pop(query.start, MAX_BATCH)
        limit = size if query.limit is None else min(size, query.limit)
        page = run(query._replace(limit=limit), source)
        results, room, count = batch.entity_results, MAX_REPLY_BYTES, 0
        for entity in page.entities:
            if query.projection:
                values = {name: as_projected(value) for name, value in entity.properties.items()}
                entity = Entity(entity.key, values)
            result = results.add()
            write_result(result, masked(entity, mask))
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


def result_type(query: Query) -> int:
    if query.keys_only:
        return ResultType.KEY_ONLY
    return ResultType.PROJECTION if query.projection else ResultType.FULL
