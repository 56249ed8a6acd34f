"""The reference as a target. This is the suite's only way into it."""

from entitygroups.stores.opening import without_secrets

from .indexes import DeclaredIndexes
from .target import Reference

__all__ = ["DeclaredIndexes", "Reference", "without_secrets"]
