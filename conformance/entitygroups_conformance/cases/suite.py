"""The suite: the clauses of the specification, and the cases that test them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from os import PathLike
from pathlib import Path

from .. import resources
from ..errors import FileError, SuiteError
from ..i18n import _
from . import strict_yaml
from .clauses import Clause, in_source_texts, load_clauses, load_disputes
from .editions import EDITIONS
from .loader import parse_cases
from .model import Case
from .suggestions import no_such_case, no_such_clause


@dataclass(frozen=True)
class Suite:
    """Clauses by slug, in the specification's order, and cases in the order of their files.

    The cases that watch a clause come last.
    """

    clauses: dict[str, Clause]
    cases: Sequence[Case]
    editions = EDITIONS

    def holds(self, slugs: Iterable[str], edition: str) -> bool:
        """Whether all these clauses hold in an edition."""
        return all(edition in self.clauses[slug].editions for slug in slugs)

    def applies(self, case: Case, edition: str) -> bool:
        """A case applies where all its clauses hold."""
        return self.holds(case.clauses, edition)

    def dispute(self, case: Case, edition: str) -> str:
        """The slug of the dispute that keeps a case from being required in an edition, or ""."""
        disputed = case.disputed and edition in load_disputes()[case.disputed].editions
        return case.disputed if disputed else ""

    def select(
        self, cases: Sequence[str] = (), clauses: Sequence[str] = (), sources: Sequence[str] = ()
    ) -> list[Case]:
        """The cases that match each criterion given. A pattern that matches nothing is an error.

        A source text selects the cases whose clause under test it states, unless they rely on a
        rule that no source text states.
        """
        texts = {source for clause in self.clauses.values() for source in clause.sources}
        ids = _matching(cases, [case.id for case in self.cases], no_such_case)
        slugs = _matching(clauses, self.clauses, no_such_clause)
        stating = _matching(sources, texts, lambda *names: strict_yaml.unknown(*names).cause)
        return [
            case
            for case in self.cases
            if (not cases or case.id in ids)
            and (not clauses or slugs.intersection(case.clauses))
            and (not sources or stating.intersection(self.clauses[case.clauses[0]].sources))
            and (not sources or in_source_texts(case.clauses))
        ]


def _matching(
    patterns: Sequence[str], names: Collection[str], cause: Callable[[str, Collection[str]], str]
) -> set[str]:
    matched = set()
    for pattern in patterns:
        if not (found := [name for name in names if fnmatchcase(name, pattern)]):
            raise SuiteError(cause(pattern, names))
        matched.update(found)
    return matched


def load_suite(paths: Iterable[str | PathLike[str]] = (), builtin: bool = True) -> Suite:
    """Our cases, unless `builtin` is false, and those of further files or folders."""
    clauses = load_clauses()
    roots = [resources.CASES] * builtin + [Path(path) for path in paths]
    files = {file.resolve(): file for root in roots for file in _case_files(root)}
    cases: dict[str, Case] = {}
    for file in files.values():
        for case in _parse_once(strict_yaml.read_text(file), file):
            if (first := cases.setdefault(case.id, case)) is not case:
                cause = _("{name} appears twice").format(name=case.id)
                raise FileError(file, case.line, f"{cause} ({first.file}:{first.line})")
            if not any(Suite(clauses, ()).applies(case, edition) for edition in EDITIONS):
                raise FileError(file, case.line, _("no edition holds all of this case's clauses"))
    return Suite(clauses, sorted(cases.values(), key=lambda case: case.watches))


@lru_cache(maxsize=128)
def _parse_once(source: str, file: Path) -> list[Case]:
    return parse_cases(source, file, load_clauses())


def _case_files(root: Path) -> list[Path]:
    if not root.is_dir():
        return [root]
    if not (files := sorted([*root.rglob("*.yaml"), *root.rglob("*.yml")])):
        raise FileError(root, None, _("the folder holds no .yaml file"))
    return files
