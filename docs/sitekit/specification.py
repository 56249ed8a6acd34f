"""The data that the site shows: clauses, their evidence, and cases."""

import functools
import importlib
import json
from collections.abc import Iterator
from typing import Any

from entitygroups_conformance.cases import clauses
from entitygroups_conformance.cases.editions import DEFAULT_EDITION
from entitygroups_conformance.cases.features import FEATURES
from entitygroups_conformance.cases.model import Case
from entitygroups_conformance.cases.suite import Suite, load_suite

from .layout import CONFORMANCE


@functools.cache
def suite() -> Suite:
    return load_suite()


def faults() -> Any:
    """The name of each planted fault, and the clauses that catch it."""
    in_process = json.loads((CONFORMANCE / "evidence" / "faults" / "caught.json").read_bytes())
    on_the_wire = importlib.import_module("evidence.wire_faults").FAULTS
    return in_process + [{"name": n, "clauses": [f.clause]} for n, f in sorted(on_the_wire.items())]


def mutants() -> Any:
    """The figures of the last run of mutation testing."""
    return json.loads((CONFORMANCE / "evidence" / "mutation" / "figures.json").read_bytes())


def sentences() -> Iterator[tuple[str, str]]:
    """Yield the text in the data files that is translated, each with its place."""
    yield from clauses.sentences()
    for case in suite().cases:
        yield from ((text, f"case:{case.id}") for text in (case.title, case.why) if text)


def is_prose(document: str, section: str) -> bool:
    """Whether the section of a citation is in our words. A heading or a name stays in English."""
    kind = clauses.load_documents()[document].kind
    return kind in ("implementation", "recording") and " " in section


def descriptions() -> Iterator[tuple[str, str]]:
    """Yield the sections of citations that are translated, each with its place."""
    sides = [side for dispute in clauses.load_disputes().values() for side in dispute.sides]
    for cited in [one.documents for one in suite().clauses.values()] + [s.documents for s in sides]:
        yield from (
            (text, f"evidence:{name}") for name, text in cited.items() if is_prose(name, text)
        )


@functools.cache
def cases_by_clause() -> dict[str, list[Case]]:
    """The cases that test each clause, in the order of the specification."""
    found: dict[str, list[Case]] = {slug: [] for slug in suite().clauses}
    for case in suite().cases:
        found[case.clauses[0]].append(case)
    return {slug: cases for slug, cases in found.items() if cases}


def cases_of(slug: str) -> list[Case]:
    """The cases that test a clause, or failing those, the ones that rely on it."""
    return cases_by_clause().get(slug) or [case for case in suite().cases if slug in case.clauses]


def editions_of(case: Case) -> list[str]:
    return [edition for edition in suite().editions if suite().applies(case, edition)]


def edition_for(case: Case) -> str:
    """An edition in which a case applies: the default one if it can be."""
    editions = editions_of(case)
    return DEFAULT_EDITION if DEFAULT_EDITION in editions else editions[-1]


def options_for(case: Case) -> str:
    """The options of `run` that select a case, in an edition and a mode where it applies."""
    options = [f"--case {case.id}", f"--edition {edition_for(case)}"]
    options += [f"--with {name}" for name in sorted(case.features) if FEATURES[name].mode]
    return " ".join(options)
