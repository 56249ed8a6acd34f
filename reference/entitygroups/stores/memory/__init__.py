"""The store in memory. It keeps entities as the objects that they are, and needs no thread."""

from entitygroups.stores.memory.storage import MemoryStorage

__all__ = ["MemoryStorage"]
