"""Reading one step: its request, and what it expects of the answer."""

from collections.abc import Collection
from functools import partial
from typing import Any

from ..i18n import _
from . import validation
from .features import features_of
from .model import ERRORS, NEEDS_INDEX, Among, Partial, Step
from .query_reader import QueryReader
from .strict_yaml import Malformed, Map, Seq, new_map, unknown
from .validation import at, choice, choices, fields, items, mapping, text, wrong
from .value_reader import Read

_CONDITIONS = ("base_version", "base_time", "on_conflict", "mask", "transforms")
MUTATIONS = {
    "put": ("value", "id", *_CONDITIONS),
    "insert": ("value", "id", *_CONDITIONS),
    "update": ("value", "id", *_CONDITIONS),
    "delete": _CONDITIONS,
}
_READ = ("consistency", "read_time", "time")
_ENTITIES = (*_READ, "mask", "results")
_PAGE = (
    *_ENTITIES,
    *("keys", "values", "among", "any_order", "count", "more"),
    *("cursor", "skipped", "skipped_cursor"),
)
# Each verb, with the fields that may stand beside it.
VERBS: dict[str, tuple[str, ...]] = {
    **{verb: (*names, "results") for verb, names in MUTATIONS.items()},
    "write": ("results",),
    "get": ("is", *_ENTITIES),
    "get_all": ("is", *_ENTITIES),
    "allocate": ("ids",),
    "reserve": (),
    "query": _PAGE,
    "aggregate": ("over", "is", *_READ),
    "gql": ("bind", "literals", "namespace", "aggregation", "is", *_PAGE),
    "v1": ("body",),
    "distinct": (),
    "ascending": (),
    "begin": ("read_time",),
    "commit": ("results", "time"),
    "rollback": (),
    "reset": (),
}
CHECKS = ("distinct", "ascending")
ON_ANY_REQUEST = ("refused", "waited")
EXPECTATIONS = (
    *("is", "id", "ids", "keys", "values", "among", "any_order", "count", "more", "cursor"),
    *("skipped", "skipped_cursor", "results", "time", *ON_ANY_REQUEST),
)
RESULT_FIELDS = ("version", "created", "updated", "conflicted", "transformed", "cursor")
TRANSFORMS = ("increment", "maximum", "minimum", "append", "remove", "server-time")
_ONLY_IN = {"begin": "steps", "commit": "steps", "rollback": "steps", "reset": "given"}
_Parts = tuple[str, dict[str, Any], dict[str, Any]]  # the request, its arguments, the expectations


class StepReader(QueryReader):
    """Reads the steps of one case, in order."""

    def __init__(self) -> None:
        super().__init__()
        self._began: set[str] = set()

    def step(self, source: Any, line: int, client: str, section: str) -> Step:
        """A client's step."""
        data = source
        if isinstance(source, str):
            data = new_map(line)
            data[choice(source, line, _ONLY_IN)], data.lines[source] = None, line
        verb = _verb(mapping(data, line), VERBS)
        self._check_place(verb, client, section, line)
        fields(data, (verb,), VERBS[verb] + (() if verb in CHECKS else ON_ANY_REQUEST))
        self.words = {verb}
        op, arguments, expected = self._parts(verb, data)
        arguments |= self._read_options(data) if op != "write" else {}
        expected |= self._details(data)
        refused = choices(*at(data, "refused"), (*ERRORS, NEEDS_INDEX)) if "refused" in data else ()
        if refused and expected:
            raise Malformed(_("a refused step has no answer to check"), line)
        any_order = "any_order" in data and validation.boolean(*at(data, "any_order"))
        features = features_of(self.words)
        return Step(client, op, source, arguments, expected, refused, any_order, features)

    def _check_place(self, verb: str, client: str, section: str, line: int) -> None:
        if _ONLY_IN.get(verb, section) != section:
            cause = _("{name} belongs in {section}").format(name=verb, section=_ONLY_IN[verb])
            raise Malformed(cause, line)
        if verb == "begin":
            self._began.add(client)
        elif verb in ("commit", "rollback") and client not in self._began:
            raise Malformed(_("{name} is missing").format(name=f"{client}: begin"), line)

    def _parts(self, verb: str, data: Map) -> _Parts:
        argument, line = at(data, verb)
        match verb:
            case "put" | "insert" | "update" | "delete":
                return self._write([data])
            case "write":
                return self._write([_mutation(mapping(*item)) for item in items(argument, line)])
            case "get" | "get_all":
                return self._get(verb, data)
            case "allocate" | "reserve":
                keys = self.list_of(self.key)(argument, line)
                ids = self._expect(data, {"ids": self.list_of(self.identifier)})
                return verb, {"keys": keys}, ids
            case "query":
                return verb, {"query": self.query(argument, line)}, self._page(data)
            case "aggregate":
                return self._aggregate(data)
            case "gql":
                return self._gql(data)
            case "v1":
                body = mapping(*at(fields(data, ("body",), data), "body"))
                return verb, {"method": text(argument, line), "body": body}, {}
            case "distinct" | "ascending":
                return verb, {"values": self.list_of(self.value)(argument, line)}, {}
            case "begin" if argument == "read-only":
                self.words.add(argument)
                return verb, {"read_only": True}, {}
            case "begin" if argument is None and "read_time" not in data:
                return verb, {"read_only": False}, {}
            case "begin":
                raise wrong("read-only", argument, line)
        if argument is not None:
            raise wrong("null", argument, line)
        return verb, {}, {}

    def _get(self, verb: str, data: Map) -> _Parts:
        if verb == "get":
            keys = [self.key(*at(data, verb))]
            expected = self._expect(data, {"is": self.entity})
            expected = {name: [entity] for name, entity in expected.items()}
        else:
            keys = self.list_of(self.key)(*at(data, verb))
            expected = self._expect(data, {"is": self.or_capture(self.list_of(self.entity))})
        if any("__entity_group__" in getattr(key, "path", ())[::2] for key in keys):
            self.words.add("__entity_group__")
        return "get", {"keys": keys}, expected

    def _write(self, mutations: list[Map]) -> _Parts:
        conditions: dict[str, Read] = {
            "base_version": self.or_capture(validation.integer),
            "base_time": self.value,
            "on_conflict": partial(choice, choices=("keep", "fail")),
            "mask": self.list_of(text),
            "transforms": self.list_of(self._transform),
        }
        requests = []
        for data in mutations:
            verb = _verb(data, MUTATIONS)
            self.words.add(verb)
            request: dict[str, Any] = {"op": verb, "key": self.key(*at(data, verb))}
            if verb != "delete":
                request["value"] = self.properties(*at(data, "value")) if "value" in data else {}
            requests.append(request | self.read_fields(data, conditions))
        ids = [self._expect(data, {"id": self.identifier}).get("id", ...) for data in mutations]
        expected = {"ids": ids} if any("id" in data for data in mutations) else {}
        return "write", {"mutations": requests}, expected

    def _transform(self, data: Any, line: int) -> dict[str, Any]:
        if not isinstance(data, Seq) or len(data) != (2 if data[1:] == ["server-time"] else 3):
            raise wrong("[stars, increment, 1] / [seen, server-time]", data, line)
        transform = {"property": text(data[0], line), "op": choice(data[1], line, TRANSFORMS)}
        if transform["op"] == "server-time":
            return transform
        read = self.list_of(self.value) if data[1] in ("append", "remove") else self.value
        return transform | {"value": read(data[2], line)}

    def _aggregate(self, data: Map) -> _Parts:
        arguments = {
            "query": self.query(*at(fields(data, ("over",), data), "over")),
            "aggregations": self.list_of(self.aggregation)(*at(data, "aggregate")),
        }
        return "aggregate", arguments, self._expect(data, {"is": self.properties})

    def _gql(self, data: Map) -> _Parts:
        arguments = {"text": text(*at(data, "gql")), "literals": True, "aggregation": False}
        flag = validation.boolean
        arguments |= self.read_fields(data, {"literals": flag, "namespace": text})
        arguments |= self.bindings(*at(data, "bind")) if "bind" in data else {}
        if "aggregation" in data and flag(*at(data, "aggregation")):
            self.words.add("aggregation")
            fields(data, (), set(data).difference(_PAGE).union(_READ))
            totals = self._expect(data, {"is": self.properties})
            return "gql", arguments | {"aggregation": True}, totals
        fields(data, (), set(data) - {"is"})
        return "gql", arguments, self._page(data)

    def _page(self, data: Map) -> dict[str, Any]:
        readers: dict[str, Read] = {
            "keys": self.or_capture(self.list_of(self.key)),
            "values": self.or_capture(self.list_of(self.properties)),
            "among": lambda keys, line: Among(self.list_of(self.key)(keys, line)),
            "count": self.or_capture(validation.count),
            "more": self.or_capture(validation.boolean),
            "cursor": self.cursor,
            "skipped": self.or_capture(validation.count),
            "skipped_cursor": self.cursor,
        }
        expected = self._expect(data, readers)
        keys, values = expected.get("keys"), expected.get("values")
        if isinstance(keys, list) and isinstance(values, list):
            if len(keys) != len(values):
                raise Malformed(_("keys and values differ in length"), data.lines["values"])
            del expected["keys"], expected["values"]
            expected["entities"] = [list(pair) for pair in zip(keys, values, strict=True)]
        return expected

    def _read_options(self, data: Map) -> dict[str, Any]:
        readers: dict[str, Read] = {
            "consistency": partial(choice, choices=("eventual", "strong")),
            "read_time": self.value,
            "mask": self.list_of(text),
        }
        return self.read_fields(data, readers)

    def _details(self, data: Map) -> dict[str, Any]:
        readers = {
            "results": self.list_of(self._result),
            "time": self.value,
            "waited": self.or_capture(validation.boolean),
        }
        return self._expect(data, readers)

    def _result(self, data: Any, line: int) -> Partial:
        names = fields(mapping(data, line), (), RESULT_FIELDS)
        self.words.update(f"results.{name}" for name in names)
        return Partial({name: self.value(*at(data, name)) for name in names})

    def _expect(self, data: Map, readers: dict[str, Read]) -> dict[str, Any]:
        self.capturing = True
        expected = self.read_fields(data, readers)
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
