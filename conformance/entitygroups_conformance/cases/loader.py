"""The strict loader of case files. Every error gives the file, the line and the cause."""

import re
from collections.abc import Collection
from typing import Any

from ..errors import FileError
from ..i18n import _
from . import strict_yaml, validation
from .clauses import load_disputes
from .features import FEATURES, features_of
from .model import ERRORS, Case, Outcome, Step
from .repeat import Expander
from .step_reader import StepReader
from .strict_yaml import Malformed, Map
from .suggestions import no_such_clause
from .validation import at, choices, fields, items, mapping, text, wrong
from .value_reader import Read

CASE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,199}")
CLIENT = re.compile(r"[A-Z]")
SECTIONS = ("given", "steps", "then")
OPTIONAL = (*SECTIONS, "outcomes", "disputed", "why", "needs", "watches")


def parse_cases(source: str, file: object, clauses: Collection[str]) -> list[Case]:
    """The cases in a file's text. `clauses` are the slugs that they may name."""
    return read_cases(strict_yaml.parse(source, file), file, clauses)


def read_cases(data: Any, file: object, clauses: Collection[str]) -> list[Case]:
    """The cases in what `strict_yaml` built."""
    if not data:
        raise FileError(file, None, _("the file holds no case"))
    expander = Expander()
    try:
        listed = items(expander.expand(data), 1)
        return [_CaseReader(clauses).case(mapping(*item), str(file)) for item in listed]
    except Malformed as error:
        raise FileError(file, error.line, error.cause) from None


class _CaseReader(StepReader):
    def __init__(self, clauses: Collection[str]) -> None:
        super().__init__()
        self.clauses = clauses

    def case(self, data: Map, file: str) -> Case:
        fields(data, ("id", "title", "clauses"), OPTIONAL)
        if not CASE_ID.fullmatch(text(*at(data, "id"))):
            raise wrong(_("an id such as no-lost-update"), *at(data, "id"))
        given, steps, then = (
            tuple(self.section_step(*item, section) for item in items(*at(data, section)))
            if section in data
            else ()
            for section in SECTIONS
        )
        if not (given or steps or then):
            raise Malformed(_("{name} is missing").format(name="steps"), data.line)
        clients = {step.client for step in steps}
        rows = list(items(*at(data, "outcomes"))) if "outcomes" in data else []
        if "outcomes" in data and not rows:
            raise wrong("[{A: ok}]", *at(data, "outcomes"))
        needs = choices(*at(data, "needs"), FEATURES) if "needs" in data else ()
        self.words = set()  # from here on, those of the outcomes
        outcomes = tuple(self.outcome(mapping(*row), clients) for row in rows)
        in_steps = (step.features for step in (*given, *steps, *then))
        notes: dict[str, Read] = {"disputed": _dispute, "why": text, "watches": validation.boolean}
        return Case(
            id=data["id"],
            title=text(*at(data, "title")),
            clauses=self.slugs(*at(data, "clauses")),
            given=given,
            steps=steps,
            then=then,
            outcomes=outcomes,
            file=file,
            line=data.line,
            features=features_of(self.words).union(*in_steps, needs),
            **self.read_fields(data, notes),
        )

    def slugs(self, data: Any, line: int) -> tuple[str, ...]:
        for slug, place in validation.one_or_more(data, line):
            if text(slug, place) not in self.clauses:
                raise Malformed(no_such_clause(slug, self.clauses), place)
        return choices(data, line, self.clauses)

    def outcome(self, row: Map, clients: set[str]) -> Outcome:
        fields(row, (), ["under", *clients, *self.captures])
        return Outcome(
            source=row,
            endings={n: choices(*at(row, n), ("ok", *ERRORS)) for n in row if n in clients},
            captures={n: self.captures[n](*at(row, n)) for n in row if n in self.captures},
            under=self.slugs(*at(row, "under")) if "under" in row else (),
        )

    def section_step(self, source: Any, line: int, section: str) -> Step:
        client = section
        if section == "steps":
            if len(mapping(source, line)) != 1 or not CLIENT.fullmatch(next(iter(source))):
                raise wrong(_("a client from A to Z and its step"), source, line)
            [(client, source)] = source.items()
        return self.step(source, line, client, section)


def _dispute(data: Any, line: int) -> str:
    return validation.choice(data, line, load_disputes())
