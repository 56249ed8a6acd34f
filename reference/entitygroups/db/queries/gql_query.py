"""Queries that are written in GQL. Parameters are bound as values, and never parsed."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar

from entitygroups.core import keys as core
from entitygroups.core.errors import BadArgumentError, BadFilterError, BadQueryError, BadValueError
from entitygroups.db.datatypes import GeoPt
from entitygroups.db.instances import class_for_kind
from entitygroups.db.keys import Key
from entitygroups.db.operations import core_key
from entitygroups.db.queries.base import BaseQuery
from entitygroups.db.queries.filters import check_kindless, parameter
from entitygroups.db.users import User
from entitygroups.query import KEY, Filter

if TYPE_CHECKING:
    from entitygroups.gql.app_engine import Term

R = TypeVar("R")

TIME_FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M:%S", "datetime": "%Y-%m-%d %H:%M:%S"}


class GqlQuery(BaseQuery[R]):
    """A query in GQL, with values for its parameters ``:1``, ``:2`` and ``:name``."""

    def __init__(self: "GqlQuery[Any]", query_string: str, /, *args: Any, **kwds: Any) -> None:
        from entitygroups.gql.app_engine import parse

        app = kwds.pop("_app", None)
        self._app, self._namespace = app if isinstance(app, tuple) else (app, None)
        self._statement = statement = parse(query_string)
        self._model_class = statement.kind and class_for_kind(statement.kind)
        self._keys_only = statement.selected == (KEY,)
        self._projection = None if self._keys_only else statement.selected or None
        self._distinct, self._orders = statement.distinct, statement.orders
        for name in [item[0] for item in statement.filters] + [o.name for o in statement.orders]:
            self._check_indexed(name)
        self.bind(*args, **kwds)

    def bind(self, /, *args: Any, **kwds: Any) -> None:
        """Replace the values of the parameters."""
        given: list[tuple[int | str, Any]] = [*enumerate(args, 1), *kwds.items()]
        self._arguments = {name: parameter(value) for name, value in given}

    def run(self, **options: Any) -> Iterator[R]:
        """Iterate over the results, within the LIMIT and OFFSET unless options replace them."""
        bounds = {"limit": self._statement.limit, "offset": self._statement.offset}
        return super().run(**bounds | options)

    def _conditions(self) -> tuple[core.Key | None, Sequence[Filter]]:
        statement = self._statement
        if missing := statement.parameters - self._arguments.keys():
            raise BadArgumentError(f"parameter :{min(map(str, missing))} has no value")
        if unused := [n for n in self._arguments.keys() - statement.parameters if type(n) is int]:
            raise BadArgumentError(f"the query has no parameter :{min(unused)}")
        filters = []
        for name, operator, term in statement.filters:
            value = self._evaluate(term)
            self._check_condition(name, operator)
            if operator == "in" and type(value) is not list:
                raise BadArgumentError(f"IN takes a list, not {type(value).__name__}")
            values = value if type(value) is list and operator != "in" else [value]
            if not values:
                raise BadValueError(f"{operator} cannot compare with an empty list")
            filters += [Filter(name, operator, one) for one in values]
        if statement.kind is None:
            check_kindless(BadFilterError, filters=filters)
            check_kindless(BadArgumentError, orders=self._orders)
        return statement.ancestor and core_key(self._evaluate(statement.ancestor)), filters

    def _evaluate(self, term: "Term") -> Any:
        if term.form == "literal":
            return term.content
        if term.form == "parameter":
            return self._arguments[term.content]
        values = [*map(self._evaluate, term.content)]
        try:
            return values if term.form == "list" else self._call(term.form, values)
        except (TypeError, ValueError, OverflowError) as error:
            raise BadQueryError(f"{term.form.upper()} cannot take {values!r}: {error}") from None

    def _call(self, function: str, values: list[Any]) -> Any:
        match function, values:
            case "key", [str(encoded)]:
                return Key(encoded)
            case "key", _ if len(values) % 2 == 0:
                return Key.from_path(*values, namespace=self._namespace, _app=self._app)
            case "user", [str(email)]:
                return User(email)
            case "geopt", [latitude, longitude]:
                return GeoPt(latitude, longitude)
            case _, [str(text)] if function in TIME_FORMATS:
                moment = datetime.strptime(text, TIME_FORMATS[function])
                return moment.replace(year=1970) if function == "time" else moment
            case ("date", [_, _, _]) | ("datetime", _):
                return datetime(*values)
            case "time", _:
                return datetime(1970, 1, 1, *values)
        raise ValueError("the number or the types of the arguments are wrong")
