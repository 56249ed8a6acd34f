"""A stand-in for ``gcloud``, for test harnesses that run it to start Google's emulator.

``install-gcloud`` writes a script that runs this module.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from entitygroups.server.commands import data_dir, env_init, options, serve

SIGNATURE = "A stand-in for gcloud, written by entitygroups install-gcloud."
WHAT_IT_IS = f"""\
This is not Google's gcloud. {SIGNATURE}
It answers only:
  gcloud [beta] emulators datastore start|env-init|env-unset
  gcloud [beta] emulators firestore start --database-mode=datastore-mode
  gcloud version
For anything else, take its folder off PATH."""
# Java's LocalDatastoreHelper downloads Google's emulator unless it finds this version or a later.
VERSIONS = {"entitygroups": "stand-in for gcloud", "cloud-datastore-emulator": "2.3.1"}
FIRESTORE_PORT = 8080


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        type=options.parse_folder,
        help="where to write it; for Java, the path must contain google-cloud-sdk",
    )
    parser.add_argument(
        "options",
        nargs=argparse.REMAINDER,
        help="options of serve to add at every start, such as --auto-id-policy sequential",
    )


def main(args: argparse.Namespace) -> int:
    folder = args.folder.absolute()
    checker = argparse.ArgumentParser(prog="entitygroups install-gcloud FOLDER", allow_abbrev=False)
    options.add_arguments(checker)
    checker.parse_args(args.options)
    try:
        install(folder, args.options)
    except OSError as error:
        print(f"entitygroups install-gcloud: {error}", file=sys.stderr)
        return 2
    print("# Put the folder first on the PATH of your tests:")
    print(f'export PATH={shlex.quote(str(folder))}:"$PATH"')
    if "google-cloud-sdk" not in str(folder):
        print("# Java's LocalDatastoreHelper looks for it only if PATH contains google-cloud-sdk.")
    return 0


def install(folder: Path, serve_options: Sequence[str]) -> None:
    """Java runs the file with bash, so it is a shell script. -P ignores the harness's folder."""
    command = [sys.executable, "-P", "-m", "entitygroups.server.commands.gcloud", *serve_options]
    if sys.platform == "win32":
        path = folder / "gcloud.cmd"
        script = f"@rem {SIGNATURE}\n@{subprocess.list2cmdline(command)} %*\n"
    else:
        path = folder / "gcloud"
        script = f'#!/bin/sh\n# {SIGNATURE}\nexec {shlex.join(command)} "$@"\n'
    if path.is_symlink() or (path.exists() and SIGNATURE.encode() not in path.read_bytes()):
        raise FileExistsError(f"{path} exists, and is not our stand-in; name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(script, "utf-8")
    path.chmod(0o755)


class Parser(argparse.ArgumentParser):
    """gcloud takes its flags before, between and after the words of a command."""

    def __init__(self, default_port: int = 8081) -> None:
        super().__init__(prog="gcloud", usage=WHAT_IT_IS, add_help=False, allow_abbrev=False)
        self.add_argument("words", nargs="*")
        self.add_argument("-v", "--version", action="store_true")
        self.add_argument("--format")
        options.add_arguments(self, default_port)
        self.set_defaults(project=os.environ.get("CLOUDSDK_CORE_PROJECT"))


def answer(arguments: Sequence[str]) -> int:
    args = Parser().parse_intermixed_args(arguments)
    words = ["version"] if args.version else args.words
    if words[:1] in (["alpha"], ["beta"]):
        words = words[1:]
    match words:
        case ["version"]:
            print_versions(args.format)
            return 0
        case ["emulators", "datastore", "start"]:
            return start_datastore(args)
        case ["emulators", "datastore", "env-init" | "env-unset" as verb] if not args.format:
            return env_init.main(args, unset=verb == "env-unset")
        case ["emulators", "firestore", "start"] if args.database_mode:
            return serve.main(Parser(FIRESTORE_PORT).parse_intermixed_args(arguments))
    print(WHAT_IT_IS, file=sys.stderr)
    return 2


def print_versions(output_format: str | None) -> None:
    if output_format == "json":
        print(json.dumps(VERSIONS, indent=2))
    else:
        print(*(f"{name} {version}" for name, version in VERSIONS.items()), sep="\n")


def start_datastore(args: argparse.Namespace) -> int:
    """Unlike ``serve``, gcloud keeps the data by default, and always leaves it for ``env-init``."""
    if args.store is None and args.store_on_disk is None:
        args.store_on_disk = True
    if args.data_dir is None and args.store_on_disk is False:
        args.data_dir = data_dir.default_folder()
    return serve.main(args)


if __name__ == "__main__":
    sys.exit(answer(sys.argv[1:]))
