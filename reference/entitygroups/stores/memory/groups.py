"""Most ancestor queries ask for a small group, in some order. That is quicker with no index."""

from collections.abc import Collection
from datetime import datetime
from functools import cached_property
from operator import attrgetter

from entitygroups.core.values import Entity
from entitygroups.query.description import KEY, METADATA_KINDS
from entitygroups.query.planning import Plan
from entitygroups.stores.encoding.keys import encode_path
from entitygroups.stores.search.pages import NO_PROPERTIES, Page
from entitygroups.stores.search.positions import Matcher

SMALL_GROUP = 64
NATIVELY_ORDERED = [{int}, {str}, {datetime}]  # Python sorts a list of one of these as a query does

path_of = attrgetter("key.path")


class GroupPage(Page):
    """Only cursors and comparisons need positions, so they are worked out late."""

    def __init__(self, plan: Plan, results: list[Entity]) -> None:
        self.plan = plan
        self.entities = self._results = results[: plan.query.limit]
        if len(self._results) < len(results):
            self.more = "limit"
        if plan.query.keys_only:
            self.entities = [Entity(entity.key, NO_PROPERTIES) for entity in self._results]

    @cached_property
    def positions(self) -> list[bytes]:  # type: ignore[override]
        listed = ((encode_path(entity.key.path), entity) for entity in self._results)
        return [position for position, _, _ in Matcher(self.plan).matches(listed)]


def is_plain(plan: Plan) -> bool:
    """Whether a query does no more than sort and limit."""
    query = plan.query
    if query.filters or query.projection or plan.distinct or query.kind in METADATA_KINDS:
        return False
    return not (query.start or query.end or query.offset)


def page_of(plan: Plan, descendants: Collection[Entity]) -> Page | None:
    """Answer a plain query, unless it sorts by values of other types, or of several."""
    kind = plan.query.kind
    results = [entity for entity in descendants if entity.key.path[-1].kind == kind or not kind]
    for name, descending in reversed(plan.orders):
        if name == KEY:
            results.sort(key=path_of, reverse=descending)
            continue
        values = [entity.properties.get(name, ()) for entity in results]
        if {*map(type, values)} not in NATIVELY_ORDERED or "." in name:
            return None
        places = sorted(range(len(values)), key=values.__getitem__, reverse=descending)
        results = [results[place] for place in places]
    return GroupPage(plan, results)
