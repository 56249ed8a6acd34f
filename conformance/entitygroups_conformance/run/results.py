"""What a run found, as plain data that reports can save and read back."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ..cases.clauses import in_source_texts
from ..cases.features import in_order
from ..i18n import N_, _

Status = Literal["pass", "fail", "known-failure", "unsupported", "error", "disputed", "skipped"]
UNSCORED = ("disputed", "skipped")  # they neither fail a run nor count in a score
STATUS_CLAUSE = "status.codes"
_SECTIONS = (N_("given"), N_("then"))


@dataclass(frozen=True)
class Entry:
    """One step as it ran, in the notation of case files."""

    client: str  # a letter, "given" or "then"
    step: str
    reply: str
    wrong: bool = False  # the reply is not what the step expects
    trace: tuple[str, ...] = ()  # the requests that the target says it made
    expected: str = ""  # what a wrong step expects, in full and with its captures filled in
    captured: tuple[str, ...] = ()  # "$p = 5" for each capture that the step mentions

    @property
    def who(self) -> str:
        """The client, in the language in use."""
        return _(self.client) if self.client in _SECTIONS else self.client


@dataclass(frozen=True)
class Result:
    """The verdict on one case in one edition. A pass carries no transcript."""

    case: str
    edition: str
    status: Status
    clauses: tuple[str, ...] = ()  # the first is the one that a failure is reported under
    title: str = ""  # English
    message: str = ""  # English, unless it tells how the adapter or the connection broke
    reason: str = ""  # of a known failure
    transcript: tuple[Entry, ...] = ()
    outcome: str = ""  # the row that the run produced, when no allowed row matches it
    allowed: tuple[str, ...] = ()
    template: str = ""  # the message before `detail` took the place of {detail}
    detail: str = ""
    tested: str = ""  # the case's first clause, where `clauses` may start with another
    cause: str = ""  # a clause that the case relies on, and that the target breaks elsewhere too
    dispute: str = ""
    agrees: bool = False  # in a dispute, the target did what the case expects
    without: tuple[str, ...] = ()  # the features for lack of which it was skipped

    @property
    def text(self) -> str:
        """The message in the language in use."""
        if self.template:
            return _(self.template).replace("{detail}", self.detail)
        return _(self.message)

    @property
    def own_clause(self) -> str:
        """The clause that the case tests. A report of release 0.2.0 has no `tested`."""
        if self.tested:
            return self.tested
        if self.transcript and self.clauses[:1] == (STATUS_CLAUSE,):
            return self.clauses[:2][-1]
        return self.clauses[0] if self.clauses else "?"

    @property
    def in_source_texts(self) -> bool:
        """Whether the source texts state every rule that the case relies on."""
        return in_source_texts([self.own_clause, *self.clauses[1:]])

    @property
    def scored(self) -> bool:
        """Whether it counts in a score."""
        return self.status not in UNSCORED

    @property
    def requests(self) -> list[str]:
        """The requests that reproduce this result on a wire target."""
        return [request for entry in self.transcript for request in entry.trace]


@dataclass
class Run:
    """One implementation's results."""

    name: str
    version: str
    date: str  # YYYY-MM-DD
    command: str
    results: list[Result] = field(default_factory=list)

    @property
    def without(self) -> tuple[str, ...]:
        """The features that were left out."""
        return in_order(name for result in self.results for name in result.without)


class Reason(Exception):
    """Why a case did not pass: an English message, which may have a place for a detail."""

    def __init__(self, template: str, detail: str = "") -> None:
        super().__init__(template.replace("{detail}", detail) if detail else template)
        self.fields: dict[str, Any] = {"message": str(self)}
        if detail:
            self.fields |= {"template": template, "detail": detail}
