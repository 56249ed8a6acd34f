"""An executable specification of Datastore keys, entity groups and transactions."""
