"""Wrong stores that the suite must catch. caught.json records the clauses that catch each."""

from . import entities, keys, queries, transactions  # noqa: F401
from .planting import FAULTS

__all__ = ["FAULTS"]
