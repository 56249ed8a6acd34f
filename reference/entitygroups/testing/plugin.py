"""What pytest loads in every project that has this package installed."""

import pytest
from _pytest.fixtures import getfixturemarker

pytest_plugins = ["entitygroups.testing.db_fixtures", "entitygroups.testing.server_fixtures"]


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    parser.addini("datastore_edition", "the edition of the datastore fixture")
    parser.addini("datastore_server_edition", "the edition of datastore_server")
    # A later fixture replaces an earlier one, and plugins named with -p are loaded before this.
    if not any(has_fixture(plugin, "datastore") for plugin in pluginmanager.get_plugins()):
        pluginmanager.import_plugin("entitygroups.testing.datastore_fixture")


def pytest_configure(config: pytest.Config) -> None:
    for line in (
        "datastore(edition, app, ...): give the test an empty datastore for entitygroups.db",
        "datastore_server(edition, ...): give the test an empty Datastore v1 server",
    ):
        config.addinivalue_line("markers", line)


def has_fixture(plugin: object, name: str) -> bool:
    for attribute, value in getattr(plugin, "__dict__", {}).items():
        marker = getfixturemarker(value)
        if marker is not None and (marker.name or attribute) == name:
            return True
    return False
