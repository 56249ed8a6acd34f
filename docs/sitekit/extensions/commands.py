"""``.. command:: MODULE``: the reference of a command, from its ``build_parser()``."""

import argparse
import importlib
from collections.abc import Iterator
from dataclasses import dataclass

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from . import messages, widgets


@dataclass(frozen=True)
class Argument:
    anchor: str
    usage: str
    options: list[str]  # none for a positional argument
    help: str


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


def arguments(parser: argparse.ArgumentParser) -> list[Argument]:
    formatter = argparse.HelpFormatter(parser.prog)
    return [
        Argument(
            nodes.make_id(f"{parser.prog} {(a.option_strings or [a.dest])[-1]}"),
            formatter._format_action_invocation(a),
            list(a.option_strings),
            formatter._expand_help(a) if a.help else "",
        )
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
            listed = arguments(parser)
            texts = [summary, *(argument.help for argument in listed)]
            messages.by_page[self.env.docname] += filter(None, texts)
            body = widgets.make("command", summary=summary, arguments=listed)
            sections.append(widgets.section(parser.prog, body))
        return sections


def setup(app: Sphinx) -> None:
    app.add_directive("command", Command)
