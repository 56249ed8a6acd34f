"""``appengine``: the ``db`` API of Google's appengine-python-standard, on its test stub."""

import warnings

from ...errors import SuiteError
from ...i18n import _
from ..protocol import Target


def open_appengine() -> Target:
    """Open the target, if the SDK is installed."""
    try:
        with warnings.catch_warnings(action="ignore"):  # the SDK imports deprecated modules
            from .adapter import AppEngine
    except ModuleNotFoundError as error:
        message = _("this target needs {module}; install entitygroups with the extra 'appengine'")
        raise SuiteError(message.format(module=error.name)) from None
    return AppEngine()
