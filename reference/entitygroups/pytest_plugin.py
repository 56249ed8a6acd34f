"""The pytest plugin. It imports ``db`` only for a test that uses it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from entitygroups.db.testing import Sandbox

pytest_plugins = ["entitygroups.server.fixtures"]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("datastore_edition", "the edition of the datastore fixture")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "datastore(edition, app): give the test an empty datastore of this edition"
    )


@pytest.fixture
def datastore(request: pytest.FixtureRequest) -> "Iterator[Sandbox]":
    """An empty datastore in memory, which ``db`` uses for the length of the test."""
    from entitygroups.db.namespace_manager import restoring_namespace
    from entitygroups.db.testing import Sandbox

    edition = request.config.getini("datastore_edition")
    options = {"edition": edition} if edition else {}
    for marker in reversed(list(request.node.iter_markers("datastore"))):  # the nearest one last
        options.update(zip(("edition", "app"), marker.args, strict=False), **marker.kwargs)
    with restoring_namespace(), Sandbox(**options) as sandbox:
        yield sandbox


@pytest.fixture(autouse=True)
def _datastore_if_marked(request: pytest.FixtureRequest) -> None:
    if request.node.get_closest_marker("datastore"):
        request.getfixturevalue("datastore")
