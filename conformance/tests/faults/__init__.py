"""Wrong stores that the suite must catch. `python -m faults`, run in this folder's parent, rewrites caught.json."""

from . import entities, keys, queries, transactions  # noqa: F401
from .planting import FAULTS

__all__ = ["FAULTS"]
