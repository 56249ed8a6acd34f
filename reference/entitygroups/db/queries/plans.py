"""Running a query, with the plan of an earlier one where that must be the same.

Planning costs as much as answering a small ancestor query. Without filters, a plan depends on
neither the ancestor nor the page, and programs repeat a few such queries many times.
"""

from functools import lru_cache

from entitygroups import query as rules
from entitygroups.core.datastore import Datastore
from entitygroups.core.editions import Edition
from entitygroups.core.keys import Partition
from entitygroups.query import Order, Page, Query, Source
from entitygroups.query.filters import check_key_in
from entitygroups.query.planning import Plan, plan_query
from entitygroups.query.running import run_plan

MOST_SORTS = 10


def run(query: Query, source: Source) -> Page:
    datastore = source if isinstance(source, Datastore) else source.datastore
    if query.filters or query.projection or len(query.orders) > MOST_SORTS:
        return rules.run(query, source)
    partition, edition = query.partition, datastore.edition
    _, branches, orders, distinct = unfiltered_plan(partition, query.kind, query.orders, edition)
    if query.ancestor is not None:
        check_key_in(partition, query.ancestor, edition)
    datastore.limits.check_query(query)
    return run_plan(Plan(query, branches, orders, distinct), source)


@lru_cache(maxsize=256)
def unfiltered_plan(
    partition: Partition, kind: str | None, orders: tuple[Order, ...], edition: Edition
) -> Plan:
    return plan_query(Query(partition, kind, orders=orders), edition)
