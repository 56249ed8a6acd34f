"""A result's position is its form for each sort of the query, joined, and inverted if descending.

Results are in the byte order of their positions, which is all that merging and cursors need.
"""

from collections.abc import Collection, Iterable
from itertools import product
from math import prod
from operator import itemgetter

from entitygroups.contents.limits import MAX_INDEX_ENTRIES
from entitygroups.core.errors import BadRequestError
from entitygroups.core.values import Entity
from entitygroups.query.description import KEY
from entitygroups.query.planning import Plan
from entitygroups.stores.encoding.forms import directed, path_form
from entitygroups.stores.search.conditions import Branch
from entitygroups.stores.search.indexes import Index, forms_of
from entitygroups.stores.search.snapshots import Reader

Forms = tuple[bytes, ...]  # a position before it is joined

Match = tuple[bytes, bytes, Entity | None]
"""A position, the path of the entity there, and the entity if it had to be loaded."""

POSITION, ENTITY = itemgetter(0), itemgetter(2)


class Matcher:
    """Tests entities against a query without an index."""

    def __init__(self, plan: Plan) -> None:
        self.query, self.orders = plan.query, plan.orders
        self.branches = [Branch(filters, plan.query.ancestor) for filters in plan.branches]
        self.names = {name for name, _ in plan.orders} - {KEY}
        for branch in self.branches:
            self.names.update(branch.equal, branch.ascending)

    def matches(self, entities: Iterable[tuple[bytes, Entity]]) -> list[Match]:
        """The results among these paths and entities, in no order."""
        return [
            (b"".join(forms), path, entity)
            for path, entity in entities
            for forms in self.positions(entity, path)
        ]

    def load_sorted(self, reader: Reader, paths: Collection[bytes]) -> list[Match]:
        """The results among the entities at these paths, in order."""
        entities = reader.load(Index(self.query.partition, self.query.kind), [*paths])
        return sorted(self.matches(zip(paths, entities, strict=True)), key=POSITION)

    def positions(self, entity: Entity, path: bytes) -> list[Forms]:
        """Where an entity appears, if it matches and has every sorted property.

        It appears once, at its first position, or in a projection once for each combination of
        the projected values (query.lists, query.projection).
        """
        held = {name: forms_of(entity, path, name) for name in self.names}
        held[KEY] = [path_form(path)]
        found: list[Forms] = []
        for branch in self.branches:
            if path in branch.paths:
                found += self._positions_in(branch, held, entity)
        if len(found) < 2:
            return found
        projected = [
            at for at, (name, _) in enumerate(self.orders) if name in self.query.projection
        ]
        first: dict[Forms, Forms] = {}
        for forms in sorted(found):
            first.setdefault(tuple(forms[at] for at in projected), forms)
        return list(first.values())

    def _positions_in(
        self, branch: Branch, held: dict[str, Collection[bytes]], entity: Entity
    ) -> Iterable[Forms]:
        matching = dict(held)
        for name in branch.equal.keys() | branch.ascending.keys():
            matching[name] = branch.matching(name, held[name])
            if not matching[name]:
                return ()
        choices = []
        for name, descending in self.orders:
            forms = sorted(directed(form, descending) for form in matching[name])
            choices.append(forms if name in self.query.projection else forms[:1])
        if prod(map(len, choices)) > MAX_INDEX_ENTRIES:
            raise BadRequestError(
                f"entity {entity.key} has over {MAX_INDEX_ENTRIES} combinations of the "
                "projected values, which no index could hold",
                clause="entity.index-entries",
            )
        return product(*choices)
