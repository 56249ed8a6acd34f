"""Which cases exercise each field and enum value of Datastore v1, by the traffic of real runs.

    python -m evidence.api_coverage

runs the suite on our own server, and writes the record from which the site makes its page.
"""

import contextlib
import json
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

from entitygroups.server import process
from entitygroups_conformance.cases.suite import load_suite
from entitygroups_conformance.run.runner import Runner
from entitygroups_conformance.targets.options import Options
from entitygroups_conformance.targets.wire import Wire, open_transport
from entitygroups_conformance.targets.wire.transports.protos import message_class
from evidence.wire_faults import METHODS, Proxy

RECORD = Path(__file__).with_suffix(".json")
PACKAGE = "google.datastore.v1."
RUNS = {
    "datastore": Options(disposable=True),
    "firestore": Options(disposable=True, database="coverage"),
}
CASES_SHOWN = 8
# Why no case exercises a name. The site's template puts each reason in words.
REASONS = {
    "explain": ["*explain*", "Explain*", "PlanSummary.*", "ExecutionStats.*"],
    "vectors": ["*find_nearest", "FindNearest.*"],
    "never-returned": ["*.RESULT_TYPE_UNSPECIFIED", "*.MORE_RESULTS_TYPE_UNSPECIFIED"],
    "same-as-absent": ["*.MODE_UNSPECIFIED", "*.DIRECTION_UNSPECIFIED"],
}


def api():
    """The fields of each message and the values of each enum that the eight methods can reach."""
    found = {}

    def visit(message):
        if message.GetOptions().map_entry:
            visit(message.fields_by_name["value"].message_type)
        elif message.full_name.startswith(PACKAGE) and _short(message) not in found:
            found[_short(message)] = [field.name for field in message.fields]
            for field in message.fields:
                if field.message_type:
                    visit(field.message_type)
                elif field.enum_type and field.enum_type.full_name.startswith(PACKAGE):
                    found[_short(field.enum_type)] = [each.name for each in field.enum_type.values]

    for method in METHODS:
        for suffix in ("Request", "Response"):
            visit(message_class(method, suffix).DESCRIPTOR)
    return found


def names_in(data, message):
    """The fields and enum values that a message in JSON form holds."""
    if message.GetOptions().map_entry:
        for value in data.values():
            yield from names_in(value, message.fields_by_name["value"].message_type)
    elif message.full_name.startswith(PACKAGE):
        for name, value in data.items():
            field = message.fields_by_camelcase_name[name]
            yield f"{_short(message)}.{field.name}"
            for item in value if isinstance(value, list) else [value]:
                if field.message_type:
                    yield from names_in(item, field.message_type)
                elif field.enum_type:
                    yield f"{_short(field.enum_type)}.{item}"


def traffic(server, edition, options, suite):
    """The names in the calls of each case that passes, without those of tidying up."""
    names = set()

    def listen(proxy, method, request):
        sent = request | {"projectId": options.project}  # over HTTP, it is in the address
        heard = names if target.in_step else set()
        heard.update(names_in(sent, message_class(method, "Request").DESCRIPTOR))
        reply = proxy.right(method, request)
        heard.update(names_in(reply, message_class(method, "Response").DESCRIPTOR))
        return reply

    transport = open_transport(f"http://{server.host_port}", options)
    with contextlib.closing(_Target(Proxy(transport, METHODS, listen), options)) as target:
        runner = Runner(target, suite)
        for case in suite.cases:
            names.clear()
            if suite.applies(case, edition) and runner.run(case, edition).status == "pass":
                yield case.id, set(names)


class _Target(Wire):
    in_step = False

    def send(self, request):
        self.in_step = "client" in request
        return super().send(request)


def measure(server_for):
    """Every case that exercises each name. `server_for` gives a server of an edition."""
    suite, cases = load_suite(), defaultdict(dict)
    for edition, options in RUNS.items():
        for case, names in traffic(server_for(edition), edition, options, suite):
            for name in names:
                cases[name][case] = None
    return {f"{owner}.{part}": [*cases[f"{owner}.{part}"]] for owner, part in _parts()}


def reason_for(name):
    matches = (r for r, patterns in REASONS.items() if any(fnmatchcase(name, p) for p in patterns))
    return next(matches, None)


def record_text(measured):
    rows = [
        {"name": name, "count": len(cases), "cases": cases[:CASES_SHOWN]}
        if cases
        else {"name": name, "reason": reason_for(name)}
        for name, cases in measured.items()
    ]
    return "[\n" + ",\n".join(f"  {json.dumps(row)}" for row in rows) + "\n]\n"


def _parts():
    return [(owner, part) for owner, parts in api().items() for part in parts]


def _short(descriptor):
    return descriptor.full_name.removeprefix(PACKAGE)


if __name__ == "__main__":
    with contextlib.ExitStack() as stack:
        measured = measure(lambda e: stack.enter_context(process.running("--edition", e)))
    RECORD.write_text(record_text(measured), encoding="utf-8")
