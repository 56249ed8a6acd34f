"""The command ``entitygroups-conformance``."""

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module

from . import i18n
from .errors import SuiteError, with_notes
from .i18n import N_, _
from .reports.text import visible

PROGRAM = "entitygroups-conformance"
ARGPARSE_MESSAGES = (  # Python ships no translations of these
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("expected one argument"),
)


def build_parser(only: Collection[str] | None = None) -> argparse.ArgumentParser:
    """The command's parser, in the language in use. `only` spares importing the other commands."""
    parser = argparse.ArgumentParser(
        prog=PROGRAM,
        description=_("Test an implementation of Datastore keys, entity groups and transactions."),
        epilog=_("Exit status: 0 conforms, 1 does not conform, 2 the run could not be made."),
        parents=[_language_parser()],
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, path, purpose in (
        ("run", ".commands.run", _("run the cases on a target")),
        ("list", ".commands.listing", _("list cases, clauses, features or indexes")),
        ("report", ".commands.report", _("compare saved runs, or turn them into other reports")),
        ("explore", ".explore", _("search a target for new violations")),
    ):
        command = subparsers.add_parser(
            name, help=purpose, description=purpose, parents=[_language_parser()]
        )
        if only is None or name in only:
            module = import_module(path, __package__)
            module.add_arguments(command)
            command.set_defaults(main=module.main)
    return parser


def _language_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=PROGRAM, add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", help=_("the language of messages (default: your locale)"))
    return parser


@contextmanager
def _argparse_translated() -> Iterator[None]:
    """argparse asks only the process's default gettext domain, which knows nothing of --lang."""
    names = vars(argparse)
    original, names["_"] = names["_"], _
    try:
        yield
    finally:
        names["_"] = original


def program() -> int:
    """Run the command as a process of its own.

    The cases are many small objects that live to the end. Collecting among them, and once more at
    exit, would take a tenth of a run.
    """
    gc.set_threshold(50_000)
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    argv = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    handlers = {number: signal.signal(number, signal.default_int_handler) for number in _stops()}
    try:
        i18n.set_language()
        with _argparse_translated():
            i18n.set_language(_language_parser().parse_known_args(argv)[0].lang)
            args = build_parser(only=argv).parse_args(argv)
        args.command_line = [PROGRAM, *argv]
        status: int = args.main(args)
        sys.stdout.flush()
        return status
    except SuiteError as error:
        _complain(with_notes(str(error), error))
        return 2
    except KeyboardInterrupt as interrupt:
        _complain(with_notes(_("interrupted"), interrupt))
        return 128 + signal.SIGINT
    except BrokenPipeError:  # as the documentation of `signal` advises
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _stops() -> list[signal.Signals]:
    """The signals that stop a run as Ctrl-C does. One that `nohup` ignores stays ignored."""
    stops = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    return [number for number in stops if signal.getsignal(number) is not signal.SIG_IGN]


def _complain(text: str) -> None:
    with suppress(OSError):  # the terminal may have been closed
        print(f"{PROGRAM}:", visible(text), file=sys.stderr)
