"""The GQL of the Datastore v1 API, translated into the fields of a structured query.

The translation judges only the text and its bindings. The rules of queries apply to its result.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from lark import Token, Transformer, v_args

from entitygroups.core.errors import BadQueryError
from entitygroups.gql import cloud_literals as literals
from entitygroups.gql import syntax
from entitygroups.gql.cloud_grammar import PARSER
from entitygroups.gql.cloud_literals import Fields

OPERATORS = {
    "=": "EQUAL",
    "!=": "NOT_EQUAL",
    "<": "LESS_THAN",
    "<=": "LESS_THAN_OR_EQUAL",
    ">": "GREATER_THAN",
    ">=": "GREATER_THAN_OR_EQUAL",
    "contains": "EQUAL",
    "in": "IN",
    "not in": "NOT_IN",
    "has ancestor": "HAS_ANCESTOR",
}
MIRRORED = {
    "<": ">",
    "<=": ">=",
    ">": "<",
    ">=": "<=",
    "in": "contains",
    "has descendant": "has ancestor",
}
BINDING_NAME = re.compile(r"(?!__.*__$)[A-Za-z_$][A-Za-z_$0-9]*")

Parameter = Any
"""A cursor's bytes, or a Value: the message itself, or its fields."""


def translate(
    text: str,
    partition: Fields,
    named: Mapping[str, Parameter],
    positional: Sequence[Parameter],
    allow_literals: bool,
) -> Fields:
    """Return the fields of a Query message, or those of an AggregationQuery.

    (gql.query, gql.aggregation, gql.syntax)
    """
    for name in named:
        if not BINDING_NAME.fullmatch(name):
            raise BadQueryError(f"{name[:60]!r} cannot be the name of a binding")
    numbered = {str(number): value for number, value in enumerate(positional, 1)}
    builder = Builder(partition, {**named, **numbered}, allow_literals)
    fields = syntax.parse(PARSER, text, builder)
    for number in numbered:
        if number not in builder.used:
            raise BadQueryError(f"the query does not use positional binding @{number}")
    return fields


@v_args(inline=True)
class Builder(Transformer[Token, Fields]):
    """Each method builds what the rule of its name in the grammar stands for."""

    def __init__(self, partition: Fields, bindings: Mapping[str, Parameter], allow_literals: bool):
        super().__init__()
        self.partition, self.bindings, self.allow_literals = partition, bindings, allow_literals
        self.used: set[str] = set()
        self.references: list[Fields] = []

    def simple_aggregation(
        self, aggregations: list[Fields], kind: str | None, where: Any
    ) -> Fields:
        return self.pipelined_aggregation(aggregations, self.query({}, kind, where))

    def pipelined_aggregation(self, aggregations: list[Fields], query: Fields) -> Fields:
        return {"aggregations": aggregations, "nested_query": query}

    def aggregations(self, *parts: Fields) -> list[Fields]:
        return list(parts)

    properties = aggregations

    def aggregation(self, function: Fields, alias: str | None) -> Fields:
        return {**function, "alias": alias}

    def count(self) -> Fields:
        return {"count": {}}

    def count_up_to(self, bound: Any) -> Fields:
        return {"count": {"up_to": {"value": count_of(bound, bits=64)}}}

    def sum(self, reference: Fields) -> Fields:
        return {"sum": {"property": reference}}

    def avg(self, reference: Fields) -> Fields:
        return {"avg": {"property": reference}}

    def query(self, selection: Fields, kind: str | None, where: Any, *clauses: Any) -> Fields:
        fields = {**selection, "filter": where}
        for clause in clauses:
            fields.update(clause or {})
        if kind is not None:
            fields["kind"] = [{"name": kind}]
        for reference in self.references:  # only now is the kind known
            first, *rest = names = reference.pop("names")
            reference["name"] = ".".join(rest if first == kind and rest else names)
        return fields

    def plain(self, selected: list[Fields]) -> Fields:
        return {"projection": [{"property": reference} for reference in selected]}

    def distinct(self, keyword: Token, selected: list[Fields]) -> Fields:
        return self.distinct_on(keyword, selected, selected)

    def distinct_on(self, keyword: Token, distinct: list[Fields], selected: list[Fields]) -> Fields:
        return {**self.plain(selected), "distinct_on": distinct}

    def everything(self) -> list[Fields]:
        return []

    def kind(self, name: str) -> str:
        return name

    def orders(self, *orders: Fields) -> Fields:
        return {"order": list(orders)}

    def order(self, reference: Fields, direction: Token | None) -> Fields:
        descending = syntax.is_descending(direction)
        return {"property": reference, "direction": "DESCENDING" if descending else "ASCENDING"}

    def limit(self, *positions: Any) -> Fields:
        cursor, count = cursor_and_count("LIMIT FIRST", positions)
        return {"end_cursor": cursor, "limit": None if count is None else {"value": count}}

    def offset(self, *positions: Any) -> Fields:
        cursor, count = cursor_and_count("OFFSET with +", positions)
        if cursor is not None and not isinstance(positions[0], bytes):
            raise ValueError("in OFFSET, the cursor comes before the count")
        return {"start_cursor": cursor, "offset": count}

    def number(self, token: Token) -> Any:
        self.check_literal(token)
        return syntax.number_or_constant(token)

    def any_of(self, *filters: Fields) -> Fields:
        return {"composite_filter": {"op": "OR", "filters": filters}}

    def all_of(self, *filters: Fields) -> Fields:
        return {"composite_filter": {"op": "AND", "filters": filters}}

    def is_null(self, reference: Fields, constant: Token) -> Fields:
        if constant.lower() != "null":
            raise ValueError(f"IS goes only with NULL; write = {constant}")
        return self.forward(reference, "=", self.scalar(constant))

    def forward(self, reference: Fields, comparator: str, value: Any) -> Fields:
        operator = OPERATORS[words(comparator)]
        return {"property_filter": {"property": reference, "op": operator, "value": value}}

    def backward(self, value: Any, comparator: str, reference: Fields) -> Fields:
        return self.forward(reference, MIRRORED.get(words(comparator), comparator), value)

    def bound_value(self, parameter: Parameter) -> Any:
        if isinstance(parameter, bytes):
            raise ValueError("a cursor can be bound only in LIMIT or OFFSET")
        return parameter

    def scalar(self, token: Token) -> Fields:
        self.check_literal(token)
        return literals.scalar_value(plain_value(token))

    def key(self, project: str | None, namespace: str | None, *path: Fields) -> Fields:
        self.check_literal("KEY")
        partition = dict(self.partition)
        if project is not None:
            partition["project_id"] = project
        if namespace is not None:
            partition["namespace_id"] = namespace
        return {"key_value": {"partition_id": partition, "path": path}}

    def project(self, token: Token) -> str:
        return literals.unquote(token)

    namespace = project

    def element(self, kind: str, identifier: Token) -> Fields:
        return literals.path_element(kind, plain_value(identifier))

    def array(self, *values: Any) -> Fields:
        self.check_literal("ARRAY")
        return {"array_value": {"values": values}}

    def blob(self, token: Token) -> Fields:
        self.check_literal("BLOB")
        return literals.blob_value(literals.unquote(token))

    def datetime(self, token: Token) -> Fields:
        self.check_literal("DATETIME")
        return literals.timestamp_value(literals.unquote(token))

    def binding(self, token: Token) -> Parameter:
        """A bound value is never parsed (gql.bindings)."""
        name = token.removeprefix("@")
        if name not in self.bindings:
            raise ValueError(f"nothing is bound to {token}")
        self.used.add(name)
        return self.bindings[name]

    def property(self, *names: str) -> Fields:
        """A name may begin with the query's kind, which ``query`` takes off."""
        self.references.append({"names": names})
        return self.references[-1]

    def name(self, token: Token) -> str:
        return literals.name_of(str(token))

    def check_literal(self, text: str) -> None:
        """Refuse a literal unless the request allows them (gql.literals)."""
        if not self.allow_literals:
            raise ValueError(f"{text[:60]} is a literal; bind its value, or set allow_literals")


def words(comparator: str) -> str:
    return " ".join(comparator.lower().split())


def plain_value(token: Token) -> Any:
    return literals.unquote(token) if token.type == "STRING" else syntax.number_or_constant(token)


def cursor_and_count(clause: str, positions: Sequence[Any]) -> tuple[bytes | None, int | None]:
    cursors = [position for position in positions if isinstance(position, bytes)]
    counts = [count_of(position, 32) for position in positions if not isinstance(position, bytes)]
    if len(cursors) > 1 or len(counts) > 1:
        raise ValueError(f"{clause} takes one cursor and one count")
    return next(iter(cursors), None), next(iter(counts), None)


def count_of(position: Any, bits: int) -> int:
    """A literal, or a bound Value, must be an integer."""
    if isinstance(position, int | float):
        return literals.integer(position, bits)
    if isinstance(position, bytes) or "integer_value" not in position:
        raise ValueError("the value bound to a count must be an integer")
    bound = position["integer_value"] if isinstance(position, dict) else position.integer_value
    return literals.integer(bound, bits)
