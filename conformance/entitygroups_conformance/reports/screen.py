"""Printing lines: in colour on a terminal, and plain elsewhere. Text never becomes markup."""

import sys
from collections.abc import Iterable

from .text import visible

Line = tuple[str, str]  # a style of the rich library, and text


def show(lines: Iterable[Line], cut: bool = False) -> None:
    """Print lines. With `cut`, a terminal shows only as much of each as fits on one row."""
    if not sys.stdout.isatty():
        print(as_text(lines))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console()
    for style, text in lines:
        line = Text(_row(text), style)
        if cut:
            line.truncate(console.width, overflow="ellipsis")
        console.print(line, soft_wrap=True)


def as_text(lines: Iterable[Line]) -> str:
    """Lines without their styles."""
    return "\n".join(_row(text) for _style, text in lines)


def _row(text: str) -> str:
    return visible(text).replace("\n", " ")
