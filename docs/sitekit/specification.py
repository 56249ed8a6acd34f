"""The data that the site shows: clauses, cases and the recorded runs."""

import functools
import json
from collections.abc import Iterator
from typing import Any

import yaml

from entitygroups_conformance.cases.model import Case
from entitygroups_conformance.cases.suite import Suite, load_suite
from entitygroups_conformance.reports import json_report
from entitygroups_conformance.reports.comparison import Column, Tally, compare

from .layout import CONFORMANCE


@functools.cache
def suite() -> Suite:
    return load_suite()


@functools.cache
def documents() -> Any:
    """The title and address of each document that a clause cites."""
    return yaml.safe_load((CONFORMANCE / "clauses.yaml").read_bytes())["documents"]


def faults() -> Any:
    """The name of each planted fault, and the clauses that catch it."""
    return json.loads((CONFORMANCE / "evidence" / "faults" / "caught.json").read_bytes())


def sentences() -> Iterator[tuple[str, str]]:
    """Yield the text in the data files that is translated, each with its place."""
    for clause in suite().clauses.values():
        yield clause.text, f"clause:{clause.slug}"
        for erratum in clause.errata:
            yield erratum.text, f"erratum:{clause.slug}"
    for case in suite().cases:
        yield case.title, f"case:{case.id}"


def cases_of(slug: str) -> list[Case]:
    """The cases that test a clause, or failing those, the ones that rely on it."""
    relying = [case for case in suite().cases if slug in case.clauses]
    return [case for case in relying if case.clauses[0] == slug] or relying


@functools.cache
def matrix() -> tuple[dict[str, Column], dict[str, dict[str, Tally]]]:
    """The recorded runs of real implementations by label, and how each fared on each clause."""
    paths = sorted((CONFORMANCE / "results").glob("*.json"))
    labels = [path.stem for path in paths]
    columns, rows = compare([json_report.read(path) for path in paths], suite().clauses)
    return (
        dict(zip(labels, columns, strict=True)),  # a file records one edition
        {slug: dict(zip(labels, row, strict=True)) for slug, row in rows.items()},
    )


def wrong(tally: Tally) -> list[str]:
    """The cases that went wrong. One that a target cannot express has not."""
    return [result.case for result in tally.problems if result.status != "unsupported"]
