"""Small suites, and targets and adapters that misbehave, for testing the runner itself.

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

    def send(self, request):
        self.requests.append(request)
        return self.alter(request, super().send(request))


class OneAtATime(Reference):
    """A right implementation with one lock, which a transaction holds from start to end."""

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

    def send(self, request):
        if request["op"] == "hello":
            return {"ok": {"name": "lagging"}}
        if request["op"] == "query" and self.stale_answers:
            self.stale_answers -= 1
            return {"ok": {"entities": []}}
        return super().send(request)


class AlwaysFirestore(Reference):
    def send(self, request):
        return super().send(request | {"edition": "firestore"})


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
    def send(self, request):
        reply = super().send(request)
        return {"ok": [None] * len(request["keys"])} if request["op"] == "get" else reply


class Raises(Reference):
    def send(self, request):
        if request["op"] == "write":
            raise KeyError("no such table")
        return super().send(request)


class Stalls(Reference):
    def send(self, request):
        if "Trap" in str(request):
            time.sleep(60)
        return super().send(request)


def serve(trouble, log=None):
    reference = Reference()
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
        reply = json.dumps(reference.send(request)).encode() + b"\n"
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
