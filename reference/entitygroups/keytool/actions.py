"""Decoding and encoding, one input at a time. A bad input is reported, and the rest go on."""

import io
import json
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from entitygroups.core.errors import InvalidError
from entitygroups.core.keys import Element, Identifier, Key, partition_of
from entitygroups.keytool import forms

PARTITION = ("app", "namespace", "database")
NUMBER = re.compile(r"-?[1-9][0-9]*|0")


def run(args: Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if args.action == "decode":
        inputs = ((f"key {number}: ", key) for number, key in enumerate(args.keys, 1))
        return answer(inputs if args.keys else lines(), lambda text: decode(text, args))
    if args.path:
        return answer([("", "")], lambda _: encode({}, path_from_words(args.path), args))
    return answer(lines(), lambda text: encode(*read_json(text), args))


def answer(inputs: Iterable[tuple[str, str]], function: Callable[[str], str]) -> int:
    status = 0
    for place, text in inputs:
        try:
            print(function(text), flush=True)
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
            yield f"line {number}: ", line


def decode(text: str, args: Namespace) -> str:
    text = text.strip()
    try:
        form, key = forms.decode(text)
    except (ValueError, InvalidError) as error:
        raise ValueError(f"{text[:60]!r} is not a key: {error}") from None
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


def encode(known: dict[str, Any], path: list[Element], args: Namespace) -> str:
    """An option replaces what the input says."""
    chosen = known | {name: value for name in PARTITION if (value := vars(args)[name]) is not None}
    key = partition_of(*(chosen.get(name) or "" for name in PARTITION)).key_at(path)
    if not key.partition.app and args.form != "go":
        raise ValueError(f"the {args.form} form holds the application; name it with --app")
    text = forms.encode(args.form, key)
    return as_json(args.form, key, text) if args.json else text


def path_from_words(words: Sequence[str]) -> list[Element]:
    if len(words) % 2:
        raise ValueError(f"kind {words[-1]!r} needs a name or an ID after it")
    return [*zip(words[::2], map(identifier_from_word, words[1::2]), strict=True)]


def identifier_from_word(word: str) -> Identifier:
    """An integer is an ID. Anything else is a name, which may stand in double quotes."""
    if NUMBER.fullmatch(word):
        return int(word)
    return word[1:-1] if len(word) > 1 and word[0] == word[-1] == '"' else word


def read_json(line: str) -> tuple[dict[str, Any], list[Element]]:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"expected a JSON object, as decode --json prints: {error}") from None
    match data:
        case {"path": list(path)} if all(isinstance(data.get(n), str | None) for n in PARTITION):
            return data, [*map(element_from_json, path)]
    raise ValueError("expected an object with a list for path, and text for app and namespace")


def element_from_json(data: object) -> Element:
    match data:
        case {"kind": str(kind), "name": str(name), **rest} if not rest:
            return kind, name
        case {"kind": str(kind), "id": number, **rest} if not rest and NUMBER.fullmatch(
            f"{number}"
        ):
            return kind, int(number)
    raise ValueError(f"a path element has a kind, and a name or an id, unlike {data!r:.80}")


def as_json(form: str, key: Key, text: str) -> str:
    """IDs are decimal strings, since many readers of JSON would round them."""
    path = [
        {"kind": kind, "name" if isinstance(identifier, str) else "id": str(identifier)}
        for kind, identifier in key.path
    ]
    partition = {name: getattr(key.partition, name) for name in PARTITION}
    return json.dumps({"form": form, **partition, "path": path, "group": path[0], "encoded": text})


def path_text(path: Sequence[Element]) -> str:
    return " / ".join(f"{printable(kind)} {identifier!r}" for kind, identifier in path)


def printable(text: str) -> str:
    """Quote and escape anything that could be misread, or could drive the terminal."""
    return text if text.isprintable() and re.fullmatch(r"[\w~.:-]*", text) else repr(text)
