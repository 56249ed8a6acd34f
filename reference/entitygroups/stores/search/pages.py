"""Running a query: merge its branches, and cut one page out of the results."""

import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import merge
from itertools import dropwhile, groupby, islice
from typing import Literal

from entitygroups.core.keys import Key
from entitygroups.core.values import Entity, Value, frozen
from entitygroups.query.description import METADATA_KINDS
from entitygroups.query.planning import Plan
from entitygroups.stores.cancellation import check_cancelled
from entitygroups.stores.encoding.forms import directed, form_of, forms_end, split_forms
from entitygroups.stores.encoding.keys import decode_path, encode_path
from entitygroups.stores.search import cursors, metadata
from entitygroups.stores.search.cursors import START, Gap, decode_cursor
from entitygroups.stores.search.indexes import Index, is_single, values_of
from entitygroups.stores.search.positions import ENTITY, POSITION, Match, Matcher
from entitygroups.stores.search.scans import Scan
from entitygroups.stores.search.snapshots import STEP, IndexReader, covers

NO_PROPERTIES = frozen({})


class Page:
    """``more`` says what cut the page short, and is None if no further result exists."""

    skipped = 0
    last_skipped = b""
    more: Literal["limit", "cursor"] | None = None

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.entities: list[Entity] = []
        self.positions: list[bytes] = []

    def cursor(self, count: int | None = None) -> bytes:
        """The cursor after this many of the page's entities, or after all (query.cursor)."""
        count = len(self.positions) if count is None else count
        position = self.positions[count - 1] if count else self.last_skipped
        if not position and self.plan.query.start:
            return self.plan.query.start
        return self._header + cursors.encode_position(self.plan, position)

    @cached_property
    def _header(self) -> bytes:
        return cursors.header(self.plan)

    def __eq__(self, other: object) -> bool:
        """Whether a second run gave the same answer. Versions stand for the values."""
        return isinstance(other, Page) and self._summary() == other._summary()

    def _summary(self) -> object:
        versions = [entity.updated for entity in self.entities]
        return self.positions, versions, self.skipped, self.more


def search(reader: IndexReader, plan: Plan, stale: Mapping[Key, Entity | None]) -> Page:
    """Answer as if the keys of ``stale`` held those entities."""
    page, query = Page(plan), plan.query
    start = decode_cursor(plan, query.start) if query.start else START
    end = decode_cursor(plan, query.end) if query.end else None
    if query.kind in METADATA_KINDS:
        matches = metadata.matches(reader, Matcher(plan), start)
    else:
        matches = all_matches(reader, plan, start, stale)
    if start is not START:
        bound = start.bound
        matches = dropwhile(lambda match: match[0] < bound, matches)
    if end is not None:
        matches = until(end.bound, page, matches)
    for position, _, _ in islice(matches, query.offset):
        page.skipped, page.last_skipped = page.skipped + 1, position
    projector = Projector(plan) if query.projection and not query.keys_only else None
    while taken := [*islice(matches, min(STEP, room_in(page)))]:
        check_cancelled()
        page.positions += map(POSITION, taken)
        entities = entities_of(reader, plan, taken)
        if projector:
            entities = [*map(projector.project, taken, entities)]
        page.entities += entities
    if not room_in(page) and next(matches, None):
        page.more = "limit"
    return page


def room_in(page: Page) -> int:
    limit = page.plan.query.limit
    return STEP if limit is None else limit - len(page.positions)


def all_matches(
    reader: IndexReader, plan: Plan, start: Gap, stale: Mapping[Key, Entity | None]
) -> Iterator[Match]:
    """What an index does not give in order is sorted here, as one more branch."""
    query, matcher = plan.query, Matcher(plan)
    kind = Index(query.partition, query.kind)
    hidden = {encode_path(key.path): held for key, held in stale.items() if covers(kind, key)}
    wanted = sys.maxsize if query.limit is None else query.offset + query.limit
    share = wanted // len(matcher.branches) + 1
    branches, unsorted = [], set()
    for branch in matcher.branches:
        scan = Scan(reader, matcher, branch, hidden)
        paths = scan.few_paths()
        if paths is None:
            reader.steps.build(scan.range.index, scan.range.group)
            paths = scan.range.unsorted_paths(reader)
            branches.append(scan.matches(start, plan.distinct, share))
        unsorted.update(paths)
    if unsorted or hidden:
        loose = matcher.load_sorted(reader, unsorted.difference(hidden))
        loose += matcher.matches((path, held) for path, held in hidden.items() if held)
        branches.append(iter(sorted(loose, key=POSITION)))
    if len(branches) == 1 and not plan.distinct:
        return branches[0]
    merged = merge(*branches, key=POSITION)
    if plan.distinct:
        runs = groupby(merged, lambda match: match[0][: forms_end(match[0], plan.distinct)])
    else:
        runs = groupby(merged, POSITION)
    return (next(run) for _, run in runs)


def until(bound: bytes, page: Page, matches: Iterator[Match]) -> Iterator[Match]:
    for match in matches:
        if match[0] >= bound:
            page.more = "cursor"
            return
        yield match


def entities_of(reader: IndexReader, plan: Plan, matches: list[Match]) -> list[Entity]:
    """The matches as whole entities, or as bare keys."""
    query = plan.query
    if query.keys_only:
        return [
            Entity(entity.key if entity else Key(query.partition, decode_path(path)), NO_PROPERTIES)
            for _, path, entity in matches
        ]
    unread = [path for _, path, entity in matches if entity is None]
    entities = reader.load(Index(query.partition, query.kind), unread)
    if len(entities) < len(matches):
        loaded = iter(entities)
        entities = [entity or next(loaded) for entity in map(ENTITY, matches)]
    return entities


class Projector:
    """Keeps the one value of each projected property that put an entity here (query.projection)."""

    def __init__(self, plan: Plan) -> None:
        self._projected = [
            (at, order)
            for at, order in enumerate(plan.orders)
            if order.name in plan.query.projection
        ]
        self._lists: dict[tuple[bytes, str], dict[bytes, Value]] = {}  # by path and name, then form

    def project(self, match: Match, entity: Entity) -> Entity:
        position, path, _ = match
        kept = {}
        for at, (name, descending) in self._projected:
            if is_single(entity, name):
                kept[name] = entity.properties[name]
                continue
            forms, _ = split_forms(position, at + 1)
            values = self._values_by_form(entity, path, name)
            if (form := directed(forms[at], descending)) in values:
                kept[name] = values[form]
        return Entity(entity.key, frozen(kept))

    def _values_by_form(self, entity: Entity, path: bytes, name: str) -> dict[bytes, Value]:
        values = self._lists.get((path, name))
        if values is None:
            values = {form_of(value): value for value in values_of(entity.properties, name)}
            if len(values) > 1:
                self._lists[path, name] = values
        return values
