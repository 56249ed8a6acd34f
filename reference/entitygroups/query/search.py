"""Finding the matches of one branch of a query, in order, through the narrowest index.

Sorted by key, the candidates come from the kind index or from the indexes of the equalities.
Sorted by a property, they come from that property's index, unless the former are fewer.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, groupby, islice, repeat

from entitygroups.core.sortable import AFTER
from entitygroups.core.values import Entity
from entitygroups.query.conditions import NEXT_KEY, Branch, Condition
from entitygroups.query.description import KEY
from entitygroups.query.indexes import Entry, Indexes
from entitygroups.query.planning import Plan, Position, is_fixed

FIRST_BATCH, LARGEST_BATCH = 32, 512

Match = tuple[Position, Entity | None]
"""The entity is None if the index alone showed that it matches."""


class Search:
    """Starts at ``start`` or somewhat before it. ``usable`` names the properties with an index."""

    def __init__(
        self, plan: Plan, branch: Branch, indexes: Indexes, usable: Collection[str], start: Position
    ) -> None:
        self.plan, self.branch, self.indexes, self.usable = plan, branch, indexes, usable
        fixed: list[bytes] = []  # what every match has for the leading sorts
        for name, descending in plan.orders:
            if not is_fixed(branch, name):
                break
            fixed.append((max if descending else min)(branch[name].equal))
        self.fixed = tuple(fixed)
        self.lead = len(fixed)  # the first sort on which matches differ
        self.start = start[self.lead :] if start[: self.lead] == self.fixed else ()
        self.is_over = (
            bool(start and fixed) and plan.rank(self.fixed) < plan.rank(start)[: self.lead]
        )
        self.equalities = []
        for name, condition in branch.items():
            for value in condition.equal if name in usable else ():
                self.equalities.append(indexes.prefix(name) + value)

    def matches(self) -> Iterator[Match]:
        name, descending = self.plan.orders[self.lead]
        if self.is_over:
            return iter(())
        if name == KEY:
            paths = self.candidates(descending, self.start[0] if self.start else None)
            if self.index_decides():
                return zip(zip(paths), repeat(None))  # a path is the whole position
            return chain.from_iterable(self.test((path, path) for path in paths))
        if name in self.usable:
            return self.by_property()
        return iter(self.sorted(self.candidates(False)))

    def index_decides(self) -> bool:
        for name, condition in self.branch.items():
            if condition.excluded or not (name == KEY or (condition.fixed and name in self.usable)):
                return False
        return len(self.plan.orders) == 1

    def candidates(self, reverse: bool, start: bytes | None = None) -> Iterator[bytes]:
        """In key order, the paths that pass the filters on the key and the indexed equalities."""
        low, high = self.branch[KEY].low, self.branch[KEY].high
        if start is not None:
            low, high = (low, min(high, start + NEXT_KEY)) if reverse else (max(low, start), high)
        if len(self.equalities) > 1:
            return self.indexes.common_paths(self.equalities, low, high, reverse)
        prefix = self.equalities[0] if self.equalities else self.indexes.all
        return self.indexes.paths(prefix, low, high, reverse)

    def sorted(self, paths: Iterable[bytes]) -> list[Match]:
        found: list[Match] = [
            (position, entity)
            for entity in self.indexes.load(paths)
            for position in self.plan.positions(entity)
        ]
        return sorted(found, key=self.plan.rank_of)

    def test(self, entries: Iterator[Entry]) -> Iterator[list[Match]]:
        """For each entry, the matches that belong at its value. Entities load in batches."""
        low, high = self.branch[KEY].low, self.branch[KEY].high
        limit = self.plan.query.limit
        size = FIRST_BATCH if limit is None else min(limit + 2, FIRST_BATCH)
        while batch := list(islice(entries, size)):
            inside = [entry for entry in batch if low <= entry[1] < high]
            entities = self.indexes.load([path for _, path in inside])
            for (value, _), entity in zip(inside, entities, strict=True):
                here = (*self.fixed, value)
                positions = self.plan.positions(entity)
                yield [(one, entity) for one in positions if one[: len(here)] == here]
            yield from [[]] * (len(batch) - len(inside))
            size = min(2 * size, LARGEST_BATCH)

    def by_property(self) -> Iterator[Match]:
        """Follow the sorted property's index while counting the candidates in key order.

        If the count ends first there are few of them, and it is quicker to sort those.
        """
        narrowed = self.equalities or (self.branch[KEY].low, self.branch[KEY].high) != (b"", AFTER)
        if not narrowed:
            yield from self.in_order(chain.from_iterable(self.test(self.entries())))
            return
        uncounted = self.candidates(False)
        counted = list(islice(uncounted, FIRST_BATCH))
        if len(counted) < FIRST_BATCH:
            yield from self.sorted(counted)
            return
        are_few = False

        def until_counted() -> Iterator[Match]:
            nonlocal are_few
            for matches in self.test(self.entries()):
                yield from matches
                if (path := next(uncounted, None)) is None:
                    are_few = True
                    return
                counted.append(path)

        reached: Position = ()
        for match in self.in_order(until_counted()):
            if are_few:  # cut short, so the last run of ties is not whole
                break
            reached = self.plan.rank_of(match)
            yield match
        if are_few:
            yield from (m for m in self.sorted(counted) if self.plan.rank_of(m) > reached)

    def in_order(self, matches: Iterator[Match]) -> Iterator[Match]:
        """An index breaks ties by key, so further sorts are made here, one run at a time."""
        if self.plan.orders[self.lead + 1].name == KEY:
            yield from matches
            return
        for _, run in groupby(matches, lambda match: match[0][self.lead]):
            yield from sorted(run, key=self.plan.rank_of)

    def entries(self) -> Iterator[Entry]:
        (name, reverse), (second, second_reverse) = self.plan.orders[self.lead : self.lead + 2]
        prefix, condition = self.indexes.prefix(name), self.branch.get(name) or Condition()
        low, high = condition.low, condition.high
        ties_reverse = second_reverse if second == KEY else reverse
        if self.start:  # finish the cursor's run of ties, then go on beyond its value
            value, path = self.start[:2]
            first, last = value, value + AFTER
            if second == KEY:
                at = value + path
                first, last = (first, at + NEXT_KEY) if ties_reverse else (at, last)
            yield from self.indexes.entries(prefix, first, last, ties_reverse)
            low, high = (low, min(high, value)) if reverse else (max(low, value + AFTER), high)
        if ties_reverse == reverse:
            yield from self.indexes.entries(prefix, low, high, reverse)
        else:
            yield from self.indexes.entries_with_ties_reversed(prefix, low, high, reverse)
