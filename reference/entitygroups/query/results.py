"""Running a query: merge its branches, and cut one page out of the matches."""

from collections.abc import Collection, Iterator
from heapq import merge
from itertools import dropwhile, groupby, islice
from operator import itemgetter
from typing import Literal

from entitygroups.core.datastore import Datastore
from entitygroups.core.keys import decode_key
from entitygroups.core.store import View
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity, index_form, indexed_values
from entitygroups.query import metadata
from entitygroups.query.cursors import Gap, decode_cursor, encode_cursor, header, is_past
from entitygroups.query.description import Query
from entitygroups.query.indexes import Indexes, build_indexes
from entitygroups.query.planning import Plan, Position
from entitygroups.query.search import Match, Search

POSITION = itemgetter(0)


class Page:
    """``more`` says what cut the page short, and is None if no further result exists."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.entities: list[Entity] = []
        self.positions: list[Position] = []
        self.skipped = 0
        self.last_skipped: Position = ()
        self.more: Literal["limit", "cursor"] | None = None

    def cursor(self, count: int | None = None) -> bytes:
        """The cursor after this many of the page's entities, or after all (query.cursor)."""
        count = len(self.positions) if count is None else count
        position = self.positions[count - 1] if count else self.last_skipped
        return (not position and self.plan.query.start) or encode_cursor(
            header(self.plan), position
        )

    def __eq__(self, other: object) -> bool:
        """Whether a second run gave the same answer. Versions stand for the values."""
        return isinstance(other, Page) and self._summary() == other._summary()

    def _summary(self) -> object:
        versions = [entity.version for entity in self.entities]
        return self.positions, versions, self.skipped, self.more


def run(query: Query, source: Datastore | Transaction) -> Page:
    plan = Plan(query, source.edition)
    if describing := query.kind in metadata.KINDS:
        metadata.check_metadata_query(plan)
    start = decode_cursor(plan, query.start) if query.start else None
    end = decode_cursor(plan, query.end) if query.end else None
    store = (source.datastore if isinstance(source, Transaction) else source).store
    on_demand = bool(plan.names) and not store.durable
    if on_demand:
        build_indexes(store, query, plan.worth_indexing())

    def read(view: View) -> Page:
        indexes = Indexes(metadata.Catalog(view, query) if describing else view, query)
        usable = indexes.built() if on_demand else plan.names  # a snapshot may predate an index
        return cut_page(plan, indexes, all_matches(plan, indexes, usable, start), end)

    return source.query(query.ancestor, read)


def all_matches(
    plan: Plan, indexes: Indexes, usable: Collection[str], start: Gap | None
) -> Iterator[Match]:
    position = start.position if start else ()
    found = [Search(plan, branch, indexes, usable, position).matches() for branch in plan.branches]
    matches = found[0] if len(found) == 1 else iter(merge(*found, key=plan.rank_of))
    if len(found) > 1 or plan.distinct:
        alike = groupby(matches, lambda match: match[0][: plan.distinct or None])
        matches = (next(run) for _, run in alike)
    if start:
        matches = dropwhile(lambda match: not is_past(plan, match[0], start), matches)
    return matches


def cut_page(plan: Plan, indexes: Indexes, matches: Iterator[Match], end: Gap | None) -> Page:
    page, query = Page(plan), plan.query
    if end:
        matches = until(end, page, matches)
    for position, _ in islice(matches, query.offset) if query.offset else ():
        page.skipped, page.last_skipped = page.skipped + 1, position
    taken = [*islice(matches, query.limit)]
    if len(taken) == query.limit and next(matches, None):
        page.more = "limit"
    page.positions = [*map(POSITION, taken)]
    page.entities = entities_of(plan, indexes, taken)
    return page


def until(end: Gap, page: Page, matches: Iterator[Match]) -> Iterator[Match]:
    for match in matches:
        if is_past(page.plan, match[0], end):
            page.more = "cursor"
            return
        yield match


def entities_of(plan: Plan, indexes: Indexes, matches: list[Match]) -> list[Entity]:
    """The matches as whole entities, as bare keys, or with only the projected values."""
    query, partition = plan.query, plan.query.partition
    if query.keys_only:
        return [
            Entity(
                entity.key
                if entity
                else decode_key(partition, partition.encoded + position[0], query.ancestor),
                {},
            )
            for position, entity in matches
        ]
    unread = [position[0] for position, entity in matches if entity is None]
    entities = indexes.load(unread) if unread else []
    if len(entities) < len(matches):
        loaded = iter(entities)
        entities = [entity or next(loaded) for _, entity in matches]
    if not query.projection:
        return entities
    return [project(plan, entity, match[0]) for entity, match in zip(entities, matches)]  # noqa: B905


def project(plan: Plan, entity: Entity, position: Position) -> Entity:
    """Keep the one value of each projected property that put the entity here (query.projection)."""
    forms = {order.name: form for order, form in zip(plan.orders, position, strict=True)}
    values = indexed_values(entity.properties, plan.query.projection)
    return Entity(entity.key, {n: value for n, value in values if index_form(value) == forms[n]})
