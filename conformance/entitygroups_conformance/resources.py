"""Where the clauses, the cases and the catalogs are: in the wheel, or else in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_INSTALLED = (_PACKAGE / "data").is_dir()
_DATA = _PACKAGE / "data" if _INSTALLED else _PACKAGE.parent

CLAUSES = _DATA / "clauses.yaml"
CASES = _DATA / "cases"
SCHEMA = _PACKAGE / "cases" / "case.schema.json"
LOCALES = (_DATA if _INSTALLED else _DATA.parent) / "locales"
