"""Google's SDK on its local stub, for the tests that compare with it."""

from contextlib import contextmanager

import pytest


def sdk():
    return pytest.importorskip("google.appengine.ext.db")


@contextmanager
def stub():
    """An empty, strongly consistent datastore that has cross-group transactions."""
    module = sdk()
    from google.appengine.datastore.datastore_stub_util import PseudoRandomHRConsistencyPolicy
    from google.appengine.ext.testbed import Testbed

    bed = Testbed()
    bed.activate()
    try:
        bed.setup_env(app_id="example", overwrite=True)
        bed.init_datastore_v3_stub(consistency_policy=PseudoRandomHRConsistencyPolicy(1))
        yield module
    finally:
        bed.deactivate()


@pytest.fixture(params=["entitygroups", "google"], name="db")
def either_db(request):
    """Run a test on both implementations, so that what it expects is known to be the SDK's."""
    if request.param == "google":
        with stub() as module:
            yield module
    else:
        from entitygroups import db

        with db.connect(edition="datastore"):
            yield db
