"""The arguments of ``entitygroups key``. What does the work is imported only to run it."""

import argparse

FORMS = ("appengine", "go", "java")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    decode = actions.add_parser("decode", help="show what encoded keys hold")
    decode.add_argument(
        "keys", nargs="*", metavar="KEY", help="in any form; without one, read one a line on stdin"
    )
    encode = actions.add_parser("encode", help="encode a key")
    encode.add_argument(
        "path",
        nargs="*",
        metavar="PART",
        help="kinds and their names or IDs, in turns, or a key; without any, read keys on stdin",
    )
    encode.add_argument("--app", help="the application, with its prefix if it has one, such as s~")
    encode.add_argument("--namespace", help="the namespace")
    encode.add_argument("--database", help="the database, if not the default one")
    encode.add_argument("--form", choices=FORMS, default=FORMS[0], help="default: appengine")
    for action in (decode, encode):
        action.add_argument("--json", action="store_true", help="print one JSON object a line")


def main(args: argparse.Namespace) -> int:
    from entitygroups.keytool.actions import run

    return run(args)
