"""A target that passes requests to the reference, and keeps a frame of its state after each."""

from dataclasses import dataclass, field
from typing import Any

from entitygroups.core.conflicts import Locking
from entitygroups.core.locks import Owner
from entitygroups.core.storage import Entities
from entitygroups.core.transactions import Transaction
from entitygroups_conformance.cases.model import Case, Step
from entitygroups_conformance.cases.notation import flow
from entitygroups_conformance.run.case_run import CaseRun
from entitygroups_conformance.run.matching import NotCaptured, fill
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.run.transcript import transcript
from entitygroups_conformance.targets.protocol import Message
from entitygroups_conformance.targets.reference import Reference

from .console import CITED_CLAUSE
from .picture import Contents, draw, shorten, text_of

MOST_ENTITIES = 60  # in a frame, since a case may have hundreds of steps
MOST_LINES = 8  # of each list about a client


@dataclass
class Frame:
    """One moment: the step that led to it, the state, and the steps that could come next."""

    client: str
    event: int | None  # its place in the transcript; None for what the runner does of itself
    waiting: bool
    picture: dict[str, Any]
    clients: dict[str, dict[str, Any]]
    moves: list[int]  # the indexes of the steps begun so far
    choices: dict[str, dict[str, Any]] = field(default_factory=dict)  # by client
    entry: dict[str, Any] | None = None


class Recorder:
    """`wrong` is a planted fault's target, which wraps a reference of its own."""

    runner: Runner

    def __init__(self, case: Case, wrong: Any, locks: bool) -> None:
        self.reference: Reference = wrong.reference if wrong else Reference()
        self._target = wrong or self.reference
        self._case = case
        self._needs = ["locks"] if locks else []
        self._indexes = {id(step): index for index, step in enumerate(case.steps)}
        self._frames: list[Frame] = []
        self._events_framed = 0
        self._stored: Entities = {}

    @property
    def _run(self) -> CaseRun:
        assert self.runner.case_run is not None
        return self.runner.case_run

    def send(self, request: Message) -> Message:
        op = request["op"]
        if op == "hello":
            return self._target.send(request)
        run = self._run
        self._catch_up(run)
        if op == "reset":
            request = request | {"needs": [*request.get("needs", ()), *self._needs]}
        reply: Message = self._target.send(request)
        if op == "reset" and "ok" in reply:
            self._contents = Contents(self.reference.datastore)
        if op == "finish" or (op == "reset" and "ok" not in reply):
            return reply
        client, waiting = request.get("client", ""), "waiting" in reply
        if self._events_framed < len(run.events):
            self._add_next_event(run, waiting)
        elif op == "resume" and not waiting:
            own = [at for at, event in enumerate(run.events) if event.step.client == client]
            self._add(run, client, own[-1])
        elif op != "resume":
            self._add(run, client, None)
        return reply

    def close(self) -> None:
        self._target.close()

    def finished_frames(self) -> list[Frame]:
        """The frames, with what came of each step. That is known only once the case is judged."""
        entries = transcript(self._run) if self._frames else ()
        for frame in self._frames:
            if frame.event is not None:
                entry = entries[frame.event]
                step = entry.step.removeprefix("{").removesuffix("}")
                frame.entry = {"who": entry.who, "step": step}
                if not frame.waiting:
                    clauses = CITED_CLAUSE.findall(entry.reply)
                    frame.entry |= {"reply": entry.reply, "wrong": entry.wrong, "clauses": clauses}
        return self._frames

    def _catch_up(self, run: CaseRun) -> None:
        """Note the choices now that the captures are in, and frame checks, which ask nothing."""
        if self._frames:
            self._frames[-1].choices = self._frames[-1].choices or self._choices(run)
        while self._events_framed < len(run.events) and run.events[self._events_framed].reply:
            self._add_next_event(run, waiting=False)
            self._frames[-1].choices = self._choices(run)

    def _add_next_event(self, run: CaseRun, waiting: bool) -> None:
        event = self._events_framed
        self._events_framed += 1
        self._add(run, run.events[event].step.client, event, waiting)

    def _add(self, run: CaseRun, client: str, event: int | None, waiting: bool = False) -> None:
        before, self._stored = self._stored, self._contents.read(most=MOST_ENTITIES)
        picture = draw(before, self._stored)
        picture["left_out"] = max(0, len(self._contents.keys) - MOST_ENTITIES)
        names = sorted({step.client for step in self._case.steps})
        clients = {name: self._client(name) for name in names}
        begun = (id(event.step) for event in run.events[: self._events_framed])
        moves = [self._indexes[step] for step in begun if step in self._indexes]
        self._frames.append(Frame(client, event, waiting, picture, clients, moves))

    def _choices(self, run: CaseRun) -> dict[str, dict[str, Any]]:
        """The next step of each client that is free to take it, once the scene is set."""
        frame, steps = self._frames[-1], self._case.steps
        if self._events_framed < len(self._case.given) or frame.client == "then":
            return {}
        reached = {steps[index].client: index for index in frame.moves}
        following: dict[str, int] = {}
        for index, step in enumerate(steps):
            if index > reached.get(step.client, -1):
                following.setdefault(step.client, index)
        return {
            client: {"index": index, "step": flow(steps[index].source, 80)}
            for client, index in following.items()
            if client not in run.errors
            and frame.clients[client]["state"] != "waiting"
            and has_captures(steps[index], run)
        }

    def _client(self, name: str) -> dict[str, Any]:
        transaction = self.reference.transactions.get(name)
        wait = self.reference.waits.get(name)
        state: dict[str, Any] = {"state": "outside"}
        if transaction and transaction.active:
            state = self._open_transaction(transaction)
        elif transaction:
            state = {"state": "ended"}
        if wait:
            owners = {other: owner_of(each) for other, each in self.reference.transactions.items()}
            owners |= {other: each.waiter for other, each in self.reference.waits.items()}
            holders = [other for other, owner in owners.items() if owner is wait.holder]
            state |= {"state": "waiting", "holder": ", ".join(holders)}
        return state

    def _open_transaction(self, transaction: Transaction) -> dict[str, Any]:
        owner, snapshot = owner_of(transaction), transaction.policy.snapshot
        if owner and owner.aborted_because:
            return {"state": "aborted"}
        seen = self._contents.read(snapshot, MOST_ENTITIES) if snapshot else {}
        lists = {
            "snapshot": [f"{key} {text_of(entity.properties)}" for key, entity in seen.items()],
            "puts": [
                f"{mutation.key} {text_of(mutation.properties)}"
                for mutation in transaction.mutations
                if mutation.properties is not None
            ],
            "deletes": [str(m.key) for m in transaction.mutations if m.properties is None],
            "readLocks": sorted(map(str, owner.keys_read)) if owner else [],
            "writeLocks": sorted(map(str, owner.keys_written)) if owner else [],
        }
        return {
            "state": "open",
            "hasRead": snapshot is not None,
            "ranges": len(owner.ranges_read) if owner else 0,
            "lists": {name: brief(lines) for name, lines in lists.items() if lines},
        }


def owner_of(transaction: Transaction) -> Owner | None:
    return transaction.policy.owner if isinstance(transaction.policy, Locking) else None


def brief(lines: list[str]) -> list[str]:
    return [*map(shorten, lines[:MOST_LINES]), *(["…"] if lines[MOST_LINES:] else [])]


def has_captures(step: Step, run: CaseRun) -> bool:
    try:
        fill(step.arguments, run.captures)
    except (NotCaptured, TypeError):
        return False
    return True
