"""Plays a case with the suite's runner, and records what the reference holds after each step."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from entitygroups_conformance import i18n
from entitygroups_conformance.cases.clauses import load_clauses
from entitygroups_conformance.cases.loader import parse_cases
from entitygroups_conformance.cases.model import Case
from entitygroups_conformance.cases.suite import Suite
from entitygroups_conformance.errors import FileError
from entitygroups_conformance.run.runner import Runner
from evidence.faults import FAULTS

from . import Event, Send
from .recorder import Recorder

LONGEST_WAIT = 2  # seconds


def replay(
    text: str,
    edition: str,
    mode: str,
    fault: str,
    moves: Sequence[int],
    language: str,
    send: Send,
) -> None:
    """Send `mistake` if the text does not load, or else `played` for its first case.

    `moves` are the indexes of the steps that the reader chose to run first.
    """
    i18n.set_language(language)
    try:
        case = parse_cases(text, "case.yaml", load_clauses())[0]
    except FileError as error:
        send({"kind": "mistake", "line": error.line, "cause": error.cause})
    else:
        send(play(case, edition, mode, fault, moves))


def play(case: Case, edition: str, mode: str, fault: str, moves: Sequence[int]) -> Event:
    order = order_of(case, moves)
    suite = Suite(load_clauses(), [case])
    recorder = Recorder(case, FAULTS[fault]() if fault else None, locks=mode == "pessimistic")
    runner = recorder.runner = Runner(recorder, suite, timeout=LONGEST_WAIT)
    result = runner.run(replace(case, steps=tuple(case.steps[index] for index in order)), edition)
    verdict: dict[str, Any] = {
        "status": result.status,
        "message": result.text,
        "outcome": result.outcome,
        "allowed": result.allowed,
        # A case allows its outcomes only in its own editions, and for its own order of steps.
        "applies": suite.applies(case, edition),
        "reordered": order != sorted(order),
    }
    frames = [asdict(frame) for frame in recorder.finished_frames()]
    return {"kind": "played", "id": case.id, "frames": frames, "verdict": verdict}


def order_of(case: Case, moves: Sequence[int]) -> list[int]:
    """The chosen steps, and then the rest as written. No client ever goes back."""
    order: list[int] = []
    reached: dict[str, int] = {}
    indexes = range(len(case.steps))
    for index in (*moves, *indexes):
        if index in indexes and index > reached.get(case.steps[index].client, -1):
            reached[case.steps[index].client] = index
            order.append(index)
    return order
