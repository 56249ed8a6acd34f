"""``.. command:: MODULE``: the reference of a command, from its ``build_parser()``."""

import argparse
import importlib
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from . import messages, widgets


def parsers(
    parser: argparse.ArgumentParser, summary: str | None = None
) -> Iterator[tuple[argparse.ArgumentParser, str]]:
    """Yield each subcommand that does something itself, with its description."""
    choosers = [a for a in parser._actions if isinstance(a, argparse._SubParsersAction)]
    if not choosers:
        yield parser, summary or parser.description or ""
    for chooser in choosers:
        summaries = {action.dest: action.help for action in chooser._choices_actions}
        for name, child in chooser.choices.items():
            yield from parsers(child, summaries.get(name))


def arguments(parser: argparse.ArgumentParser) -> list[tuple[str, str]]:
    formatter = argparse.HelpFormatter(parser.prog)
    return [
        (formatter._format_action_invocation(a), formatter._expand_help(a) if a.help else "")
        for a in parser._actions
        if a.help != argparse.SUPPRESS and not isinstance(a, argparse._HelpAction)
    ]


class Command(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        try:
            module = importlib.import_module(self.arguments[0])
        except ImportError as error:
            raise self.error(str(error)) from error
        sections: list[nodes.Node] = []
        for parser, summary in parsers(module.build_parser()):
            rows = arguments(parser)
            messages.found[self.env.docname] += filter(None, [summary, *dict(rows).values()])
            body = widgets.make("command", summary=summary, rows=rows)
            sections.append(widgets.section(parser.prog, body))
        return sections


def setup(app: Sphinx) -> None:
    app.add_directive("command", Command)
