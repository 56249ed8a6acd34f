"""Fixtures for the users of ``entitygroups.db``."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

from entitygroups.testing import markers

if TYPE_CHECKING:
    from entitygroups.db.testing import Sandbox


@pytest.fixture
def entitygroups_datastore(request: pytest.FixtureRequest) -> "Iterator[Sandbox]":
    """The fixture ``datastore``, for a project in which that name is taken."""
    from entitygroups.db.namespace_manager import restoring_namespace
    from entitygroups.db.testing import Sandbox

    with restoring_namespace(), Sandbox(**markers.options_of(request, "datastore")) as sandbox:
        yield sandbox


@pytest.fixture(autouse=True)
def _datastore_if_marked(request: pytest.FixtureRequest) -> None:
    if markers.is_marked(request, "datastore"):
        request.getfixturevalue("entitygroups_datastore")
