"""Decoding and encoding, one input at a time. A bad input is reported, and the rest go on."""

import io
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from entitygroups.core.errors import InvalidError
from entitygroups.core.keys import Element, Identifier, Key
from entitygroups.db.keys import pairs_of
from entitygroups.keytool import forms, printed

Input = TypeVar("Input")

PARTITION = ("app", "namespace", "database")
SEPARATORS = (",", "/", ">")


def run(args: Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if args.action == "decode":
        keys = [(f"key {number}: ", key.strip()) for number, key in enumerate(args.keys, 1)]
        return answer(keys or lines(), lambda text: decode(text, args))
    if args.path:
        return answer([("", args.path)], lambda words: encode(key_from_words(words), args))
    return answer(lines(), lambda text: encode(read(text)[1], args))


def answer(inputs: Iterable[tuple[str, Input]], function: Callable[[Input], str]) -> int:
    """Each input comes with its place, which begins the message if it is bad."""
    status = 0
    for place, given in inputs:
        try:
            print(function(given), flush=True)
        except (ValueError, InvalidError) as error:
            print(f"entitygroups key: {place}{error}", file=sys.stderr)
            status = 1
        except BrokenPipeError:  # the reader has had enough; nothing is left to flush at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            break
    return status


def lines() -> Iterator[tuple[str, str]]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    for number, line in enumerate(sys.stdin, 1):
        if re.search("[\0\udc80-\udcff]", line):
            sys.exit(f"entitygroups key: line {number}: the input is not UTF-8 text")
        if line.strip():
            yield f"line {number}: ", line.strip()


def read(text: str) -> tuple[str, Key]:
    try:
        return forms.decode(text)
    except (ValueError, InvalidError) as error:
        raise ValueError(f"{text[:60]!r} is not a key: {error}") from None


def decode(text: str, args: Namespace) -> str:
    form, key = read(text)
    if args.json:
        return as_json(form, key, text)
    rows = {
        "form": form,
        "app": printable(key.partition.app) or "(none)",
        "database": printable(key.partition.database),
        "namespace": key.partition.namespace or "(default)",
        "path": path_text(key.path),
        "group": path_text(key.path[:1]),
    }
    return "".join(f"{name:11}{value}\n" for name, value in rows.items() if value)


def encode(given: Key, args: Namespace) -> str:
    """An option replaces what the input says."""
    options = {name: vars(args)[name] for name in PARTITION if vars(args)[name] is not None}
    key = printed.key_of(partition_fields(given) | options, pairs_of(given))
    if not key.partition.app and args.form != "go":
        raise ValueError(f"the {args.form} form holds the application; name it with --app")
    text = forms.encode(args.form, key)
    return as_json(args.form, key, text) if args.json else text


def key_from_words(words: Sequence[str]) -> Key:
    """The words are kinds and identifiers, or else one key in any form, split by the shell."""
    if len(words) == 1 and not words[0].isalpha():
        return read(words[0])[1]
    if words[-1].endswith(")") and printed.CALL.match(words[0]):
        return read(" ".join(words))[1]
    parts = [word for word in words if word not in SEPARATORS]
    if all(part.endswith(",") for part in parts[:-1]):
        parts = [part.removesuffix(",") for part in parts]
    for at, part in enumerate(parts):
        misplaced = part.endswith(",") or part.startswith(",") or ("," in part and at % 2 == 0)
        if misplaced and unquoted(part) == part:
            raise ValueError(
                f"{part!r} holds a comma; separate the parts with spaces, or put double quotes "
                "around a part that keeps its comma"
            )
    if len(parts) % 2:
        raise ValueError(f"kind {parts[-1]!r} needs a name or an ID after it")
    path = zip(map(unquoted, parts[::2]), map(identifier_from_word, parts[1::2]), strict=True)
    return printed.key_of({}, path)


def identifier_from_word(word: str) -> Identifier:
    """An integer is an ID. Anything else is a name, which may stand in double quotes."""
    return int(word) if printed.INTEGER.fullmatch(word) else unquoted(word)


def unquoted(word: str) -> str:
    return word[1:-1] if len(word) > 1 and word[0] == word[-1] == '"' else word


def as_json(form: str, key: Key, text: str) -> str:
    """IDs are decimal strings, since many readers of JSON would round them."""
    path = [
        {"kind": kind, "name" if isinstance(identifier, str) else "id": str(identifier)}
        for kind, identifier in pairs_of(key)
    ]
    partition = partition_fields(key)
    return json.dumps({"form": form, **partition, "path": path, "group": path[0], "encoded": text})


def partition_fields(key: Key) -> dict[str, str]:
    return {name: getattr(key.partition, name) for name in PARTITION}


def path_text(path: Sequence[Element]) -> str:
    return " / ".join(f"{printable(element.kind)} {element.identifier!r}" for element in path)


def printable(text: str) -> str:
    """Quote and escape anything that could be misread, or could drive the terminal."""
    return text if text.isprintable() and re.fullmatch(r"[\w~.:-]*", text) else repr(text)
