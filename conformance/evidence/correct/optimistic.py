"""Optimistic implementations that pin their snapshot, or give their refusals, at other moments."""

from entitygroups_conformance.cases.values import decode_key

from .wrapper import Tracking, Wrapper, keys_of, root


class PinsAtBegin(Wrapper):
    """Takes the snapshot when the transaction begins, and not at its first read."""

    def on_begin(self, request):
        reply = self.forward(request)
        self.forward({"op": "get", "client": request["client"], "keys": []})
        return reply


class AbortsEarly(Tracking):
    """Fails a writer at its next request once a rival has committed to anything that it uses."""

    def clear(self):
        self.used, self.changed = {}, {}

    def units(self, keys):
        return set(keys if self.edition == "firestore" else map(root, keys))

    def send(self, request):
        client, op = request.get("client"), request["op"]
        if op == "begin":
            self.used[client], self.changed[client] = set(), set()
        elif op in ("get", "query", "write", "commit") and client in self.open:
            by_data = op == "query" and self.edition == "firestore"
            self.used[client] |= set() if by_data else self.units(keys_of(request))
            if (op == "write" or self.open[client]) and self.used[client] & self.changed[client]:
                self.on_rollback({"op": "rollback", "client": client})
                return {"error": "conflict"}
        return super().send(request)

    def committed(self, mutations):
        for client in self.open:
            self.changed[client] |= self.units(decode_key(each["key"]) for each in mutations)


class RefusesAtCommit(Wrapper):
    """Sees a transaction's writes only with its commit, as a Datastore v1 server does."""

    def on_begin(self, request):
        self.open[request["client"]] = []
        return self.forward(request)

    def on_write(self, request):
        if request["client"] not in self.open or not all(k.complete for k in keys_of(request)):
            return self.flush(request["client"]) or self.forward(request)
        self.open[request["client"]].append(request)
        return {"ok": [mutation["key"] for mutation in request["mutations"]]}

    def on_commit(self, request):
        refusal = self.flush(request["client"])
        self.open.pop(request["client"], None)
        reply = self.forward(request | {"op": "rollback"} if refusal else request)
        return refusal or reply

    def on_rollback(self, request):
        self.open.pop(request["client"], None)
        return self.forward(request)

    def flush(self, client):
        """Pass on the writes held back, and return the first refusal."""
        while self.open.get(client):
            if "error" in (reply := self.forward(self.open[client].pop(0))):
                return reply
        return None
