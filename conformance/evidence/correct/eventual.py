"""Implementations whose queries without an ancestor read an index that lags."""

from entitygroups_conformance.cases.values import decode_key
from entitygroups_conformance.targets.reference import Reference

from .wrapper import Tracking, keys_of, root


class EventuallyConsistent(Tracking):
    """A group's writes reach the index when somebody reads from that group, and not before."""

    editions = ("gae-2008", "gae-2009", "datastore")

    def on_hello(self, request):
        return {"ok": self.forward(request)["ok"] | {"consistent": False}}

    def clear(self):
        self.index, self.backlog = Reference(), []
        self.index.send({"op": "reset", "edition": self.edition})

    def committed(self, mutations):
        self.backlog += [m if m["op"] == "delete" else m | {"op": "put"} for m in mutations]

    def catch_up(self, is_due):
        backlog, self.backlog = self.backlog, []
        for place, mutation in enumerate(backlog):
            if is_due(place, mutation):
                self.index.send({"op": "write", "client": "", "mutations": [mutation]})
            else:
                self.backlog.append(mutation)

    def touch(self, request):
        groups = set(map(root, keys_of(request)))
        self.catch_up(lambda _, mutation: root(decode_key(mutation["key"])) in groups)

    def on_get(self, request):
        self.touch(request)
        return self.forward(request)

    def on_query(self, request):
        self.touch(request)
        reply = self.forward(request)
        if "error" in reply or "ancestor" in request["query"]:
            return reply
        return self.index.send(request)


class SlowIndexes(EventuallyConsistent):
    """Reading does not help. Each query lets the older half of the backlog through after it."""

    def on_hello(self, request):
        hello = super().on_hello(request)["ok"]
        return {"ok": hello | {"features": [name for name in hello["features"] if name != "lag"]}}

    def touch(self, request):
        """Nothing catches up."""

    def on_query(self, request):
        reply, due = super().on_query(request), max(len(self.backlog) // 2, 4)
        self.catch_up(lambda place, _: place < due)
        return reply
