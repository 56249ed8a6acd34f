"""Wrong stores that the suite must catch. caught.json records the clauses that catch each."""

from . import aggregations, entities, keys, masks, partitions, queries, transactions, versions  # noqa: F401
from .planting import FAULTS

__all__ = ["FAULTS"]
