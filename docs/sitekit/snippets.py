"""Tells the code of an example from the comments and sample text that a translator may change."""

import ast
import re

from pygments.lexers import get_lexer_by_name

NOT_CODE = ("Token.Comment", "Token.Generic.Output", "Token.Generic.Prompt")


def tokens(text: str) -> list[tuple[str, str]]:
    lexer = get_lexer_by_name("pycon" if text.startswith(">>>") else "python")
    return [(str(kind), value) for kind, value in lexer.get_tokens(text)]


def has_comment(text: str) -> bool:
    return any(kind.startswith("Token.Comment") for kind, _ in tokens(text))


def is_code(text: str) -> bool:
    """Whether a message is an example. Only those with comments are messages."""
    if not text.startswith(">>>"):
        try:
            ast.parse(text)
        except SyntaxError:
            return False
    return has_comment(text)


def skeleton(text: str) -> list[str]:
    """The lines of code, without comments and with every string emptied.

    Printed output is left out, since it follows from the sample text and the doctest checks it.
    """
    code = "".join(
        "\0" if kind.startswith("Token.Literal.String") else value
        for kind, value in tokens(text)
        if not kind.startswith(NOT_CODE)
    )
    return [re.sub("\0+", '""', line).rstrip() for line in code.splitlines() if line.strip()]
