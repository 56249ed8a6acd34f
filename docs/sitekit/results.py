"""The recorded runs in conformance/results, each of one implementation in one edition."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from entitygroups_conformance.cases.model import Case
from entitygroups_conformance.reports import json_report
from entitygroups_conformance.reports.comparison import Tally, compare
from entitygroups_conformance.reports.html.sheets import Sheet, worst
from entitygroups_conformance.run.results import Result, Run

from .layout import CONFORMANCE
from .specification import suite

BROKEN = ("fail", "known-failure", "error")
OUR_SERVER = "entitygroups"  # how the names of its files start


@dataclass
class Implementation:
    slug: str
    sheet: Sheet
    by_case: dict[str, Result]
    by_clause: dict[str, Tally]

    @property
    def name(self) -> str:
        return self.sheet.column.run.name

    @property
    def is_reference(self) -> bool:
        return self.slug.startswith(OUR_SERVER)

    @property
    def share_passed(self) -> float:
        total = self.sheet.column.total
        return total.passed / (total.judged or 1)


def read(run: Run, slug: str) -> Implementation:
    """A record may be older than the suite, so it gets today's titles and only today's cases."""
    titles = {case.id: case.title for case in suite().cases}
    results = [replace(r, title=titles[r.case]) for r in run.results if r.case in titles]
    (column, *_), rows = compare([replace(run, results=results)], suite().clauses)
    return Implementation(
        slug,
        Sheet(column, page=f"../implementations/{slug}.html"),  # from any page but the home page
        {result.case: result for result in results},
        {clause: row[0] for clause, row in rows.items()},
    )


@functools.cache
def implementations() -> dict[str, Implementation]:
    """By slug: our own server first, and then the best."""
    paths = sorted((CONFORMANCE / "results").glob("*.json"))
    found = [read(json_report.read(path), path.stem) for path in paths]
    found.sort(key=lambda one: (not one.is_reference, -one.share_passed))
    return {one.slug: one for one in found}


def rows() -> dict[str, list[Tally]]:
    """How each implementation fares on each clause that any of them was tested on."""
    everyone = implementations().values()
    return {
        slug: [one.by_clause.get(slug, Tally()) for one in everyone]
        for slug in suite().clauses
        if any(slug in one.by_clause for one in everyone)
    }


def tested_on(case: Case) -> list[Implementation]:
    return [one for one in implementations().values() if case.id in one.by_case]


def passing(slug: str) -> tuple[int, int]:
    """How many other implementations pass a clause, and how many either pass or break it."""
    others = [one for one in implementations().values() if not one.is_reference]
    statuses = [worst(one.by_clause[slug]).status for one in others if slug in one.by_clause]
    return statuses.count("pass"), sum(status in ("pass", *BROKEN) for status in statuses)


def reasons() -> Iterator[tuple[str, str]]:
    """Yield the cause of each known failure, with its place, to be translated."""
    for slug, one in sorted(implementations().items()):
        yield from ((r.reason, f"results:{slug}") for r in one.sheet.results if r.reason)
