"""The strict loader of case files. Every error gives the file, the line and the cause."""

import re
from collections.abc import Collection
from typing import Any

from ..errors import FileError
from ..i18n import _
from . import strict_yaml, validation
from .model import ERRORS, Case, Outcome, Step
from .repeat import Expander
from .strict_yaml import Malformed, Map, new_map, unknown
from .suggestions import no_such_clause
from .validation import at, choices, fields, items, mapping, text, wrong
from .value_reader import Read, ValueReader

CASE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,199}")
CLIENT = re.compile(r"[A-Z]")
MUTATIONS = {
    "put": ("value", "id"),
    "insert": ("value", "id"),
    "update": ("value", "id"),
    "delete": (),
}
# Each verb, with the fields that may stand beside it.
VERBS: dict[str, tuple[str, ...]] = {
    **MUTATIONS,
    "write": (),
    "get": ("is",),
    "get_all": ("is",),
    "allocate": ("ids",),
    "reserve": (),
    "query": ("keys", "values", "any_order", "count", "more", "cursor"),
    "distinct": (),
    "ascending": (),
    "begin": (),
    "commit": (),
    "rollback": (),
    "reset": (),
}
_ONLY_IN = {"begin": "steps", "commit": "steps", "rollback": "steps", "reset": "given"}
_Parts = tuple[str, dict[str, Any], dict[str, Any]]  # the request, its arguments, the expectations


def parse_cases(source: str, file: object, clauses: Collection[str]) -> list[Case]:
    """The cases in a file's text. `clauses` are the slugs that they may name."""
    return read_cases(strict_yaml.parse(source, file), file, clauses)


def read_cases(data: Any, file: object, clauses: Collection[str]) -> list[Case]:
    """The cases in what `strict_yaml` built."""
    if not data:
        raise FileError(file, None, _("the file holds no case"))
    expander = Expander()
    try:
        listed = items(expander.expand(data), 1)
        return [_CaseReader(clauses).case(mapping(*item), str(file)) for item in listed]
    except Malformed as error:
        raise FileError(file, error.line, error.cause) from None


class _CaseReader(ValueReader):
    def __init__(self, clauses: Collection[str]) -> None:
        super().__init__()
        self.clauses = clauses
        self.began: set[str] = set()

    def case(self, data: Map, file: str) -> Case:
        fields(data, ("id", "title", "clauses"), ("given", "steps", "then", "outcomes"))
        if not CASE_ID.fullmatch(text(*at(data, "id"))):
            raise wrong(_("an id such as no-lost-update"), *at(data, "id"))
        given, steps, then = (
            tuple(self.step(*item, section) for item in items(*at(data, section)))
            if section in data
            else ()
            for section in ("given", "steps", "then")
        )
        if not (given or steps or then):
            raise Malformed(_("{name} is missing").format(name="steps"), data.line)
        clients = {step.client for step in steps}
        rows = list(items(*at(data, "outcomes"))) if "outcomes" in data else []
        if "outcomes" in data and not rows:
            raise wrong("[{A: ok}]", *at(data, "outcomes"))
        return Case(
            id=data["id"],
            title=text(*at(data, "title")),
            clauses=self.slugs(*at(data, "clauses")),
            given=given,
            steps=steps,
            then=then,
            outcomes=tuple(self.outcome(mapping(*row), clients) for row in rows),
            file=file,
            line=data.line,
        )

    def slugs(self, data: Any, line: int) -> tuple[str, ...]:
        for slug, place in validation.one_or_more(data, line):
            if text(slug, place) not in self.clauses:
                raise Malformed(no_such_clause(slug, self.clauses), place)
        return choices(data, line, self.clauses)

    def outcome(self, row: Map, clients: set[str]) -> Outcome:
        fields(row, (), ["under", *clients, *self.captures])
        return Outcome(
            source=row,
            endings={n: choices(*at(row, n), ("ok", *ERRORS)) for n in row if n in clients},
            captures={n: self.captures[n](*at(row, n)) for n in row if n in self.captures},
            under=self.slugs(*at(row, "under")) if "under" in row else (),
        )

    def step(self, source: Any, line: int, section: str) -> Step:
        client = section
        if section == "steps":
            if len(mapping(source, line)) != 1 or not CLIENT.fullmatch(next(iter(source))):
                raise wrong(_("a client from A to Z and its step"), source, line)
            [(client, source)] = source.items()
        data = source
        if isinstance(source, str):
            data = new_map(line)
            data[validation.choice(source, line, _ONLY_IN)], data.lines[source] = None, line
        verb = _verb(mapping(data, line), VERBS)
        if _ONLY_IN.get(verb, section) != section:
            cause = _("{name} belongs in {section}").format(name=verb, section=_ONLY_IN[verb])
            raise Malformed(cause, line)
        if verb == "begin":
            self.began.add(client)
        elif verb in ("commit", "rollback") and client not in self.began:
            raise Malformed(_("{name} is missing").format(name=f"{client}: begin"), line)
        is_check = verb in ("distinct", "ascending")
        fields(data, (verb,), VERBS[verb] + (() if is_check else ("refused",)))
        op, arguments, expected = self.parts(verb, data)
        refused = choices(*at(data, "refused"), ERRORS) if "refused" in data else ()
        if refused and expected:
            raise Malformed(_("a refused step has no answer to check"), line)
        any_order = "any_order" in data and validation.boolean(*at(data, "any_order"))
        return Step(client, op, source, arguments, expected, refused, any_order)

    def parts(self, verb: str, data: Map) -> _Parts:
        argument, line = at(data, verb)
        keys = self.list_of(self.key)
        match verb:
            case "put" | "insert" | "update" | "delete":
                return self.write([data])
            case "write":
                return self.write([_mutation(mapping(*item)) for item in items(argument, line)])
            case "get":
                arguments: dict[str, Any] = {"keys": [self.key(argument, line)]}
                entity = self.expect(data, {"is": self.entity})
                return "get", arguments, {"is": [entity["is"]]} if entity else {}
            case "get_all":
                entities = self.or_capture(self.list_of(self.entity))
                return "get", {"keys": keys(argument, line)}, self.expect(data, {"is": entities})
            case "allocate" | "reserve":
                ids = self.list_of(self.identifier)
                return verb, {"keys": keys(argument, line)}, self.expect(data, {"ids": ids})
            case "query":
                return verb, {"query": self.query(argument, line)}, self.results(data)
            case "distinct" | "ascending":
                return verb, {"values": self.list_of(self.value)(argument, line)}, {}
            case "begin" if argument in (None, "read-only"):
                return verb, {"read_only": argument is not None}, {}
        if argument is not None:
            raise wrong("read-only" if verb == "begin" else "null", argument, line)
        return verb, {}, {}

    def write(self, mutations: list[Map]) -> _Parts:
        requests = []
        for data in mutations:
            verb = _verb(data, MUTATIONS)
            request: dict[str, Any] = {"op": verb, "key": self.key(*at(data, verb))}
            if verb != "delete":
                request["value"] = self.properties(*at(data, "value")) if "value" in data else {}
            requests.append(request)
        ids = [self.expect(data, {"id": self.identifier}).get("id", ...) for data in mutations]
        expected = {"ids": ids} if any("id" in data for data in mutations) else {}
        return "write", {"mutations": requests}, expected

    def results(self, data: Map) -> dict[str, Any]:
        readers = {
            "keys": self.or_capture(self.list_of(self.key)),
            "values": self.or_capture(self.list_of(self.properties)),
            "count": self.or_capture(validation.count),
            "more": self.or_capture(validation.boolean),
            "cursor": self.cursor,
        }
        expected = self.expect(data, readers)
        keys, values = expected.get("keys"), expected.get("values")
        if isinstance(keys, list) and isinstance(values, list):
            if len(keys) != len(values):
                raise Malformed(_("keys and values differ in length"), data.lines["values"])
            del expected["keys"], expected["values"]
            expected["entities"] = [list(pair) for pair in zip(keys, values, strict=True)]
        return expected

    def expect(self, data: Map, readers: dict[str, Read]) -> dict[str, Any]:
        self.capturing = True
        expected = {name: read(*at(data, name)) for name, read in readers.items() if name in data}
        self.capturing = False
        return expected


def _verb(data: Map, verbs: Collection[str]) -> str:
    for name in data:
        if name in verbs:
            return name
    raise unknown(next(iter(data), "{}"), verbs, data.line)


def _mutation(data: Map) -> Map:
    verb = _verb(data, MUTATIONS)
    return fields(data, (verb,), MUTATIONS[verb])
