"""Queries: describe one with ``Query``, and ``run`` it on a datastore or in a transaction."""

from entitygroups.query.description import KEY, And, Filter, Or, Order, Query
from entitygroups.query.results import Page, run

__all__ = ["KEY", "And", "Filter", "Or", "Order", "Page", "Query", "run"]
