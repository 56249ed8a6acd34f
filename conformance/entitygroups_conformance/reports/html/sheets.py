"""What a page says of one run in one edition: its scores, and its faults by cause."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from ...cases.features import FEATURES
from ...cases.suite import load_suite
from ...i18n import N_
from ...run.results import Result, Status
from ..comparison import WORST_FIRST, Column, Tally
from ..findings import Finding, findings

OTHER_RULES = N_("Other rules")
TOPICS = {  # each with the first words of its clauses' slugs
    N_("Transactions"): ("tx", "lock"),
    N_("Keys and groups"): ("key", "kind", "name", "id", "group", "namespace", "partition"),
    N_("Entities"): (
        *("entity", "property", "value", "write", "delete"),
        *("version", "mask", "transform", "time", "embedded", "model"),
    ),
    N_("Queries"): ("query", "index", "aggregate", "gql", "metadata", "lag"),
    N_("Requests and replies"): ("request", "reply", "status"),
    OTHER_RULES: (),
}


def topic(slug: str) -> str:
    """The topic of a clause, in English."""
    word = slug.partition(".")[0]
    return next((name for name, words in TOPICS.items() if word in words), OTHER_RULES)


@dataclass
class Sheet:
    """A column of a comparison, and the place where its failures are drawn."""

    column: Column
    prefix: str = ""  # of its anchors, where a page holds several sheets
    page: str = ""  # its address, where it is not on the page that links to it

    @property
    def results(self) -> list[Result]:
        """The result of each case."""
        return self.column.total.results

    @cached_property
    def topics(self) -> dict[str, Tally]:
        """The score on each topic."""
        return {
            name: Tally([result for result in self.results if topic(result.own_clause) == name])
            for name in TOPICS
        }

    @cached_property
    def features(self) -> dict[str, Tally]:
        """The score on each feature that one of the suite's own cases used."""
        used = {case.id: case.features for case in load_suite().cases}
        tallies = {
            name: Tally([result for result in self.results if name in used.get(result.case, ())])
            for name in FEATURES
        }
        return {name: tally for name, tally in tallies.items() if tally.results}

    @property
    def faults(self) -> dict[str, list[Finding]]:
        """The causes of failures and errors under their headings, in the terminal's order."""
        new = [result for result in self.results if result.status in ("fail", "error")]
        parts = {
            N_("Rules of the three source texts"): [r for r in new if r.in_source_texts],
            N_("Rules from other sources"): [r for r in new if not r.in_source_texts],
        }
        causes = {heading: findings(results) for heading, results in parts.items()}
        causes[N_("Known failures")] = self.causes("known-failure")
        return {heading: found for heading, found in causes.items() if found}

    def causes(self, status: Status) -> list[Finding]:
        """The results of one status by cause, the largest first."""
        return findings([result for result in self.results if result.status == status])

    def anchor(self, result: Result) -> str:
        """The id of the element that shows a result other than a pass."""
        return self.prefix + quote(f"case-{result.case}", errors="backslashreplace")

    def link(self, result: Result) -> str:
        """The address of that element."""
        return f"{self.page}#{self.anchor(result)}"


def worst(tally: Tally) -> Result:
    """The result that decides how a tally is marked, and to which it links."""
    return min(tally.results, key=lambda result: WORST_FIRST.index(result.status))


def topics_of(sheets: Iterable[Sheet]) -> list[str]:
    """The topics on which any of these runs has a result."""
    met = {name for sheet in sheets for name, tally in sheet.topics.items() if tally.results}
    return [name for name in TOPICS if name in met]
