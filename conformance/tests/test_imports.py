"""The suite's imports run one way."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "entitygroups_conformance"
LOWEST_FIRST = [
    *("__init__", "errors", "resources", "i18n", "files"),
    *("cases", "targets", "run", "reports", "explore", "commands"),
    *("testing", "cli", "__main__"),
]
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in PACKAGE.rglob("*.py")
}


def imported_by(module):
    """The suite's modules that a module imports, also inside its functions."""
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for alias in node.names:
                inner = f"{base}.{alias.name}"
                candidates = (inner, f"{inner}.__init__", base, f"{base}.__init__")
                yield from [name for name in candidates if name in MODULES][:1]


@pytest.fixture(scope="module")
def imports():
    return {module: set(imported_by(module)) for module in MODULES}


def level(module):
    return LOWEST_FIRST.index(module.split(".")[1])


def test_a_part_imports_only_those_below_it(imports):
    assert not [(a, b) for a in imports for b in imports[a] if level(b) > level(a)]


def test_no_import_goes_round_in_a_cycle(imports):
    assert set(TopologicalSorter(imports).static_order()) == set(MODULES)


def test_at_most_eight_modules_stand_at_the_top():
    assert len(list(PACKAGE.glob("*.py"))) <= 8
