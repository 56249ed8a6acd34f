"""Wrong implementations that the suite must catch. caught.json says which clauses catch each."""

from . import (  # noqa: F401
    aggregations,
    embedded,
    entities,
    gql,
    keys,
    masks,
    metadata,
    modes,
    options,
    partitions,
    queries,
    transactions,
    versions,
)
from .planting import FAULTS

__all__ = ["FAULTS"]
