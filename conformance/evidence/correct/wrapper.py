"""A right implementation changes how the reference answers some requests."""

from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.values import decode_key
from entitygroups_conformance.targets.reference import Reference


class Wrapper:
    """A request goes to the method named `on_` and its op, or else to the reference."""

    editions = EDITIONS

    def __init__(self):
        reference = Reference()
        self.forward, self.close = reference.send, reference.close

    def send(self, request):
        return getattr(self, f"on_{request['op']}", self.forward)(request)

    def on_reset(self, request):
        self.edition = request["edition"]
        self.open = {}  # for each open transaction, the mutations that it holds
        self.clear()
        return self.forward(request)

    def clear(self):
        """Forget what the last case left."""


class Tracking(Wrapper):
    """Tells `committed` of the mutations of each commit, with their keys complete."""

    def on_begin(self, request):
        self.open[request["client"]] = []
        return self.forward(request)

    def on_write(self, request):
        reply = self.forward(request)
        if "ok" in reply:
            pairs = zip(request["mutations"], reply["ok"], strict=True)
            mutations = [mutation | {"key": key} for mutation, key in pairs]
            if request["client"] in self.open:
                self.open[request["client"]] += mutations
            else:
                self.committed(mutations)
        return reply

    def on_commit(self, request):
        reply, mutations = self.forward(request), self.open.pop(request["client"], [])
        if "ok" in reply:
            self.committed(mutations)
        return reply

    def on_rollback(self, request):
        self.open.pop(request["client"], None)
        return self.forward(request)

    def committed(self, mutations):
        raise NotImplementedError


class Unordered(Wrapper):
    """Turns results round where no order is promised, and cannot tell that a full page is last."""

    def on_query(self, request):
        query, reply = request["query"], self.forward(request)
        if "ok" in reply:
            page = reply["ok"]
            page["more"] |= len(page["entities"]) == query.get("limit")
            if not query.keys() & {"order", "limit", "offset", "start", "end"}:
                page["entities"].reverse()
        return reply


class Pessimistic(Wrapper):
    """The reference in its own pessimistic mode."""

    editions = ("firestore",)

    def __init__(self):
        reference = Reference(concurrency_mode="pessimistic")
        self.forward, self.close = reference.send, reference.close


def keys_of(request):
    """The keys that a request reads or writes, or a query's ancestor."""
    query = request.get("query", {})
    keys = request.get("keys") or [mutation["key"] for mutation in request.get("mutations", ())]
    return [decode_key(key) for key in ([query["ancestor"]] if "ancestor" in query else keys)]


def root(key):
    return key.with_path(key.path[:2])
