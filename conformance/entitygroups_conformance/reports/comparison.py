"""Several runs side by side: a column for each run and edition, and a row for each clause."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..i18n import N_
from ..run.results import Result, Run, Status

WORST_FIRST: tuple[Status, ...] = (
    *("fail", "error", "known-failure", "unsupported"),
    *("pass", "disputed", "skipped"),
)
MARKS = {
    "pass": "✓",
    "known-failure": "△",
    "unsupported": "∅",
    "error": "!",
    "fail": "✗",
    "disputed": "?",
    "skipped": "–",
}
WORDS = {
    "pass": N_("pass"),
    "known-failure": N_("known failure"),
    "fail": N_("fail"),
    "unsupported": N_("unsupported"),
    "error": N_("error"),
    "disputed": N_("disputed"),
    "skipped": N_("skipped"),
}


@dataclass
class Tally:
    """Some results, such as one column's results for one clause."""

    results: list[Result] = field(default_factory=list)

    @property
    def counts(self) -> Counter[Status]:
        """How many have each status."""
        return Counter(result.status for result in self.results)

    @property
    def passed(self) -> int:
        """The score."""
        return self.counts["pass"]

    @property
    def judged(self) -> int:
        """What the score is out of: all but the disputed and the skipped."""
        return sum(result.scored for result in self.results)

    @property
    def problems(self) -> list[Result]:
        """The results that lower the score."""
        return [result for result in self.results if result.scored and result.status != "pass"]

    @property
    def status(self) -> Status:
        """The worst status among them. A problem that has a reason is the lesser one."""
        worst = [result for result in self.problems if not result.reason] or self.results
        return min((result.status for result in worst), key=WORST_FIRST.index)

    def __bool__(self) -> bool:
        return bool(self.results)

    def __str__(self) -> str:
        if self.judged:
            return f"{MARKS[self.status]} {self.passed}/{self.judged}"
        return MARKS[self.status] if self else "–"


@dataclass
class Column:
    """One run in one edition."""

    run: Run
    edition: str
    total: Tally


def compare(
    runs: Sequence[Run], order: Iterable[str]
) -> tuple[list[Column], dict[str, list[Tally]]]:
    """The columns, and the rows in this order.

    A case counts once in its column, and in the row of the clause that it tests. A failure that is
    reported under another clause, such as a wrong status, shows in that clause's row too.
    """
    columns = [
        Column(run, edition, Tally([each for each in run.results if each.edition == edition]))
        for run in runs
        for edition in list(dict.fromkeys(result.edition for result in run.results)) or [""]
    ]
    rows: dict[str, list[Tally]] = {slug: [] for slug in order}
    for index, column in enumerate(columns):
        for result in column.total.results:
            for slug in {result.own_clause, *(result.clauses[:1] if result.scored else ())}:
                rows[slug] = rows.get(slug) or [Tally() for _column in columns]
                rows[slug][index].results.append(result)
    return columns, {slug: cells for slug, cells in rows.items() if cells}
