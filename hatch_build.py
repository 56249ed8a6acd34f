"""Put the clauses, the cases and the compiled catalogs inside the wheel's conformance package.

A checkout or an editable install reads them where they are (entitygroups_conformance/resources.py).
"""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from babel.messages import mofile, pofile
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

DATA = "entitygroups_conformance/data"


class DataHook(BuildHookInterface[Any]):
    _compiled: str | None = None

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root, included = Path(self.root), build_data["force_include"]
        for name in ("clauses.yaml", "cases"):
            included[str(root / "conformance" / name)] = f"{DATA}/{name}"
        self._compiled = tempfile.mkdtemp()
        included[self._compiled] = f"{DATA}/locales"
        for source in root.glob("locales/*/LC_MESSAGES/conformance.po"):
            target = Path(self._compiled, source.relative_to(root / "locales")).with_suffix(".mo")
            target.parent.mkdir(parents=True)
            with source.open("rb") as text, target.open("wb") as binary:
                mofile.write_mo(binary, pofile.read_po(text))

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self._compiled:
            shutil.rmtree(self._compiled)
