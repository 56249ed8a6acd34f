"""Reading a case's queries, aggregations and GQL bindings."""

from typing import Any

from . import validation
from .query import OPERATORS, And, Condition, Filter, Or, Order, Query
from .strict_yaml import Map, Seq, unknown
from .validation import at, fields, mapping, text, wrong
from .value_reader import Read, ValueReader

METADATA_KINDS = ("__namespace__", "__kind__", "__property__")
AGGREGATIONS = ("count", "sum", "avg")


class QueryReader(ValueReader):
    """Adds queries to the terms that can be read."""

    def cursor(self, data: Any, line: int) -> Any:
        """A cursor: a capture, or text that no implementation is likely to have issued."""
        return self.value(text(data, line), line)

    def query(self, data: Any, line: int) -> Query:
        """A query."""
        readers: dict[str, Read] = {
            "kind": text,
            "namespace": text,
            "project_id": text,
            "database_id": text,
            "ancestor": self.key,
            "where": self.list_of(self._condition),
            "order": self.list_of(_order),
            "keys_only": validation.boolean,
            "project": self.list_of(text),
            "distinct_on": self.list_of(text),
            "start": self.cursor,
            "end": self.cursor,
            "offset": validation.integer,
            "limit": validation.integer,
        }
        given = self.read_fields(fields(mapping(data, line), (), readers), readers)
        for name in given.keys() & {"where", "order", "project", "distinct_on"}:
            given[name] = tuple(given[name])
        query = Query(**given)
        self.words.update(kind for kind in METADATA_KINDS if kind == query.kind)
        if any(order.property == "__scatter__" for order in query.order):
            self.words.add("__scatter__")
        return query

    def _condition(self, data: Any, line: int) -> Condition:
        if isinstance(data, Map) and len(data) == 1:
            [name] = data
            if name not in ("and", "or"):
                raise unknown(name, ("and", "or"), line)
            self.words.add(name)
            parts = tuple(self.list_of(self._condition)(*at(data, name)))
            return Or(parts) if name == "or" else And(parts)
        if not isinstance(data, Seq) or len(data) != 3:
            raise wrong('[stars, ">=", 3]', data, line)
        operator = validation.choice(data[1], line, OPERATORS)
        self.words.add(operator)
        return Filter(text(data[0], line), operator, self.value(data[2], line))

    def aggregation(self, data: Any, line: int) -> dict[str, str]:
        """An aggregation, as the protocol carries it."""
        operators = fields(mapping(data, line), (), (*AGGREGATIONS, "as")).keys() - {"as"}
        if len(operators) != 1:
            raise wrong("{count: all} / {sum: stars} / {avg: stars}", data, line)
        [operator] = operators
        aggregation = {"op": operator}
        if operator != "count":
            aggregation["property"] = text(*at(data, operator))
        elif data["count"] != "all":
            aggregation["up_to"] = str(validation.integer(*at(data, "count")))
        if "as" in data:
            aggregation["alias"] = text(*at(data, "as"))
        return aggregation

    def bindings(self, data: Any, line: int) -> dict[str, Any]:
        """The bindings of a GQL query, under the protocol's name for their kind."""
        if isinstance(data, Seq):
            return {"positional": self.list_of(self._binding)(data, line)}
        return {"named": {name: self._binding(*at(data, name)) for name in mapping(data, line)}}

    def _binding(self, data: Any, line: int) -> dict[str, Any]:
        if isinstance(data, Map) and "cursor" in data:
            return self.read_fields(fields(data, ("cursor",)), {"cursor": self.cursor})
        return {"value": self.value(data, line)}


def _order(data: Any, line: int) -> Order:
    return Order(text(data, line).removeprefix("-"), data.startswith("-"))
