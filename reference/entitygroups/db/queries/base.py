"""What Query and GqlQuery share: running, fetching, counting and cursors.

Google's client refuses a few queries that a server would answer, and so does this one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from operator import length_hint
from typing import Any, Generic, NoReturn, Self, TypeVar, overload

from entitygroups.core import keys as core
from entitygroups.core.errors import BadArgumentError, BadQueryError, BadRequestError, BadValueError
from entitygroups.core.values import Entity
from entitygroups.db import connection, urlsafe
from entitygroups.db.errors import PropertyError
from entitygroups.db.instances import instance_of
from entitygroups.db.keys import check_partition, wrap
from entitygroups.db.namespace_manager import partition
from entitygroups.db.options import QUERY, checked, is_eventual
from entitygroups.db.queries.batches import batches, read
from entitygroups.db.queries.filters import check_sorts, core_filters, is_merged
from entitygroups.db.queries.plans import run
from entitygroups.query import KEY, Filter, Order, Page
from entitygroups.query import Query as Description
from entitygroups.query.aggregation import count

R = TypeVar("R")

Cursor = str | bytes | None
MOST = 2**31 - 1  # the largest limit or offset


class Results(map, Generic[R]):  # type: ignore[type-arg]
    """Makes each instance when it is asked for."""

    def next(self) -> R:
        result: R = next(self)
        return result


class BaseQuery(Generic[R]):
    _model_class: Any = None
    _app: str | None = None
    _namespace: str | None = None
    _keys_only = False
    _projection: Sequence[str] | None = None
    _distinct = False
    _orders: tuple[Order, ...] = ()
    _start: bytes | None = None
    _end: bytes | None = None
    _last: tuple[Page, Iterator[Entity]] | None = None  # the latest batch, and its rest
    _merged = False

    def _conditions(self) -> tuple[core.Key | None, Sequence[Filter]]:
        """The ancestor, and filters that hold the values of ``db``."""
        raise NotImplementedError

    def is_keys_only(self) -> bool:
        return self._keys_only

    def projection(self) -> Sequence[str] | None:
        return self._projection

    def is_distinct(self) -> bool:
        return self._distinct

    def run(self, **options: Any) -> Iterator[R]:
        """Iterate over the results as they are now, fetching them in batches."""
        chosen = checked(options, QUERY)
        query = self._describe(chosen)
        pages = batches(query, is_eventual(chosen))
        entities = chain(self._take(next(pages)), chain.from_iterable(map(self._take, pages)))
        return Results(self._loader(query), entities)

    def fetch(self, limit: int | None, offset: int = 0, **options: Any) -> list[R]:
        """Return up to ``limit`` results, after skipping ``offset``."""
        chosen: Mapping[str, Any] = {"limit": limit, "offset": offset}
        eventual = False
        if options or not (type(limit) is type(offset) is int and limit >= 0 and offset >= 0):
            chosen = checked({**chosen, **options}, QUERY)
            eventual = is_eventual(chosen)
        query = self._describe(chosen)
        return [*map(self._loader(query), self._take(read(run, query, eventual)))]

    def get(self, **options: Any) -> R | None:
        """Return the first result, or None."""
        return next(self.run(limit=1, **options), None)

    def count(self, limit: int | None = 1000, **options: Any) -> int:
        """Count the results, up to ``limit``."""
        chosen = checked({"limit": limit, **options}, QUERY)
        total, page = read(count, self._describe(chosen), is_eventual(chosen), MOST)
        self._take(page)
        return total

    def cursor(self) -> bytes:
        """Return a cursor for the place after the last result that was taken."""
        if self._last is None:
            raise AssertionError("there is no cursor until the query has run")
        page, unread = self._last
        if self._merged:
            raise AssertionError("a query with IN or != has no cursor")
        return urlsafe.to_base64(page.cursor(len(page.entities) - length_hint(unread))).encode()

    def with_cursor(self, start_cursor: Cursor = None, end_cursor: Cursor = None) -> Self:
        """Keep to the results between these cursors."""
        self._start, self._end = decode_cursor(start_cursor), decode_cursor(end_cursor)
        return self

    def index_list(self) -> NoReturn:
        raise NotImplementedError("index_list is left out: connect(index_file=...) lists them")

    def __iter__(self) -> Iterator[R]:
        return self.run()

    @overload
    def __getitem__(self, place: int) -> R: ...
    @overload
    def __getitem__(self, place: slice) -> list[R]: ...
    def __getitem__(self, place: int | slice) -> R | list[R]:
        if isinstance(place, slice):
            start, stop = place.start or 0, place.stop
            if stop is None or start < 0 or stop < 0 or place.step not in (None, 1):
                raise ValueError("a slice of a query needs an end, no step and no negative bound")
            return self.fetch(stop - start, start) if stop >= start else []
        if not isinstance(place, int):
            raise TypeError(f"a query takes an integer or a slice, not {type(place).__name__}")
        if found := self[place : place + 1]:
            return found[0]
        raise IndexError(f"the query has no result number {place}")

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_last": None}

    def _take(self, page: Page) -> Iterator[Entity]:
        """Remember how far the results have been taken, for ``cursor``."""
        unread = iter(page.entities)
        self._last = page, unread
        return unread

    def _check_indexed(self, name: str) -> None:
        if self._model_class and name in self._model_class._db_schema.unindexed:
            raise PropertyError(f"Property {name!r} is not indexed", clause="value.unindexed")

    def _check_condition(self, name: str, operator: str) -> None:
        self._check_indexed(name)
        if self._keys_only and operator in ("in", "!="):
            raise BadQueryError("a keys-only query cannot use IN or !=")

    def _describe(self, options: Mapping[str, Any]) -> Description:
        ancestor, given = self._conditions()
        where = partition(self._app, self._namespace)
        if ancestor is not None and ancestor.partition != where:
            check_partition(ancestor, where.app, where.namespace, BadArgumentError)
        if where.app != connection.current.app:
            raise connection.current.foreign(where.app)
        keys_only = options.get("keys_only", self._keys_only)
        projection: tuple[str, ...] = ()
        if self._projection or self._distinct or "projection" in options:
            projection = self._projected(options)
        limit, offset = options.get("limit"), options.get("offset", 0)
        filters, self._merged = [], False
        if given:
            filters, self._merged = core_filters(given), is_merged(given)
            check_sorts(self._orders, given)
            if self._merged and keys_only:
                raise BadRequestError("a keys-only query cannot use IN or !=")
            if len(filters) < len(given):  # nothing is in an empty list
                limit, offset = 0, 0
        if projection and (keys_only or not self._model_class or KEY in projection):
            raise BadRequestError(f"a projection needs a kind, and neither keys_only nor {KEY}")
        return Description(
            where,
            self._model_class and self._model_class.kind(),
            ancestor,
            filters,
            self._orders,
            keys_only,
            projection,
            projection if self._distinct else (),
            decode_cursor(options["start_cursor"]) if "start_cursor" in options else self._start,
            decode_cursor(options["end_cursor"]) if "end_cursor" in options else self._end,
            offset if offset < MOST else MOST,
            limit if limit is None or limit < MOST else MOST,
        )

    def _projected(self, options: Mapping[str, Any]) -> tuple[str, ...]:
        if self._projection:
            checked({"projection": self._projection}, QUERY)
        elif self._distinct:
            raise BadQueryError("distinct needs a projection")
        own = tuple(self._projection or ())
        projection = tuple(options.get("projection", own))
        if self._distinct and projection != own:
            raise BadArgumentError("the projection of a distinct query cannot be replaced")
        return projection

    def _loader(self, query: Description) -> Callable[[Entity], Any]:
        if query.keys_only:
            return lambda entity: wrap(entity.key)
        if self._model_class is None:
            return instance_of
        schema = self._model_class._db_schema
        loader: Callable[[Entity], Any] = schema.load_partial if query.projection else schema.load
        return loader


def decode_cursor(cursor: Cursor) -> bytes | None:
    if cursor is None:
        return None
    if not isinstance(cursor, str | bytes):
        raise BadValueError(f"a cursor is text or bytes, not {type(cursor).__name__}")
    try:
        return urlsafe.from_base64(cursor if isinstance(cursor, str) else cursor.decode("latin-1"))
    except ValueError as error:
        raise BadValueError(f"{cursor[:60]!r} is not a cursor: {error}") from None
