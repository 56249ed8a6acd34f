"""Running a query: the rules check it, and the store finds one page of its results."""

from collections.abc import Collection
from typing import Literal, NamedTuple, Protocol, cast

from entitygroups.core.datastore import Datastore, Reader
from entitygroups.core.keys import Key
from entitygroups.core.storage import Entities, View
from entitygroups.core.transactions import Transaction
from entitygroups.core.values import Entity
from entitygroups.query.description import Query
from entitygroups.query.matching import matches
from entitygroups.query.planning import Plan, plan_query

Source = Datastore | Reader | Transaction


class Page(Protocol):
    """Results, after the offset and within the limit (query.limit).

    An entity may be a bare key, or have only its projected values (query.keys-only,
    query.projection). Two pages are equal if they have the same results and versions.
    """

    entities: list[Entity]
    skipped: int
    more: Literal["limit", "cursor"] | None
    """What cut the page short, or None if no further result exists (query.more)."""

    def cursor(self, count: int | None = None) -> bytes:
        """The cursor after this many of the entities, or after all (query.cursor)."""


class Searchable(Protocol):
    """What queries ask of a storage's snapshots and updates."""

    def search(self, plan: Plan, stale: Entities) -> Page:
        """Also answer for the metadata kinds, and take a cursor from the reversed query.

        (metadata.namespaces, metadata.kinds, metadata.properties, query.cursor-reversed)
        """


class PlannedSearch(NamedTuple):
    """A plan as ``core`` sees it: a ``core.storage.Search``."""

    plan: Plan

    @property
    def ancestor(self) -> Key | None:
        return self.plan.query.ancestor

    def covers(self, entity: Entity) -> bool:
        return matches(self.plan, entity)

    def answer(self, view: View, stale: Entities) -> Page:
        return cast(Searchable, view).search(self.plan, stale)


def run(query: Query, source: Source) -> Page:
    return run_plan(checked_plan(query, source), source)


def checked_plan(query: Query, source: Source, summed: Collection[str] = ()) -> Plan:
    """Refuse a query that breaks a rule, or that lacks its index."""
    plan = plan_query(query, source.edition)
    datastore = source if isinstance(source, Datastore) else source.datastore
    datastore.limits.check_query(plan.query, summed)
    return plan


def run_plan(plan: Plan, source: Source) -> Page:
    return source.search(PlannedSearch(plan))
