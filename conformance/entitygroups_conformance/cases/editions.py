"""The editions by name. Each clause says in which of them it holds."""

EDITIONS = ("gae-2008", "gae-2009", "datastore", "firestore", "firestore-groups")
DEFAULT_EDITION = "datastore"
