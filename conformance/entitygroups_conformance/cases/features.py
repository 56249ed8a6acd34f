"""Features: the parts of Datastore that an implementation may leave out.

A case has the features whose words it uses, so that no label can drift from what the case does.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ..i18n import N_


@dataclass(frozen=True)
class Feature:
    """`words` are those of the case language. A case names a feature without any in ``needs``."""

    description: str
    words: str = ""
    basic: bool = False  # an adapter has it unless its `hello` lists its features
    mode: bool = False  # a way of running, which a server cannot be asked about


FEATURES = {
    "queries": Feature(N_("Queries"), "query aggregate gql", basic=True),
    "transactions": Feature(N_("Transactions"), "begin", basic=True),
    "cursors": Feature(
        N_("Starting or ending a query at a cursor"),
        "start end cursor skipped_cursor results.cursor",
        basic=True,
    ),
    "namespaces": Feature(N_("Namespaces"), "namespace __namespace__", basic=True),
    "projections": Feature(N_("Projection queries"), "project distinct_on", basic=True),
    "disjunctions": Feature(N_("IN, NOT IN, != and OR"), "in not-in != or", basic=True),
    "insert-update": Feature(N_("Inserts and updates, beside puts"), "insert update", basic=True),
    "id-allocation": Feature(N_("Allocating and reserving IDs"), "allocate reserve", basic=True),
    "read-only": Feature(N_("Read-only transactions"), "read-only", basic=True),
    "embedded-entities": Feature(N_("Entities as property values"), "entity", basic=True),
    "aggregations": Feature(N_("Count, sum and average"), "aggregate aggregation"),
    "versions": Feature(
        N_("Entity versions, and writes that depend on one"),
        "base_version on_conflict results.version results.conflicted",
    ),
    "masks": Feature(N_("Reading or writing only some properties"), "mask"),
    "projects": Feature(N_("Other projects than the run's own"), "project_id"),
    "databases": Feature(N_("Other databases than the run's own"), "database_id"),
    "default-namespace": Feature(N_("Writing to a server's default namespace")),
    "embedded-keys": Feature(N_("Embedded entities that have a key"), "entity.key"),
    "meanings": Feature(N_("Values with a meaning"), "meaning"),
    "metadata": Feature(
        N_("Queries for namespaces, kinds and properties"), "__namespace__ __kind__ __property__"
    ),
    "result-cursors": Feature(
        N_("A cursor for each result, and for the skipped results"),
        "results.cursor skipped skipped_cursor",
    ),
    "gql": Feature(N_("Queries written in GQL"), "gql"),
    "scatter": Feature(N_("Sampling keys with __scatter__"), "__scatter__"),
    "entity-group-version": Feature(
        N_("Reading a group's version from __entity_group__"), "__entity_group__"
    ),
    "times": Feature(
        N_("The times of entities, reads and commits"),
        "time base_time results.created results.updated",
    ),
    "read-time": Feature(N_("Reading the past"), "read_time"),
    "eventual-reads": Feature(N_("Choosing the consistency of a read"), "consistency"),
    "transforms": Feature(N_("Property transforms"), "transforms results.transformed"),
    "late-ids": Feature(N_("Assigning a transaction's IDs at its commit")),
    "v1": Feature(N_("Requests that only the Datastore v1 API can express"), "v1"),
    "locks": Feature(N_("Pessimistic concurrency: writers wait for readers"), mode=True),
    "lag": Feature(N_("Queries without an ancestor miss recent commits"), mode=True),
    "required-indexes": Feature(N_("Refusing a query that lacks its composite index"), mode=True),
}
BASIC = frozenset(name for name, feature in FEATURES.items() if feature.basic)
MODES = frozenset(name for name, feature in FEATURES.items() if feature.mode)


def features_of(words: Iterable[str]) -> frozenset[str]:
    """The features that these words of the case language belong to."""
    return frozenset(name for word in words for name in _features_with(word))


@cache
def _features_with(word: str) -> list[str]:
    return [name for name, feature in FEATURES.items() if word in feature.words.split()]


def in_order(names: Iterable[str]) -> tuple[str, ...]:
    """Features as the table lists them, and then any that it does not know."""
    wanted = set(names)
    return (*(name for name in FEATURES if name in wanted), *sorted(wanted - FEATURES.keys()))
