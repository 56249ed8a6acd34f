"""What a run found, as plain data that reports can save and read back."""

from dataclasses import dataclass, field
from typing import Literal

Status = Literal["pass", "fail", "known-failure", "unsupported", "error"]


@dataclass(frozen=True)
class Entry:
    """One step as it ran, in the notation of case files."""

    client: str  # a letter, "given" or "then"
    step: str
    reply: str
    wrong: bool = False  # the reply is not what the step expects
    trace: tuple[str, ...] = ()  # the requests that the target says it made


@dataclass(frozen=True)
class Result:
    """The verdict on one case in one edition. A pass carries no transcript."""

    case: str
    edition: str
    status: Status
    clauses: tuple[str, ...] = ()  # the first is the one that a failure is reported under
    title: str = ""  # English
    message: str = ""
    reason: str = ""  # of a known failure
    transcript: tuple[Entry, ...] = ()
    outcome: str = ""  # the row that the run produced, when no allowed row matches it
    allowed: tuple[str, ...] = ()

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
