"""What the dialects have in common: keywords, sorts, numbers, and the errors of parsing."""

import re
from functools import lru_cache
from typing import Any, TypeVar

from lark import Lark, Token, Transformer, Tree, UnexpectedInput
from lark.exceptions import VisitError

from entitygroups.core.errors import BadQueryError

T = TypeVar("T")

MAX_NESTING = 32
MAX_TOKENS = 50_000
MAX_CACHED_CHARACTERS = 1000
WORD_END = r"(?![\w$]|[^\x00-\x7f])"
COMMON_KEYWORDS = "select from where and order by limit offset"
COMMON_GRAMMAR = rf"""
orders: _ORDER _BY order ("," order)*
order: property [DIRECTION]

DISTINCT.2: /distinct{WORD_END}/i
DIRECTION: /(asc|desc){WORD_END}/i
CONSTANT.2: /(true|false|null){WORD_END}/i
NUMBER: /[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?/i

%ignore /[ \t\n\r\f\v]+/
"""
CONSTANTS = {"true": True, "false": False, "null": None}


def dialect(grammar: str, keywords: str) -> Lark:
    """Make a parser. The keyword ``select`` is ``_SELECT`` in the grammar, and takes any case.

    Patterns are ASCII unless they say otherwise, or ``ſ`` would count as a case of ``s``.
    """
    words = f"{COMMON_KEYWORDS} {keywords}".split()
    terminals = "".join(f"_{word.upper()}.2: /{word}{WORD_END}/i\n" for word in words)
    return Lark(grammar + terminals + COMMON_GRAMMAR, parser="lalr", g_regex_flags=re.ASCII)


def parse(parser: Lark, text: str, builder: Transformer[Token, T]) -> T:
    """Build a statement, or raise BadQueryError. A builder refuses with a ValueError."""
    read = cached_syntax_tree if len(text) <= MAX_CACHED_CHARACTERS else syntax_tree
    try:
        return builder.transform(read(parser, text))
    except UnexpectedInput as error:
        at = error.pos_in_stream or 0
        ended = getattr(getattr(error, "token", None), "type", None) == "$END"
        cause = "it ends too early" if ended else f"unexpected {text[at : at + 30]!r}"
    except VisitError as error:
        if not isinstance(error.orig_exc, ValueError):
            raise error.orig_exc from None
        cause = str(error.orig_exc)
    raise BadQueryError(f"cannot parse the GQL: {cause}")


def syntax_tree(parser: Lark, text: str) -> Tree[Token]:
    progress, depth = parser.parse_interactive(text), 0
    for count, token in enumerate(progress.iter_parse(), 1):
        depth += (token == "(") - (token == ")")
        if depth > MAX_NESTING:
            raise BadQueryError(f"in GQL, parentheses nest at most {MAX_NESTING} deep")
        if count > MAX_TOKENS:
            raise BadQueryError(f"a query in GQL has at most {MAX_TOKENS} words and symbols")
    tree: Tree[Token] = progress.feed_eof()  # type: ignore[no-untyped-call]
    return tree


cached_syntax_tree = lru_cache(maxsize=256)(syntax_tree)


def number_or_constant(token: Token) -> Any:
    """A number is an integer unless it has a point or an exponent."""
    if token.type == "CONSTANT":
        return CONSTANTS[token.lower()]
    return int(token) if token.lstrip("+-").isdecimal() else float(token)


def is_descending(direction: Token | None) -> bool:
    return direction is not None and direction.lower() == "desc"
