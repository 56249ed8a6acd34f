"""The GQL of App Engine's ``db``. A keyword may also be a name, as in ``FROM Order``."""

from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Transformer, v_args

from entitygroups.gql import syntax
from entitygroups.query import Order

GRAMMAR = rf"""
start: _SELECT [DISTINCT] selected [_FROM name] [where] [orders] [limit] [offset] _hint? ";"?
selected: "*" | name ("," name)*
where: _WHERE condition (_AND condition)*
condition: name OPERATOR operand
limit: _LIMIT [COUNT ","] COUNT
offset: _OFFSET COUNT
_hint: _HINT _PLAN

?operand: item | "(" item ("," item)* ")" -> items
?item: atom | FUNCTION "(" atom ("," atom)* ")" -> call
atom: PARAMETER | STRING | NUMBER | CONSTANT
?property: name
name: NAME | QUOTED

_PLAN: /(order|filter|ancestor)_first{syntax.WORD_END}/i
OPERATOR: /[<>!]=|[<>=]|i[ns]{syntax.WORD_END}/i
FUNCTION: /(key|user|geopt|datetime|date|time){syntax.WORD_END}/i
PARAMETER: /:(?u:\w+)/
STRING: /('[^'\n\r]*')+/
COUNT: /[0-9]+/
NAME: /(?u:\w+(\.\w+)*)/
QUOTED: /("[^"]*")+/

%ignore /(?u:\s+)/
"""
PARSER = syntax.dialect(GRAMMAR, keywords="hint")


class Term(NamedTuple):
    """A "literal" and its value, a "parameter" and its name, or a "list" or function of terms."""

    form: str
    content: Any

    def parameters(self) -> set[int | str]:
        if self.form in ("literal", "parameter"):
            return {self.content} if self.form == "parameter" else set()
        return {name for term in self.content for name in term.parameters()}


Condition = tuple[str, str, Term]


class Statement(NamedTuple):
    distinct: bool
    selected: tuple[str, ...]
    kind: str | None
    ancestor: Term | None
    filters: tuple[Condition, ...]
    orders: tuple[Order, ...]
    limit: int | None
    offset: int
    parameters: set[int | str]


@v_args(inline=True)
class Builder(Transformer[Token, Statement]):
    def start(self, *clauses: Any) -> Statement:
        distinct, selected, kind, conditions, orders, bounds, offset = clauses
        skipped, limit = bounds or (None, None)
        if skipped is not None and offset is not None:
            raise ValueError("the offset is given twice")
        conditions = conditions or ()
        ancestors = [term for _, operator, term in conditions if operator == "is"]
        if len(ancestors) > 1:
            raise ValueError("ANCESTOR IS can appear only once")
        return Statement(
            bool(distinct),
            selected,
            kind,
            ancestors[0] if ancestors else None,
            tuple(condition for condition in conditions if condition[1] != "is"),
            orders or (),
            limit,
            skipped or offset or 0,
            {name for _, _, term in conditions for name in term.parameters()},
        )

    def selected(self, *parts: Any) -> tuple[Any, ...]:
        return parts

    where = orders = selected

    def condition(self, name: str, token: Token, term: Term) -> Condition:
        operator = token.lower()
        if (name.lower() == "ancestor") != (operator == "is"):
            raise ValueError("ANCESTOR and IS go only with each other")
        if term.form == "list" and operator != "in":
            raise ValueError("only IN takes a list")
        return name, operator, term

    def order(self, name: str, direction: Token | None) -> Order:
        return Order(name, syntax.is_descending(direction))

    def limit(self, offset: Token | None, count: Token) -> tuple[int | None, int]:
        if int(count) < 1:
            raise ValueError("LIMIT must be at least 1")
        return None if offset is None else int(offset), int(count)

    def offset(self, count: Token) -> int:
        return int(count)

    def items(self, *terms: Term) -> Term:
        return Term("list", terms)

    def call(self, function: Token, *terms: Term) -> Term:
        return Term(function.lower(), terms)

    def atom(self, token: Token) -> Term:
        if token.type == "PARAMETER":
            return Term("parameter", int(token[1:]) if token[1:].isdecimal() else token[1:])
        if token.type == "STRING":
            return Term("literal", unquote(token))
        return Term("literal", syntax.number_or_constant(token))

    def name(self, token: Token) -> str:
        if token == '""':
            raise ValueError("a name must not be empty")
        return unquote(token) if token.type == "QUOTED" else str(token)


def unquote(text: str) -> str:
    """Inside quotes, the quote character is written twice."""
    return text[1:-1].replace(text[0] * 2, text[0])


@lru_cache(maxsize=256)
def parse(text: str) -> Statement:
    return syntax.parse(PARSER, text, Builder())
