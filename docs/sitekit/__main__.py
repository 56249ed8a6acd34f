"""The commands behind ``tox run -e site`` and ``tox run -e catalogs``."""

import argparse
import shlex
import sys
from pathlib import Path

from babel import Locale, UnknownLocaleError, get_locale_identifier, parse_locale

from entitygroups_conformance.errors import SuiteError

from . import build, catalogs, checks, examples
from .extensions.examples import read
from .layout import BUILD, ENGLISH, Language, SiteError, languages, translations

MOST_FAULTS_SHOWN = 200


def language(code: str) -> Language:
    """Accept pt-br as well as pt_BR: Sphinx would silently build English for the first."""
    try:
        identifier = get_locale_identifier(parse_locale(code.replace("-", "_")))
        Locale.parse(identifier)
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{code!r} is not a locale such as pt_BR") from None
    return Language(identifier)


def build_site(args: argparse.Namespace) -> list[str]:
    for chosen in args.languages:
        if chosen not in languages():
            command = f"python3 run.py catalogs -- {chosen.code}"
            raise SiteError(f"{chosen.code} has no catalogs; start them with: {command}")
    site = args.output or BUILD / ("preview" if args.preview else "site")
    url = args.url and args.url.rstrip("/") + "/"
    faults = build.build(args.languages or languages(), site, preview=args.preview, url=url)
    print(f"Open {(site / 'index.html').resolve().as_uri()}")
    serve = f"python3 -m http.server -b 127.0.0.1 -d {shlex.quote(str(site))}"
    print(f"To use the Run buttons, serve it: {serve}")
    return faults


def update_catalogs(args: argparse.Namespace) -> list[str]:
    templates = catalogs.templates(build.sphinx(ENGLISH, None).messages)
    for chosen in args.languages or translations():
        if chosen != ENGLISH:
            catalogs.update(chosen, templates)
            print(f"{chosen.code}: {len(list(checks.gaps(chosen, templates)))} left to translate")
    return []


def check_wording(args: argparse.Namespace) -> list[str]:
    return [
        fault for chosen in args.languages or translations() for fault in checks.mistakes(chosen)
    ]


def run_examples(args: argparse.Namespace) -> list[str]:
    sessions = [session for path in args.pages for session in examples.sessions(read(path))]
    reports = [r for s in sessions for r in examples.failures(s, examples.edition_of(s))]
    print(f"Ran {len(reports)} examples")
    return [report for report in reports if report]


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m docs.sitekit")
    commands = parser.add_subparsers(required=True)
    site = commands.add_parser("build", help="run the examples, check and write the site")
    site.add_argument("--preview", action="store_true", help="mark gaps instead of failing")
    site.add_argument("--output", type=Path, help="default: build/site, or build/preview")
    site.add_argument("--url", default="", help="where it will be published, for hreflang")
    update = commands.add_parser("update", help="bring catalogs up to date, or start new ones")
    check = commands.add_parser("check", help="check what is translated so far, without a build")
    for command, action in (site, build_site), (update, update_catalogs), (check, check_wording):
        command.add_argument("languages", nargs="*", type=language, help="default: all")
        command.set_defaults(action=action)
    pages = commands.add_parser("examples", help="run the examples of some English pages")
    pages.add_argument("pages", nargs="+", type=Path)
    pages.set_defaults(action=run_examples)
    return parser


def main(argv: list[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    try:
        faults = args.action(args)
    except (SiteError, SuiteError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    for fault in faults[:MOST_FAULTS_SHOWN]:
        print(fault, file=sys.stderr)
    if faults:
        print(f"Faults: {len(faults)}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
