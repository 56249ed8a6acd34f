"""The fixture ``datastore``. It stands apart, since a project may have its own of that name."""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from entitygroups.db.testing import Sandbox


@pytest.fixture
def datastore(entitygroups_datastore: "Sandbox") -> "Sandbox":
    """An empty datastore in memory, which ``db`` uses for the length of the test."""
    return entitygroups_datastore
