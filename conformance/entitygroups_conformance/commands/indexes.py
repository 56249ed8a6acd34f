"""The composite indexes that cases need, found from the queries that they really send."""

from collections.abc import Iterable
from contextlib import closing

from ..cases.model import Case
from ..cases.suite import Suite
from ..run.runner import Runner
from ..targets.protocol import Message
from ..targets.reference import Reference, index_file

QUERIES = ("query", "aggregate")


class _Recording(Reference):
    """The reference, which notes each query that it accepts, with the edition in force."""

    def __init__(self) -> None:
        super().__init__()
        self.queries: list[tuple[str, Message]] = []
        self._edition_name = ""

    def send(self, request: Message) -> Message:
        reply = super().send(request)
        if request["op"] == "reset":
            self._edition_name = request["edition"]
        elif request["op"] in QUERIES and reply.get("error") != "invalid":
            self.queries.append((self._edition_name, request))
        return reply


def needed_index_file(suite: Suite, plan: Iterable[tuple[Case, str]]) -> str:
    """The ``index.yaml`` for these cases, except those that are about a missing index."""
    with closing(_Recording()) as target:
        runner = Runner(target, suite, without=["required-indexes"])
        for case, edition in plan:
            if "queries" in case.features:
                runner.run(case, edition)
        return index_file(target.queries)
