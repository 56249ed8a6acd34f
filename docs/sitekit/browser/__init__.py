"""The Python that runs in the reader's browser, under Pyodide. It imports nothing of the site."""

import importlib
import json
from collections.abc import Callable
from typing import Any

Event = dict[str, Any]  # something that the page is told; `kind` says what
Send = Callable[[Event], object]


def answer(request: str, post: Callable[[str], object]) -> None:
    """Serve one request of worker.js, which names a module and the arguments of its `replay`."""
    arguments = json.loads(request)
    module = importlib.import_module(f"{__name__}.{arguments.pop('module')}")
    module.replay(**arguments, send=lambda event: post(json.dumps(event)))
