"""The store on MongoDB, which places the groups, keeps the snapshots and commits across nodes."""

from entitygroups.stores.mongodb.store import MongoStore

__all__ = ["MongoStore"]
