"""Running the cases on a copy of the reference, with one mutant at a time."""

import compileall
import multiprocessing
import resource
import shutil
import signal
import sys
from collections import defaultdict
from contextlib import suppress
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType

from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.explore.checker.histories import in_written_order
from entitygroups_conformance.explore.checker.rules import Undefined
from entitygroups_conformance.explore.generator import programs
from entitygroups_conformance.explore.trial import load_case
from entitygroups_conformance.explore.writing import write_case
from entitygroups_conformance.run.runner import Runner

from .mutants import name_of

KILLED = "killed"
NEEDS_CASE = "needs-case"  # only an explored program fails
ALLOWED = "allowed"  # it gives another answer, which the clauses allow too
SAME = "same"  # it gives the same answers
MESSAGE = "message"
UNREACHED = "unreached"
LABELS = (KILLED, NEEDS_CASE, ALLOWED, SAME, MESSAGE, UNREACHED)

REFERENCE = Path(__file__).parents[3] / "reference" / "entitygroups"
PACKAGES = ("core", "contents", "edits")  # those that are mutated
TARGET = "entitygroups_conformance.targets.reference"
EXPLORED_PROGRAMS = 130  # for each of two editions: about one turn of the scenarios
LARGE = 20_000  # characters of requests, past which a run is too slow to try on every mutant
MEMORY = 2 << 30
CPU_SECONDS = 5  # for one case; the slowest takes a tenth of that
CLOCKED = {"time", "version", "created", "updated", "cursor", "skipped_cursor", "transformed"}


class Recorder:
    """The reference as a target. It keeps what its replies said, but for wording and clocks."""

    def __init__(self):
        self.reference = import_module(TARGET).Reference()
        self.close = self.reference.close
        self.requests, self.answers = [], []

    def send(self, request):
        self.requests.append(request)
        reply = self.reference.send(request)
        self.answers.append(_timeless(reply))
        return reply


def _timeless(data):
    if isinstance(data, dict):
        kept = data.keys() - CLOCKED - {"detail", "trace"}
        return {name: _timeless(data[name]) for name in sorted(kept)}
    return list(map(_timeless, data)) if isinstance(data, list) else data


class Bench:
    """A mutant replaces its module in a forked process, which imports the reference afresh."""

    def __init__(self, folder):
        copy = folder / "entitygroups"
        shutil.copytree(REFERENCE, copy, ignore=shutil.ignore_patterns("*.pyc"))
        compileall.compile_dir(folder, quiet=1)
        sys.path.insert(0, str(folder))
        self.sources = [path for name in PACKAGES for path in sorted(copy.glob(f"{name}/*.py"))]
        suite = self.suite = load_suite()
        self.runs = [(c, e) for e in EDITIONS[::-1] for c in suite.cases if suite.applies(c, e)]
        self.written = len(self.runs)  # the explored programs follow
        self.runs += [
            run for edition in ("datastore", "firestore") for run in self.explored(edition)
        ]
        self.answers = {}  # of each run that gives the same ones twice
        self.large = set()
        self.killers = []  # the latest first, since neighbouring mutants tend to die alike
        self.reaching = defaultdict(set)  # for each line of the sources, the runs that reach it
        self.trace()
        for name in list(sys.modules):
            if name.partition(".")[0] == "entitygroups" or name.startswith(TARGET):
                del sys.modules[name]

    def explored(self, edition):
        clauses = [slug for slug in self.suite.clauses if self.suite.holds([slug], edition)]
        for program in islice(programs(clauses, seed=1), EXPLORED_PROGRAMS):
            with suppress(Undefined):
                yield load_case(write_case(in_written_order(program, clauses)), clauses), edition

    def run(self, runner, number):
        """Whether a run fails, and what was answered."""
        runner.target.requests, runner.target.answers = [], []
        result = runner.run(*self.runs[number])
        return result.status in ("fail", "error"), repr(runner.target.answers)

    def trace(self):
        """A case without transactions counts in a further edition only for the lines it adds."""
        runner, known = Runner(Recorder(), self.suite), defaultdict(set)
        modules = {str(path): name_of(path) for path in self.sources}

        def on_line(frame, event, argument):
            reached.add((frame.f_code.co_filename, frame.f_lineno))
            return on_line

        for number, (case, edition) in enumerate(self.runs):
            reached = set()
            sys.settrace(lambda f, *_: on_line if f.f_code.co_filename in modules else None)
            failed, answers = self.run(runner, number)
            sys.settrace(None)
            if failed:
                raise SystemExit(f"{case.id} fails in {edition} without any mutant")
            if self.run(runner, number)[1] == answers:
                self.answers[number] = answers
            if len(repr(runner.target.requests)) > LARGE:
                self.large.add(number)
            repeats = number < self.written and not any(step.op == "begin" for step in case.steps)
            for file, line in reached - known[case.id] if repeats else reached:
                self.reaching[modules[file], line].add(number)
            known[case.id] |= reached

    def runs_for(self, mutant):
        """Code that runs on import, or whose result is cached, may matter to any case."""
        if mutant.module == "core.editions" and not mutant.lines:
            return set(range(len(self.runs)))
        if mutant.cached or not mutant.lines:
            firsts = {self.runs[n][0].id: n for n in reversed(range(self.written))}
            return {*firsts.values(), *range(self.written, len(self.runs))}
        return set().union(*(self.reaching[mutant.module, line] for line in mutant.lines))

    def is_worth_trying(self, number, mutant):
        """A large case is tried only on the modules that name one of its clauses."""
        clauses = self.runs[number][0].clauses if number < self.written else ()
        return number not in self.large or any(slug in mutant.source for slug in clauses)

    def label(self, mutant):
        """What became of a mutant: one of LABELS."""
        if mutant.in_message:
            return MESSAGE
        if not (wanted := self.runs_for(mutant)):
            return UNREACHED
        label = self.try_on(
            {n for n in wanted if self.is_worth_trying(n, mutant)} or wanted, mutant
        )
        return self.try_on(wanted, mutant) if label == NEEDS_CASE else label

    def try_on(self, wanted, mutant):
        order = [n for n in dict.fromkeys([*self.killers, *sorted(wanted)]) if n in wanted]
        label, killer = in_child(lambda: self.judge(mutant, order)) or (KILLED, None)
        if killer is not None:
            self.killers = list(dict.fromkeys([killer, *self.killers]))
        return label

    def judge(self, mutant, order):
        """The label, and the run that killed the mutant. One that breaks or hangs is killed."""
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        name, label = f"entitygroups.{mutant.module}", SAME
        try:
            sys.modules[name] = ModuleType(name)
            exec(compile(mutant.source, name, "exec"), vars(sys.modules[name]))
            runner = Runner(Recorder(), self.suite)
        except Exception:
            return KILLED, None
        for number in order:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
            failed, answers = self.run(runner, number)
            if failed:
                return (KILLED, number) if number < self.written else (NEEDS_CASE, None)
            if self.answers.get(number, answers) != answers:
                label = ALLOWED
        return label, None


def in_child(job):
    """What a job returns, or None if its process dies."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(job()))
    child.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return None
    finally:
        child.join()
