"""The store on MongoDB, which places the groups, keeps the snapshots and commits across nodes."""

from entitygroups.stores.mongodb.storage import MongoStorage

__all__ = ["MongoStorage"]
