"""Running the cases on a copy of the engine, with one mutant at a time."""

import compileall
import multiprocessing
import resource
import shutil
import signal
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path
from types import ModuleType

from entitygroups_conformance.cases.editions import EDITIONS
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner

ENGINE = Path(__file__).parents[3] / "reference" / "entitygroups"
TARGET = "entitygroups_conformance.targets.reference"
SANDBOX = "entitygroups_conformance.targets.sandbox"
MEMORY = 2 << 30
CPU_SECONDS = 2  # for one case; the slowest takes a tenth of a second


class Bench:
    """A mutant replaces its module in a forked process, which imports the engine afresh."""

    def __init__(self, folder):
        shutil.copytree(ENGINE, folder / "entitygroups", ignore=shutil.ignore_patterns("*.pyc"))
        compileall.compile_dir(folder, quiet=1)
        sys.path.insert(0, str(folder))
        self.core = folder / "entitygroups" / "core"
        suite = self.suite = load_suite()
        self.runs = [(c, e) for e in EDITIONS[::-1] for c in suite.cases if suite.applies(c, e)]
        self.killers = []  # the latest first, since neighbouring mutants tend to die alike
        self.reaching = defaultdict(set)  # for each line of the core, the runs that reach it
        self.trace()
        for name in list(sys.modules):
            if name.partition(".")[0] == "entitygroups" or name in (TARGET, SANDBOX):
                del sys.modules[name]

    def runner(self):
        return Runner(import_module(TARGET).Reference(), self.suite)

    def trace(self):
        """A case without transactions counts in a second edition only for the lines it adds."""
        runner, core, known = self.runner(), str(self.core), defaultdict(set)

        def on_line(frame, event, argument):
            reached.add((frame.f_code.co_filename, frame.f_lineno))
            return on_line

        for number, (case, edition) in enumerate(self.runs):
            reached = set()
            sys.settrace(lambda f, *_: on_line if f.f_code.co_filename.startswith(core) else None)
            result = runner.run(case, edition)
            sys.settrace(None)
            if result.status != "pass":
                raise SystemExit(f"{case.id} fails in {edition} without any mutant")
            transacts = any(step.op == "begin" for step in case.steps)
            for file, line in reached if transacts else reached - known[case.id]:
                self.reaching[Path(file).name, line].add(number)
            known[case.id] |= reached

    def runs_for(self, mutant):
        """Code that runs on import, or whose result is cached, may matter to any case."""
        if mutant.file == "editions.py" and not mutant.lines:
            return set(range(len(self.runs)))
        if mutant.cached or not mutant.lines:
            return set({self.runs[n][0].id: n for n in reversed(range(len(self.runs)))}.values())
        return set().union(*(self.reaching[mutant.file, line] for line in mutant.lines))

    def kills(self, mutant):
        """Whether some case fails, breaks or hangs on a mutant."""
        wanted = self.runs_for(mutant)
        order = [n for n in dict.fromkeys([*self.killers, *sorted(wanted)]) if n in wanted]
        killer = in_child(lambda: self.first_failure(mutant, order)) if order else "survived"
        if isinstance(killer, int):
            self.killers = list(dict.fromkeys([killer, *self.killers]))
        return killer != "survived"

    def first_failure(self, mutant, order):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        name, number = f"entitygroups.core.{Path(mutant.file).stem}", None
        try:
            sys.modules[name] = ModuleType(name)
            exec(compile(mutant.source, mutant.file, "exec"), vars(sys.modules[name]))
            runner = self.runner()
            for number in order:
                signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
                if runner.run(*self.runs[number]).status != "pass":
                    return number
        except Exception:
            return number
        return "survived"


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
