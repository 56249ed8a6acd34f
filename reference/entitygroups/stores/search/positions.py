"""A result's position is its form for each sort of the query, joined, and inverted if descending.

Results are in the byte order of their positions, which is all that merging and cursors need.
"""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import product
from math import prod
from operator import itemgetter

from entitygroups.contents.limits import MAX_INDEX_ENTRIES
from entitygroups.core.errors import BadRequestError
from entitygroups.core.values import Entity
from entitygroups.query.description import KEY, Filter
from entitygroups.query.matching import is_in_scope, sort_values
from entitygroups.query.planning import Plan
from entitygroups.stores.encoding.forms import directed, form_of, path_form
from entitygroups.stores.encoding.keys import encode_path
from entitygroups.stores.search.conditions import Branch
from entitygroups.stores.search.indexes import Index, forms_of
from entitygroups.stores.search.snapshots import IndexReader

Forms = tuple[bytes, ...]  # a position before it is joined

Match = tuple[bytes, bytes, Entity | None]
"""A position, the path of the entity there, and the entity if it had to be loaded."""

POSITION, ENTITY = itemgetter(0), itemgetter(2)


class Matcher:
    """Tests entities against a query without an index."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.query, self.orders = plan, plan.query, plan.orders
        self.branches = [Branch(filters, plan.query.ancestor) for filters in plan.branches]

    @cached_property
    def _names(self) -> set[str]:
        filtered = {item.name for filters in self.plan.branches for item in filters}
        return filtered.union(name for name, _ in self.orders) - {KEY}

    @cached_property
    def _filters(self) -> list[list[Filter]]:
        return [[*map(with_form, filters)] for filters in self.plan.branches]

    def matches(self, entities: Iterable[tuple[bytes, Entity]]) -> list[Match]:
        """The results among these paths and entities, in no order."""
        return [
            (b"".join(forms), path, entity)
            for path, entity in entities
            for forms in self.positions(entity, path)
        ]

    def load_sorted(self, reader: IndexReader, paths: Collection[bytes]) -> list[Match]:
        """The results among the entities at these paths, in order."""
        entities = reader.load(Index(self.query.partition, self.query.kind), [*paths])
        return sorted(self.matches(zip(paths, entities, strict=True)), key=POSITION)

    def positions(self, entity: Entity, path: bytes) -> list[Forms]:
        """Where an entity appears, if it matches and has every sorted property.

        It appears once, at its first position, or in a projection once for each combination of
        the projected values (query.lists, query.projection).
        """
        if not is_in_scope(self.query, entity.key):
            return []
        held = {name: forms_of(entity, path, name) for name in self._names}
        held[KEY] = [path_form(path)]
        found: list[Forms] = []
        for filters in self._filters:
            if by_sort := sort_values(filters, self.orders, held):
                found += self._positions_by(by_sort, entity)
        if len(found) < 2:
            return found
        projected = [
            at for at, (name, _) in enumerate(self.orders) if name in self.query.projection
        ]
        first: dict[Forms, Forms] = {}
        for forms in sorted(found):
            first.setdefault(tuple(forms[at] for at in projected), forms)
        return list(first.values())

    def _positions_by(self, by_sort: list[Collection[bytes]], entity: Entity) -> Iterable[Forms]:
        choices = []
        for (name, descending), usable in zip(self.orders, by_sort, strict=True):
            forms = sorted(directed(form, descending) for form in usable)
            choices.append(forms if name in self.query.projection else forms[:1])
        if prod(map(len, choices)) > MAX_INDEX_ENTRIES:
            raise BadRequestError(
                f"entity {entity.key} has over {MAX_INDEX_ENTRIES} combinations of the "
                "projected values, which no index could hold",
                clause="entity.index-entries",
            )
        return product(*choices)


def with_form(item: Filter) -> Filter:
    name, operator, value = item
    form = path_form(encode_path(value.path)) if name == KEY else form_of(value)
    return Filter(name, operator, form)
