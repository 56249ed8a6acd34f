"""Settings for every test: seeded properties, and no search for Google credentials."""

import os
import signal

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

os.environ.update(NO_GCE_CHECK="true", METADATA_SERVER_DETECTION="none")

# A shell starts background jobs with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):  # nohup does the same to a closed terminal, and children inherit it
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Hypothesis mixes in constants from whichever modules of a checkout have been imported, which
# would make the examples depend on the order of the tests.
providers._get_local_constants = providers.Constants
