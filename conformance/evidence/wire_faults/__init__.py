"""Wrong Datastore v1 servers, each a few lines in front of a right one."""

from . import batches, commits, lookups, requests  # noqa: F401
from .planting import FAULTS, METHODS, Proxy

__all__ = ["FAULTS", "METHODS", "Proxy"]
