"""Reading our markers, and telling them from a project's own markers of the same name."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import pytest

from entitygroups.core.editions import EDITIONS

OPTIONS = (
    "concurrency_mode",
    "consistency",
    "seed",
    "auto_id_policy",
    "index_file",
    "require_indexes",
)
PARAMETERS = {
    "datastore": ("edition", "app", *OPTIONS),
    "datastore_server": ("edition", *OPTIONS),
}


def options_of(request: pytest.FixtureRequest, name: str) -> dict[str, Any]:
    """The project's edition, then what the markers say. The nearest marker wins.

    Unless the project declares a marker of this name, each is read, so that a mistake is reported.
    """
    edition = request.config.getini(f"{name}_edition")
    options = {"edition": edition} if edition else {}
    for marker in reversed(list(request.node.iter_markers(name))):
        if is_ours(marker, request.config) or not is_declared_twice(name, request.config):
            options.update(arguments_of(marker))
    if options.get("index_file"):
        options["index_file"] = request.config.rootpath / options["index_file"]
    return options


def is_marked(request: pytest.FixtureRequest, name: str) -> bool:
    return any(is_ours(marker, request.config) for marker in request.node.iter_markers(name))


def is_ours(marker: pytest.Mark, config: pytest.Config) -> bool:
    """It is ours if it names an edition, or fits our parameters and the project declares none.

    A near miss counts too, so that it is reported. Ignoring it would leave the test with the data
    of other tests, or its client in search of the real service.
    """
    arguments = arguments_of(marker)
    if "edition" in arguments and str(arguments["edition"]) in EDITIONS:
        return True
    if is_declared_twice(marker.name, config):
        return False
    if "edition" in arguments:
        is_likely = marker.name == "datastore_server" or "entitygroups.db" in sys.modules
        return is_likely and (not marker.args or resembles(str(arguments["edition"]), EDITIONS))
    return all(resembles(name, PARAMETERS[marker.name]) for name in arguments)


def resembles(word: str, ours: Iterable[str]) -> bool:
    return bool(get_close_matches(word.lower(), list(ours), cutoff=0.8))


def is_declared_twice(name: str, config: pytest.Config) -> bool:
    declared = [line.split(":")[0].split("(")[0].strip() for line in config.getini("markers")]
    return declared.count(name) > 1


def arguments_of(marker: pytest.Mark) -> dict[str, Any]:
    return dict(zip(PARAMETERS[marker.name], marker.args, strict=False), **marker.kwargs)
