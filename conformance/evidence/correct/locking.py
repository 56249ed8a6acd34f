"""Implementations with two-phase locking: readers lock what they read, and writers wait."""

from entitygroups_conformance.targets.reference import Reference

from .wrapper import Tracking

WHOLE_RANGE = ("kind", "namespace", "ancestor", "where")


class Locking(Tracking):
    """Reads see the latest data. In a deadlock, the request that closes the circle fails."""

    editions = ("firestore",)

    def clear(self):
        self.locks = {}  # for each transaction that may write, its gets and queries
        self.blocked = {}
        self.wounded = set()

    def send(self, request):
        client, op = request.get("client"), request["op"]
        if op == "resume":
            return self.send(self.blocked.pop(client))
        if client is None:
            return super().send(request)
        if op == "begin":
            self.wounded.discard(client)
            self.locks.pop(client, None)
            if not request.get("read_only"):
                self.locks[client] = []
        elif client in self.wounded and op != "rollback":
            return {"error": "conflict"}
        elif holders := self.holders(request):
            return self.contend(request, holders)
        elif op in ("commit", "rollback"):
            self.locks.pop(client, None)
        elif op in ("get", "query") and client in self.locks:
            reply = self.forward(request | {"client": ""})
            self.locks[client] += [request] * ("ok" in reply)
            return reply
        return super().send(request)

    def contend(self, request, holders):
        client, waited_for = request["client"], list(holders)
        for holder in waited_for:
            if holder in self.blocked:
                waited_for += self.holders(self.blocked[holder]) - set(waited_for)
        if client in waited_for:
            self.abort(client)
            return {"error": "conflict"}
        self.blocked[client] = request
        return {"waiting": True}

    def abort(self, client):
        self.locks.pop(client, None)
        self.wounded.add(client)
        self.on_rollback({"op": "rollback", "client": client})

    def holders(self, request):
        """The other transactions that have read what this request would commit."""
        client = request["client"]
        mutations = self.open.get(client, []) if request["op"] == "commit" else []
        if request["op"] == "write" and client not in self.open:
            mutations = request["mutations"]
        return {
            holder
            for holder, reads in self.locks.items()
            if holder != client and any(self.covers(read, m) for read in reads for m in mutations)
        }

    def covers(self, read, mutation):
        """A query locks its range: every entity that matches it before or after the write."""
        key = mutation["key"]
        if read["op"] == "get":
            return key in read["keys"]
        [before] = self.forward({"op": "get", "client": "", "keys": [key]}).get("ok", [None])
        query = {name: part for name, part in read["query"].items() if name in WHOLE_RANGE}
        values = (value for value in (before, mutation.get("value")) if value is not None)
        return any(matches(query, key, value) for value in values)

    def committed(self, mutations):
        """The locks were checked before."""


class Wounding(Locking):
    """An older transaction does not wait for a younger one, but aborts it."""

    def contend(self, request, holders):
        ages = list(self.locks)
        client = request["client"]
        younger = holders.intersection(ages[ages.index(client) :]) if client in ages else set()
        for holder in younger:
            self.abort(holder)
        return self.send(request) if younger else super().contend(request, holders)


def matches(query, key, value):
    alone = Reference()
    alone.send({"op": "reset", "edition": "firestore"})
    alone.send(
        {"op": "write", "client": "", "mutations": [{"op": "put", "key": key, "value": value}]}
    )
    return bool(alone.send({"op": "query", "client": "", "query": query})["ok"]["entities"])
