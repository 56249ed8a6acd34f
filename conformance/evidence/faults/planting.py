"""A fault is a few lines that stand between the runner and the reference."""

from collections import defaultdict
from dataclasses import dataclass, field

from entitygroups.core.editions import EDITIONS
from entitygroups_conformance.targets.reference import Reference

FAULTS = {}
DATA_OPS = ("get", "write", "query", "allocate", "reserve")
INVALID = {"error": "invalid"}
CONFLICT = {"error": "conflict"}
OK = {"ok": None}


@dataclass(frozen=True)
class Fault:
    """Calling it gives a wrong implementation, which shows its fault in `edition`."""

    name: str
    edition: str
    ops: tuple = ()
    handler: object = None
    rules: dict = field(default_factory=dict)

    def __call__(self):
        return WrongTarget(self)


def fault(*ops, edition="datastore", name=None):
    """Plant a function that answers these requests in the reference's place."""

    def plant(handler):
        label = name or handler.__name__.replace("_", "-")
        assert label not in FAULTS
        FAULTS[label] = Fault(label, edition, ops, handler)
        return handler

    return plant


def wrong_rules(name, edition, **rules):
    """Plant an implementation that gives an edition some other edition's rules."""
    FAULTS[name] = Fault(name, edition, rules=rules)


class WrongTarget:
    def __init__(self, planted):
        self.fault = planted
        self.reference = Reference()
        self.right = self.reference.send
        self.close = self.reference.close
        self.memory = defaultdict(list)
        self.needs = ()  # the features of the case that is running
        self.log = {}  # each transaction's accepted requests

    def send(self, request):
        op = request["op"]
        reply = self.fault.handler(self, request) if op in self.fault.ops else self.right(request)
        if op == "reset":
            self.needs = request.get("needs", ())
            self.memory.clear()
            self.log.clear()
            edition = EDITIONS[request["edition"]]
            self.reference.datastore.edition = edition._replace(**self.fault.rules)
        elif op == "begin":
            self.log[request["client"]] = []
        elif request.get("client") in self.log and "ok" in reply:
            self.log[request["client"]].append((request, reply["ok"]))
        return reply

    def in_transaction(self, request):
        return request["client"] in self.log

    def done(self, request, op):
        """The earlier requests of one kind in this request's transaction."""
        return [sent for sent, _ in self.log.get(request["client"], ()) if sent["op"] == op]

    def pending(self, request):
        """The mutations, with complete keys, that this request's transaction holds."""
        return [
            mutation | {"key": key}
            for sent, keys in self.log.get(request["client"], ())
            if sent["op"] == "write"
            for mutation, key in zip(sent["mutations"], keys, strict=True)
        ]

    def get(self, key):
        return self.right({"op": "get", "client": "", "keys": [key]}).get("ok", [None])[0]

    def write(self, *mutations):
        return self.right({"op": "write", "client": "", "mutations": list(mutations)})

    def entities(self, **query):
        reply = self.right({"op": "query", "client": "", "query": query})
        return reply["ok"]["entities"] if "ok" in reply else []


def rewrite(data, edit):
    """Edit every object in a message, from the inside out."""
    if isinstance(data, list):
        return [rewrite(item, edit) for item in data]
    if isinstance(data, dict):
        return edit({name: rewrite(value, edit) for name, value in data.items()})
    return data


def without(node, *fields):
    return {name: value for name, value in node.items() if name not in fields}


def keys_of(request):
    if request["op"] == "query":
        return [request["query"]["ancestor"]] if "ancestor" in request["query"] else []
    return request.get("keys") or [mutation["key"] for mutation in request.get("mutations", ())]


def root(key):
    return key | {"path": key["path"][:1]}


def is_complete(key):
    return bool(key["path"]) and len(key["path"][-1]) == 2


def refused_under(reply, *slugs):
    """Whether the reference refused a request under one of these clauses."""
    return reply.get("detail", "").endswith(tuple(f"[{slug}]" for slug in slugs))


def accepted(request):
    """The answer to a write that an implementation pretends to have taken."""
    return {"ok": keys_of(request)}
