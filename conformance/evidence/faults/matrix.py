"""Which clauses catch which faults."""

import json
from pathlib import Path

from entitygroups_conformance.run.runner import Runner

from . import FAULTS

RECORD = Path(__file__).with_name("caught.json")


def catching(planted, suite, among=None):
    """The clauses that a fault's failures are reported under, in the specification's order."""
    runner, caught = Runner(planted(), suite), set()
    for case in suite.cases:
        wanted = case.clauses[0] not in caught and (among is None or case.clauses[0] in among)
        if wanted and suite.applies(case, planted.edition):
            result = runner.run(case, planted.edition)
            assert result.status != "error", (planted.name, result)
            if result.status == "fail":
                caught.add(result.clauses[0])
    return [slug for slug in suite.clauses if slug in caught]


def record_text(suite):
    rows = [{"name": name, "clauses": catching(FAULTS[name], suite)} for name in sorted(FAULTS)]
    return "[\n" + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]\n"
