"""``.. api-coverage::`` lists each field and enum value of Datastore v1 with its cases."""

import json
from collections import defaultdict
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..layout import CONFORMANCE
from . import widgets

RECORD = CONFORMANCE / "evidence" / "api_coverage.json"


class ApiCoverage(SphinxDirective):
    """One section for each message or enum, in the order of their names."""

    def run(self) -> list[nodes.Node]:
        self.env.note_dependency(RECORD)
        tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for row in json.loads(RECORD.read_bytes()):
            owner, _dot, part = row["name"].rpartition(".")
            tables[owner].append(row | {"name": part})
        return [
            widgets.section(owner, widgets.make("api-coverage", rows=tables[owner]))
            for owner in sorted(tables)
        ]


def setup(app: Sphinx) -> None:
    app.add_directive("api-coverage", ApiCoverage)
