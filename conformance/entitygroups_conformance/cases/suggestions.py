"""What to try in place of a mistyped name."""

from collections.abc import Collection
from difflib import get_close_matches

from ..i18n import _


def nearest(name: str, choices: Collection[str]) -> str:
    """The choices that look like a name, or else all of them if they are few."""
    near = get_close_matches(name[:200], choices, n=3)
    return ", ".join(near or (sorted(choices) if len(choices) <= 16 else []))


def no_such_case(name: str, ids: Collection[str]) -> str:
    """Why an id is refused."""
    choices = nearest(name, ids) or "entitygroups-conformance list"
    return _("no case has the id {name}; try {choices}").format(name=name[:60], choices=choices)


def no_such_clause(name: str, slugs: Collection[str]) -> str:
    """Why a slug is refused."""
    choices = nearest(name, slugs) or "entitygroups-conformance list --clauses"
    return _("no clause is called {name}; try {choices}").format(name=name[:60], choices=choices)


def no_such_feature(name: str, features: Collection[str]) -> str:
    """Why a feature's name is refused."""
    choices = nearest(name, features) or "entitygroups-conformance list --features"
    return _("no feature is called {name}; try {choices}").format(name=name[:60], choices=choices)
