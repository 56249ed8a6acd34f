"""Seeing which datastore stub Google's ``testbed`` has set up, without importing the SDK."""

import sys

STUB_MAP = "google.appengine.api.apiproxy_stub_map"
STUB_BASE = "google.appengine.datastore.datastore_stub_util"


def active_stub() -> object | None:
    """Each ``init_datastore_v3_stub`` makes a new one, and ``deactivate`` takes it away."""
    stubs = getattr(sys.modules[STUB_MAP], "apiproxy", None) if STUB_MAP in sys.modules else None
    return None if stubs is None else stubs.GetStub("datastore_v3")


def is_local(stub: object | None) -> bool:
    """On App Engine itself, the stub is the way to the real service, and marks no test."""
    return isinstance(stub, getattr(sys.modules.get(STUB_BASE), "BaseDatastore", ()))
