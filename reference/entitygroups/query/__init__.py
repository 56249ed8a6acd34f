"""Queries: describe one with ``Query``, and ``run`` it on a datastore or in a transaction.

Read the modules in this order: description, filters, planning, matching, running, projection,
aggregation, composite. Finding the results quickly is the work of ``stores``.
"""

from entitygroups.query.description import KEY, And, Filter, Or, Order, Query
from entitygroups.query.running import Page, Source, run

__all__ = ["KEY", "And", "Filter", "Or", "Order", "Page", "Query", "Source", "run"]
