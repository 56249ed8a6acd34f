"""The rules changed over the years. An edition is the set that held at one time, as data."""

from typing import NamedTuple

from entitygroups.core.errors import BadArgumentError


class Edition(NamedTuple):
    """The defaults are the rules of the first edition."""

    name: str
    leading_digits: bool = False  # a name may start with a digit
    max_name_bytes: int = 500
    namespaces: bool = False
    max_groups: int | None = 1  # in one transaction
    conflicts_by_group: bool = True  # or else only over the data that was read
    ancestor_queries_in_transactions: bool = False
    global_queries_in_transactions: bool = False  # those without an ancestor
    key_queries: bool = False
    kindless_queries: bool = False
    many_inequalities: bool = False
    queries_may_lag: bool = True
    scatter_property: bool = False
    group_metadata: bool = False  # a group's version can be read


GAE_2008 = Edition("gae-2008")
GAE_2009 = GAE_2008._replace(
    name="gae-2009", key_queries=True, kindless_queries=True, ancestor_queries_in_transactions=True
)
DATASTORE = GAE_2009._replace(
    name="datastore",
    leading_digits=True,
    max_name_bytes=1500,
    namespaces=True,
    max_groups=25,
    scatter_property=True,
    group_metadata=True,
)
FIRESTORE_GROUPS = DATASTORE._replace(  # Firestore, set to keep the old rules for transactions
    name="firestore-groups", many_inequalities=True, queries_may_lag=False
)
FIRESTORE = FIRESTORE_GROUPS._replace(
    name="firestore",
    max_groups=None,
    conflicts_by_group=False,
    global_queries_in_transactions=True,
    group_metadata=False,
)
EDITIONS = {
    edition.name: edition
    for edition in (GAE_2008, GAE_2009, DATASTORE, FIRESTORE, FIRESTORE_GROUPS)
}


def edition_named(name: str) -> Edition:
    if name not in EDITIONS:
        raise BadArgumentError(f"there is no edition {name!r}; choose from {', '.join(EDITIONS)}")
    return EDITIONS[name]
