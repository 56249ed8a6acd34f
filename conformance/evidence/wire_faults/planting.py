"""A fault on the wire is a function that stands between a client and a right server."""

import copy
from collections import defaultdict
from dataclasses import dataclass

FAULTS = {}
READS = ("lookup", "runQuery", "runAggregationQuery")
METHODS = (*READS, "beginTransaction", "commit", "rollback", "allocateIds", "reserveIds")


@dataclass(frozen=True)
class Fault:
    """It is reported under `clause`. `case` shows it, if that clause's watcher does not."""

    name: str
    clause: str
    methods: tuple
    handler: object
    edition: str
    case: str


def fault(clause, *methods, edition="datastore", case="", wrap=lambda handler: handler):
    """Plant ``handler(proxy, method, request)``, which answers these methods."""

    def plant(handler):
        name = handler.__name__.replace("_", "-")
        assert name not in FAULTS
        FAULTS[name] = Fault(name, clause, methods, wrap(handler), edition, case)
        return handler

    return plant


def wrong_reply(clause, *methods, **options):
    """Plant ``edit(request, reply)``, which spoils a right reply."""

    def wrap(edit):
        def handler(proxy, method, request):
            reply = proxy.right(method, request)
            edit(request, reply)
            return reply

        return handler

    return fault(clause, *methods, wrap=wrap, **options)


def wrong_request(clause, *methods, **options):
    """Plant ``edit(request)``, which is how the server misreads a request."""

    def wrap(edit):
        def handler(proxy, method, request):
            edit(request)
            return proxy.right(method, request)

        return handler

    return fault(clause, *methods, wrap=wrap, **options)


class Proxy:
    """A transport to a right server, with a handler in the way of some methods."""

    def __init__(self, transport, methods, handler):
        self.endpoint = transport.endpoint
        self.tools, self.command, self.close = transport.tools, transport.command, transport.close
        self.right = transport.call
        self.memory = defaultdict(list)
        self._methods = methods
        self._handler = handler

    def call(self, method, request):
        if method in self._methods:
            return self._handler(self, method, copy.deepcopy(request))
        return self.right(method, request)


def holding(message, field):
    """Every part of a message, at any depth, that has this field."""
    parts = message.values() if isinstance(message, dict) else message
    found = [message] if isinstance(message, dict) and field in message else []
    for part in parts:
        if isinstance(part, dict | list):
            found += holding(part, field)
    return found


def drop(message, field):
    """Take a field out wherever it is."""
    for part in holding(message, field):
        del part[field]


def results(reply):
    """The results of a query."""
    return reply["batch"].get("entityResults", [])


def begins(request):
    """Whether a read begins a transaction."""
    return "newTransaction" in request.get("readOptions", {})
