"""Queries that are built by calling methods."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, Self, TypeVar, overload

from entitygroups.core import keys as core
from entitygroups.core.errors import BadFilterError, BadQueryError, BadValueError
from entitygroups.db.errors import NotSavedError, PropertyError
from entitygroups.db.instances import Instance
from entitygroups.db.keys import Key
from entitygroups.db.queries.base import BaseQuery, Cursor
from entitygroups.db.queries.filters import check_kindless, parameter
from entitygroups.query import KEY, Filter, Order

R = TypeVar("R")


class Query(BaseQuery[R]):
    """A query on one model class, or on every kind. Its methods add to it and return it."""

    _ancestor: core.Key | None = None
    _filters: tuple[Filter, ...] = ()

    @overload
    def __init__(
        self: "Query[Key]", model_class: Any = None, *, keys_only: Literal[True], **options: Any
    ) -> None: ...
    @overload
    def __init__(self, model_class: type[R], keys_only: bool = False, **options: Any) -> None: ...
    @overload
    def __init__(self: "Query[Any]", model_class: None = None, **options: Any) -> None: ...
    def __init__(  # type: ignore[misc]
        self,
        model_class: Any = None,
        keys_only: bool = False,
        cursor: Cursor = None,
        namespace: str | None = None,
        _app: str | None = None,
        distinct: bool = False,
        projection: Sequence[str] | None = None,
    ) -> None:
        self._model_class = model_class
        self._keys_only, self._distinct = bool(keys_only), bool(distinct)
        self._projection = projection or None
        self._app, self._namespace = _app, namespace
        if cursor is not None:
            self.with_cursor(cursor)

    def filter(self, property_operator: str, value: Any) -> Self:
        """Add a condition, such as ``filter("votes >", 10)``."""
        name, operator = split_condition(property_operator)
        if self._model_class is None:
            check_kindless(BadQueryError, filters=[Filter(name, operator, value)])
        self._check_condition(name, operator)
        if isinstance(value, list | tuple) != (operator == "in"):
            raise BadValueError("IN takes a list, and the other operators a single value")
        self._filters += (Filter(name, operator, parameter(value)),)
        return self

    def order(self, property: str) -> Self:
        """Add a sort, descending if the name starts with a minus sign."""
        order = order_of(property)
        model = self._model_class
        if model is None:
            check_kindless(BadQueryError, orders=[order])
        elif not (
            order.name in model._db_schema.declared or order.name == KEY or model._db_dynamic
        ):
            raise PropertyError(f"{model.kind()} has no property {order.name!r}")
        self._check_indexed(order.name)
        self._orders += (order,)
        return self

    def ancestor(self, ancestor: Instance | Key) -> Self:
        """Keep to this entity and its descendants."""
        key = ancestor.key() if isinstance(ancestor, Instance) else ancestor
        if not isinstance(key, Key):
            raise TypeError(f"an ancestor is an instance or a Key, not {type(key).__name__}")
        if not key._key.is_complete:
            raise NotSavedError("an ancestor needs a name or an ID", clause="key.complete")
        self._ancestor = key._key
        return self

    def _conditions(self) -> tuple[core.Key | None, Sequence[Filter]]:
        return self._ancestor, self._filters


def query_descendants(model_instance: Instance) -> Query[Any]:
    """Return a query for all that lies below an instance, of every kind."""
    return Query().ancestor(model_instance).filter(f"{KEY} >", model_instance)


@lru_cache(maxsize=1024)
def order_of(text: str) -> Order:
    return Order(text.removeprefix("-"), text.startswith("-"))


@lru_cache(maxsize=1024)
def split_condition(text: str) -> tuple[str, str]:
    match = re.fullmatch(r"\s*(\S+)(?:\s+(<=?|>=?|==?|!=|in))?\s*", text, re.IGNORECASE)
    if match is None:
        raise BadFilterError(f"{text!r} is not a property and one of = != < <= > >= IN")
    return match[1], (match[2] or "=").lower().replace("==", "=")
