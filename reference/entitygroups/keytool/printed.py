"""Keys as Google's tools print them for people, and as JSON. These forms are read, never written.

literal    Key(Shelf, 'top', Book, 7)         the console, GQL, and the repr of the Python libraries
path       "Shelf", "top", "Book", 7          an export to BigQuery
           Shelf 'top' / Book 7               this command
           Shelf("top")/Book(7)               App Engine for Java, and Objectify
           /Shelf,top/Book,7                  Go
           Key{projectId=p, ..., path=[...]}  Cloud Datastore for Java
json       {"partitionId": ..., "path": ...}  the REST API, Node, BigQuery, and this command
"""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from entitygroups.core.keys import Identifier, Key, partition_of
from entitygroups.db.keys import pairs_of
from entitygroups.gql.cloud_literals import unquote

Pair = tuple[str, Identifier]

PARTITION_NAMES = {
    **dict.fromkeys(("app", "project", "projectid", "dataset", "datasetid"), "app"),
    **dict.fromkeys(("namespace", "namespaceid"), "namespace"),
    **dict.fromkeys(("database", "databaseid"), "database"),
}
INTEGER = re.compile(r"-?[1-9][0-9]{0,30}|0")
STRING = r"""[ub]?(?:'(?:[^'\\]|''|\\.)*+'|"(?:[^"\\]|""|\\.)*+"|`(?:[^`\\]|``|\\.)*+`)"""
WORD = rf"""{STRING}|[^\s,:()=/<>'"`]++"""
# An option and its setting, or else a kind or an identifier.
ARGUMENT = re.compile(rf"\s*+(?:(\w++)\s*+[=(]\s*+({WORD})\)?|({WORD}))\s*+(?:,|\Z)")
CALL = re.compile(r"<?(?:\w++\.)*?key(?:\.from_path)?\s*\(", re.IGNORECASE)
CLIENT_REPR = re.compile(r"(.*)\)((?:, \w++=[^\s,>)]*+)*+)>", re.DOTALL)
OUR_ELEMENT = re.compile(rf"\s*+({WORD})(?: ++|:)({WORD})\s*+(?:/|\Z)")
GO_ELEMENT = re.compile(r"/([^/,]++),([^/]++)")
JAVA_ELEMENT = re.compile(r'([^/()"]++)\((?:"(.*?)"|(-?[0-9]{1,19}))\)(?:/|\Z)')
JAVA_NAMESPACE = re.compile(r"!([\w.-]*):")
OBJECTIFY_KEY = re.compile(r"Key<[^>]*>\((.*\))\)")
CLOUD_JAVA_KEY = re.compile(r"Key\{(?>(.*?), ?path=\[)(.*)\]\}")
CLOUD_JAVA_ELEMENT = re.compile(
    r"PathElement\{kind=([^,]*), ?id=(null|-?[0-9]{1,19}), ?name=(.*?)\}(?:, ?(?=PathElement)|\Z)"
)


def read(text: str) -> tuple[str, Key] | None:
    """Return the form and the key, or None if the text has none of these forms."""
    if text.startswith(("{", "[")):
        return "json", from_json(text)
    if call := CALL.match(text):
        return "literal", from_arguments(arguments_of_call(text[call.end() :]))
    for reader in (from_cloud_java, from_go, from_java, from_our_path):
        if key := reader(text):
            return "path", key
    return ("path", from_arguments(text)) if "," in text else None


def key_of(partition: Mapping[str, Any], path: Iterable[Pair]) -> Key:
    """Each tool has its own spelling of the parts of a partition."""
    known = {}
    for name, value in partition.items():
        if part := PARTITION_NAMES.get(name.replace("_", "").lower()):
            if not isinstance(value, str | None):
                raise ValueError(f"its {name} must be text, not {value!r:.60}")
            known[part] = value or ""
    return partition_of(**{"app": "", **known}).key_at(path)


def sequence(pattern: re.Pattern[str], text: str) -> list[tuple[Any, ...]]:
    """The groups of the matches that make up the whole text, or none if they do not."""
    matches, at = [], 0
    while at < len(text):
        match = pattern.match(text, at)
        if match is None:
            return []
        matches.append(match.groups())
        at = match.end()
    return matches


def arguments_of_call(rest: str) -> str:
    if client_repr := CLIENT_REPR.fullmatch(rest):  # <Key('Shelf', 'top'), project=p>
        return client_repr[1] + client_repr[2]
    inside, parenthesis, after = rest.rpartition(")")
    if not parenthesis or after.strip(",; "):
        raise ValueError("it does not end with the parenthesis that closes the key")
    return inside


def from_arguments(text: str) -> Key:
    """Python puts a kind in quotes, and GQL does not. They escape text in different ways."""
    arguments = sequence(ARGUMENT, text.strip())
    parts = [part for _, _, part in arguments if part]
    if not parts or len(parts) % 2:
        raise ValueError("each kind needs a name or an ID after it, with commas between")
    python = parts[0].endswith(("'", '"'))
    options = {
        option: text_of(setting, python)
        for option, setting, _ in arguments
        if option and setting != "None"
    }
    for name in options:
        if name.strip("_").lower() not in PARTITION_NAMES:
            raise ValueError(f"{name} is not a project, a database or a namespace")
    return key_of(options, path_of(parts, python))


def path_of(parts: Sequence[str], python: bool) -> list[Pair]:
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [(text_of(kind, python), identifier_of(word, python)) for kind, word in pairs]


def identifier_of(word: str, python: bool) -> Identifier:
    if python and word == "None":
        return None
    digits = word.removesuffix("L") if python else word  # Python 2 prints a long integer so
    return int(digits) if INTEGER.fullmatch(digits) else text_of(word, python)


def text_of(word: str, python: bool) -> str:
    if not word.endswith(("'", '"', "`")):
        return word
    if not python and word[0] == word[-1]:
        return unquote(word)
    try:
        with warnings.catch_warnings(action="error"):  # an unknown escape only warns
            value: str | bytes = ast.literal_eval(word)
    except SyntaxError:
        raise ValueError(f"{word[:60]} is not a valid string") from None
    if isinstance(value, bytes):
        return value.decode()
    if word.isascii() and word[0] != "u":  # Python 2 prints the bytes of UTF-8
        with suppress(UnicodeError):
            return value.encode("latin-1").decode()
    return value


def from_our_path(text: str) -> Key | None:
    parts = [part for element in sequence(OUR_ELEMENT, text) for part in element]
    if parts and all(INTEGER.fullmatch(word) or word[-1] in "'\"" for word in parts[1::2]):
        return key_of({}, path_of(parts, python=True))
    return None


def from_go(text: str) -> Key | None:
    """Go prints a name and an ID alike, so an integer is taken for an ID."""
    path = [
        (kind, int(word) if INTEGER.fullmatch(word) else word)
        for kind, word in sequence(GO_ELEMENT, text)
    ]
    return key_of({}, path) if path else None


def from_java(text: str) -> Key | None:
    if wrapped := OBJECTIFY_KEY.fullmatch(text):
        text = wrapped[1]
    partition = {}
    if prefix := JAVA_NAMESPACE.match(text):
        partition, text = {"namespace": prefix[1]}, text[prefix.end() :]
    elements = sequence(JAVA_ELEMENT, text)
    path = [(kind, int(number) if number else name) for kind, name, number in elements]
    return key_of(partition, path) if path else None


def from_cloud_java(text: str) -> Key | None:
    whole = CLOUD_JAVA_KEY.fullmatch(text)
    if whole is None:
        return None
    elements = sequence(CLOUD_JAVA_ELEMENT, whole[2])
    path = [(kind, name if number == "null" else int(number)) for kind, number, name in elements]
    return key_of(dict(re.findall(r"\b(\w++)=([^,]*)", whole[1])), path)


def from_json(text: str) -> Key:
    try:
        data = json.loads(text.removesuffix(","))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not valid JSON: {error}") from None
    match data:
        case {"path": str(path)}:  # BigQuery's __key__
            return key_of(data, pairs_of(from_arguments(path)))
        case {"path": [dict(), *_] as path}:
            partition = data.get("partitionId") or data.get("partition_id") or data
            if isinstance(partition, dict):
                return key_of(partition, map(json_element, path))
        case {"kind": _}:  # Node nests each parent in its child
            chain = [data]
            while isinstance(chain[-1].get("parent"), dict):
                chain.append(chain[-1]["parent"])
            return key_of(data, map(json_element, reversed(chain)))
    raise ValueError("as JSON, a key is an object with a path")


def json_element(data: object) -> Pair:
    if isinstance(data, dict):
        match data.get("kind"), data.get("name"), data.get("id"):
            case str(kind), str(name), None:
                return kind, name
            case str(kind), None, number if INTEGER.fullmatch(str(number)):
                return kind, int(str(number))
    raise ValueError(f"a path element has a kind, and a name or an id, unlike {data!r:.80}")
