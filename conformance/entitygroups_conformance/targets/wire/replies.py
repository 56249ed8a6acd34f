"""The responses of Datastore v1, read into plain values with nothing left out or mended."""

import itertools
from typing import Any, NamedTuple, Self

from . import v1
from .v1 import Key, Value

RESULT_TYPES = ("RESULT_TYPE_UNSPECIFIED", "FULL", "PROJECTION", "KEY_ONLY")
MORE_RESULTS = (
    "MORE_RESULTS_TYPE_UNSPECIFIED",
    "NOT_FINISHED",
    "MORE_RESULTS_AFTER_LIMIT",
    "NO_MORE_RESULTS",
    "MORE_RESULTS_AFTER_CURSOR",
)


class EntityResult(NamedTuple):
    """An entity that a lookup or a query has read."""

    key: Key | None
    properties: dict[str, Value]
    version: int
    create_time: int | None
    update_time: int | None
    cursor: str

    @classmethod
    def read_all(cls, message: Any, name: str) -> list[Self]:
        """Read a repeated field."""
        return [
            cls(
                *v1.read_entity(data.get("entity") or {}),
                v1.number(data, "version"),
                v1.time(data, "createTime"),
                v1.time(data, "updateTime"),
                v1.token(data, "cursor"),
            )
            for data in v1.items(message, name)
        ]


class Lookup(NamedTuple):
    """A LookupResponse."""

    found: list[EntityResult]
    missing: list[EntityResult]
    deferred: list[Key]
    read_time: int | None

    @classmethod
    def read(cls, data: Any) -> Self:
        """Read the JSON form."""
        return cls(
            EntityResult.read_all(data, "found"),
            EntityResult.read_all(data, "missing"),
            [v1.read_key(key) for key in v1.items(data, "deferred")],
            v1.time(data, "readTime"),
        )


class Batch(NamedTuple):
    """A QueryResultBatch, and the query that it answers: as sent, or as parsed from GQL."""

    query: dict[str, Any]
    results: list[EntityResult]
    result_type: str
    more: str
    end_cursor: str
    skipped: int
    skipped_cursor: str
    snapshot_version: int
    read_time: int | None

    @classmethod
    def read(cls, data: Any, query: dict[str, Any]) -> Self:
        """Read the JSON form."""
        return cls(
            query,
            EntityResult.read_all(data, "entityResults"),
            v1.enum(data, "entityResultType", RESULT_TYPES),
            v1.enum(data, "moreResults", MORE_RESULTS),
            v1.token(data, "endCursor"),
            v1.number(data, "skippedResults"),
            v1.token(data, "skippedCursor"),
            v1.number(data, "snapshotVersion"),
            v1.time(data, "readTime"),
        )

    @property
    def limit(self) -> int | None:
        """The query's limit."""
        return None if self.query.get("limit") is None else v1.integer(self.query["limit"])

    @property
    def offset(self) -> int:
        """The query's offset."""
        return v1.number(self.query, "offset")

    @property
    def projection(self) -> list[str]:
        """The names that the query projects."""
        projected = v1.items(self.query, "projection")
        return [v1.text(each.get("property") or {}, "name") for each in projected]


class Aggregates(NamedTuple):
    """An AggregationResultBatch, and the query that it answers."""

    query: dict[str, Any]
    results: list[dict[str, Value]]
    more: str
    read_time: int | None

    @classmethod
    def read(cls, data: Any, query: dict[str, Any]) -> Self:
        """Read the JSON form."""
        results = [
            v1.read_entity({"properties": result.get("aggregateProperties")}).properties
            for result in v1.items(data, "aggregationResults")
        ]
        more = v1.enum(data, "moreResults", MORE_RESULTS)
        return cls(query, results, more, v1.time(data, "readTime"))

    @property
    def aliases(self) -> list[str]:
        """The name of each aggregation's result. Those without an alias are numbered."""
        aggregations, numbers = v1.items(self.query, "aggregations"), itertools.count(1)
        return [each.get("alias") or f"property_{next(numbers)}" for each in aggregations]


class MutationResult(NamedTuple):
    """What came of one mutation."""

    key: Key | None
    version: int
    create_time: int | None
    update_time: int | None
    conflict: bool
    transform_results: list[Value]


class Commit(NamedTuple):
    """A CommitResponse."""

    results: list[MutationResult]
    index_updates: int
    commit_time: int | None

    @classmethod
    def read(cls, data: Any) -> Self:
        """Read the JSON form."""
        results = [
            MutationResult(
                None if result.get("key") is None else v1.read_key(result["key"]),
                v1.number(result, "version"),
                v1.time(result, "createTime"),
                v1.time(result, "updateTime"),
                v1.flag(result, "conflictDetected"),
                [v1.read_value(value) for value in v1.items(result, "transformResults")],
            )
            for result in v1.items(data, "mutationResults")
        ]
        return cls(results, v1.number(data, "indexUpdates"), v1.time(data, "commitTime"))
