"""Seeing which datastore stub Google's ``testbed`` has set up, without importing the SDK."""

import sys

STUB_MAP = "google.appengine.api.apiproxy_stub_map"
STUB_BASE = "google.appengine.datastore.datastore_stub_util"


def active_stub() -> object | None:
    """Each ``init_datastore_v3_stub`` makes a new one, and ``deactivate`` takes it away."""
    if STUB_BASE not in sys.modules:
        return None
    try:
        stub: object = sys.modules[STUB_MAP].apiproxy.GetStub("datastore_v3")
        return stub if isinstance(stub, sys.modules[STUB_BASE].BaseDatastore) else None
    except (KeyError, AttributeError):  # another thread is still importing the SDK
        return None
