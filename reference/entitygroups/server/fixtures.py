"""A pytest plugin for users of ``google-cloud-datastore`` and Cloud NDB."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from entitygroups.server.process import Server


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        "datastore_server_edition", "the edition of datastore_server", default="datastore"
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "datastore_server(edition): the edition of datastore_server")


@pytest.fixture(scope="session")
def datastore_servers() -> "Iterator[Callable[[str], Server]]":
    """A function that returns the session's server for an edition, started on first use."""
    from entitygroups.server.process import running

    with ExitStack() as stack:
        yield cache(lambda edition: stack.enter_context(running("--edition", edition)))


@pytest.fixture
def datastore_server(
    request: pytest.FixtureRequest,
    datastore_servers: "Callable[[str], Server]",
    monkeypatch: pytest.MonkeyPatch,
) -> "Server":
    """An empty Datastore v1 server, which the environment names for the length of the test."""
    marker = request.node.get_closest_marker("datastore_server")
    chosen = (*marker.args, *marker.kwargs.values()) if marker else ()
    server = datastore_servers(*chosen or [request.config.getini("datastore_server_edition")])
    server.reset()
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    return server
