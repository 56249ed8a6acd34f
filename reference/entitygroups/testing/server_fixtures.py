"""Fixtures for the users of ``google-cloud-datastore`` and Cloud NDB."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import pytest

from entitygroups.testing import markers

if TYPE_CHECKING:
    from entitygroups.server.process import Server


@pytest.fixture(scope="session")
def datastore_servers() -> "Iterator[Callable[..., Server]]":
    """A function that returns the session's server for some options, started on first use."""
    from entitygroups.server.process import running

    with ExitStack() as stack:
        start = cache(lambda *flags: stack.enter_context(running(*flags)))

        def server(edition: str = "datastore", **options: Any) -> "Server":
            return start(*flags_for({"edition": edition, **options}))

        yield server


@pytest.fixture(scope="session")
def session_datastore_server(
    request: pytest.FixtureRequest, datastore_servers: "Callable[..., Server]"
) -> "Iterator[Server]":
    """The server of unmarked tests, for fixtures that outlive a test. It is not emptied."""
    server = datastore_servers(**markers.options_of(request, "datastore_server"))
    with environment_of(server):
        yield server


@pytest.fixture
def datastore_server(_empty_datastore_server: "Server") -> "Server":
    """An empty Datastore v1 server, which the environment names for the length of the test."""
    return _empty_datastore_server


@pytest.fixture
def _empty_datastore_server(
    request: pytest.FixtureRequest, datastore_servers: "Callable[..., Server]"
) -> "Iterator[Server]":
    server = datastore_servers(**markers.options_of(request, "datastore_server"))
    server.reset()
    with environment_of(server):
        yield server


@pytest.fixture(autouse=True)
def _datastore_server_if_marked(request: pytest.FixtureRequest) -> None:
    if markers.is_marked(request, "datastore_server"):
        request.getfixturevalue("_empty_datastore_server")


def flags_for(options: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, value in sorted(options.items()):
        flag = "--" + name.replace("_", "-")
        if value is not None and value is not False:
            flags.append(flag if value is True else f"{flag}={value}")
    return flags


@contextmanager
def environment_of(server: "Server") -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        for name, value in server.environment.items():
            patch.setenv(name, value)
        yield
