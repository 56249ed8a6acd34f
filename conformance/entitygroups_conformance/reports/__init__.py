"""Reports as files: JSON, JUnit XML, a badge, and a page that compares runs."""

import argparse
import importlib
from collections.abc import Sequence
from pathlib import Path

from ..errors import FileError
from ..files import save
from ..i18n import _
from ..run.results import Run

RENDERERS = {"json": "json_report", "junit": "junit", "badge": "badge", "html": "html"}


def add_file_arguments(parser: argparse.ArgumentParser, json: bool = True) -> None:
    """Add an option for each kind of report."""
    add = parser.add_argument_group(_("reports")).add_argument
    if json:
        add("--json", metavar="FILE", type=Path, help=_("write the results as JSON"))
    add("--junit", metavar="FILE", type=_not_json, help=_("write JUnit XML"))
    add("--badge", metavar="FILE", type=_not_json, help=_("write an SVG badge"))
    add("--html", metavar="FILE", type=_not_json, help=_("write a self-contained HTML page"))


def requested(args: argparse.Namespace) -> list[Path]:
    """The files that the options ask for."""
    return [path for option in RENDERERS if (path := getattr(args, option, None))]


def write_files(runs: Run | Sequence[Run], args: argparse.Namespace) -> None:
    """Write each report that the options ask for. One that fails does not cost the others."""
    runs = [runs] if isinstance(runs, Run) else runs
    errors = []
    for option, module in RENDERERS.items():
        if path := getattr(args, option, None):
            try:
                save(importlib.import_module(f"{__name__}.{module}").render(*runs), path)
            except FileError as error:
                errors.append(error)
    if errors:
        raise errors[0]


def _not_json(name: str) -> Path:
    """`report --html *.json` must not overwrite the first run."""
    if name.lower().endswith(".json"):
        raise argparse.ArgumentTypeError(_("this report is not JSON; give its own file name"))
    return Path(name)
