"""Small suites, and stores and adapters that misbehave, for testing the runner itself.

As a program, this is an adapter over the reference that breaks in the way that its argument names,
whenever it is asked to write the kind Trap.
"""

import json
import sys
import time
from pathlib import Path

from entitygroups_conformance.cases.clauses import load_clauses
from entitygroups_conformance.cases.loader import parse_cases
from entitygroups_conformance.cases.suite import Suite
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets.reference import Reference

LOST_UPDATE = """
  given:
    - {put: [Seat, front], value: {owner: nobody}}
  steps:
    - A: begin
    - B: begin
    - A: {get: [Seat, front], is: {owner: $a}}
    - B: {get: [Seat, front], is: {owner: $b}}
    - A: {put: [Seat, front], value: {owner: ana}}
    - B: {put: [Seat, front], value: {owner: bo}}
    - A: commit
    - B: commit
  then:
    - {get: [Seat, front], is: {owner: $last}}
  outcomes:
    - {A: ok, B: conflict, $a: nobody, $last: ana}
    - {A: ok, B: ok, $a: nobody, $b: ana, $last: bo}
"""


def case_text(body, id="sample", clauses="tx.serializable"):
    return f"- id: {id}\n  title: A sample\n  clauses: [{clauses}]\n  {body.strip()}\n"


def load_case(body, **heading):
    [case] = parse_cases(case_text(body, **heading), "sample.yaml", load_clauses())
    return case


def play(body, target=None, edition="datastore", **options):
    runner = Runner(target or Reference(), Suite(load_clauses(), []), **options)
    return runner.run(load_case(body), edition)


class Altered(Reference):
    """The reference, with each reply passed through a function of the request and the reply."""

    def __init__(self, alter=lambda request, reply: reply):
        super().__init__()
        self.alter = alter
        self.requests = []

    def reset(self, edition, shape=None, **options):
        super().reset(edition, **options)

    def send(self, request):
        self.requests.append(request)
        return self.alter(request, super().send(request))


class OneAtATime(Reference):
    """A correct store with one lock, which a transaction holds from its beginning to its end."""

    def __init__(self):
        super().__init__()
        self.holder, self.delayed = None, {}

    def send(self, request):
        client = request.get("client")
        if request["op"] == "resume":
            request = self.delayed.pop(client)
        if client and self.holder not in (None, client):
            self.delayed[client] = request
            return {"waiting": True}
        if request["op"] == "begin":
            self.holder = client
        elif request["op"] in ("commit", "rollback", "finish"):
            self.holder = None
        return super().send(request)


class Lagging(Reference):
    """Its queries see nothing until they have been asked a few times."""

    def __init__(self, stale_answers):
        super().__init__()
        self.stale_answers = stale_answers

    def hello(self, protocol):
        return {"name": "lagging"}

    def query(self, client, query):
        self.stale_answers -= 1
        return {"entities": []} if self.stale_answers >= 0 else super().query(client, query)


class AlwaysFirestore(Reference):
    def reset(self, edition):
        super().reset("firestore")


class BreaksOnProbes(AlwaysFirestore):
    """Raises KeyError at a query in a transaction that has no ancestor."""

    def send(self, request):
        if request["op"] == "reset":
            self.began = set()
        elif request["op"] == "begin":
            self.began.add(request["client"])
        elif request["op"] == "query" and request["client"] in self.began:
            request["query"]["ancestor"]
        return super().send(request)


class Forgetful(Reference):
    def get(self, client, keys):
        return [None] * len(keys)


class Raises(Reference):
    def send(self, request):
        if request["op"] == "write":
            raise KeyError("no such table")
        return super().send(request)


class Stalls(Reference):
    def write(self, client, mutations):
        if "Trap" in str(mutations):
            time.sleep(60)
        return super().write(client, mutations)


def serve(trouble, log=None):
    store = Reference()
    junk = {
        "junk": b"Listening on port 80\n",
        "not-utf8": b'{"ok": "\xff"}\n',
        "not-a-reply": b'{"result": 1}\n',
        "two-answers": b'{"ok": null, "error": "invalid"}\n',
        "wrong-shape": b'{"ok": [{"path": [{"kind": "Trap", "id": 7}]}]}\n',
        "deep": b"[" * 100_000 + b"\n",
    }
    for line in sys.stdin:
        request = json.loads(line)
        if log:
            with Path(log).open("a") as file:
                print(request["op"], file=file)
        reply = json.dumps(store.send(request)).encode() + b"\n"
        if '"Trap"' in line:
            if trouble == "crash":
                sys.exit(3)
            while trouble == "endless":
                sys.stdout.buffer.write(b"x" * 1_000_000)
            time.sleep({"stall": 60, "slow": 1}.get(trouble, 0))
            reply = junk.get(trouble, reply)
        sys.stdout.buffer.write(reply)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve(*sys.argv[1:])
