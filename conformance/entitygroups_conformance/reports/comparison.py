"""Several runs side by side: a column for each run and edition, and a row for each clause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..run.results import Result, Run, Status

WORST_FIRST: tuple[Status, ...] = ("fail", "error", "known-failure", "unsupported", "pass")
MARKS = {"pass": "✓", "known-failure": "△", "unsupported": "∅", "error": "!", "fail": "✗"}


@dataclass
class Tally:
    """Some results, such as one column's results for one clause."""

    results: list[Result] = field(default_factory=list)

    @property
    def problems(self) -> list[Result]:
        """Every result but the passes."""
        return [result for result in self.results if result.status != "pass"]

    @property
    def status(self) -> Status:
        """The worst status among them. A problem that has a reason is the lesser one."""
        worst = [result for result in self.problems if not result.reason] or self.results
        return min((result.status for result in worst), key=WORST_FIRST.index)

    def __bool__(self) -> bool:
        return bool(self.results)

    def __str__(self) -> str:
        total = len(self.results)
        return f"{MARKS[self.status]} {total - len(self.problems)}/{total}" if self else "–"


@dataclass
class Column:
    """One run in one edition."""

    run: Run
    edition: str
    total: Tally


def compare(
    runs: Sequence[Run], order: Iterable[str]
) -> tuple[list[Column], dict[str, list[Tally]]]:
    """The columns, and the rows in this order. A case counts once, under its first clause."""
    columns = [
        Column(run, edition, Tally([each for each in run.results if each.edition == edition]))
        for run in runs
        for edition in list(dict.fromkeys(result.edition for result in run.results)) or [""]
    ]
    rows: dict[str, list[Tally]] = {slug: [] for slug in order}
    for index, column in enumerate(columns):
        for result in column.total.results:
            slug = result.clauses[0] if result.clauses else "?"
            rows[slug] = rows.get(slug) or [Tally() for _column in columns]
            rows[slug][index].results.append(result)
    return columns, {slug: cells for slug, cells in rows.items() if cells}
