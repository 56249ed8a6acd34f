"""Imports run one way, and the rules cite clauses that exist."""

import ast
import re
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "reference" / "entitygroups"
SUITE = ROOT / "conformance" / "entitygroups_conformance"
MAY_IMPORT = {
    "core": {"core"},
    "contents": {"core", "contents"},
    "edits": {"core", "contents", "edits"},
    "query": {"core", "contents", "query"},
    "gql": {"core", "query", "gql"},
    "stores": {"core", "contents", "query", "stores"},
    "db": {"core", "contents", "query", "gql", "stores", "db"},
    "server": {"core", "contents", "edits", "query", "gql", "stores", "server"},
    "keytool": {"core", "gql", "db", "keytool"},
    "testing": {"core", "db", "server", "testing"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(ROOT).parts[1 : -node.level] if node.level else ()
            module = [*package, *filter(None, (node.module or "").split("."))]
            yield from ([*module, alias.name] for alias in node.names)


def imports_under(folder):
    found = [(path, name) for path in folder.rglob("*.py") for name in imports(path)]
    assert found
    return found


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    for path, name in imports_under(PACKAGE / layer):
        assert name[0] != "entitygroups_conformance", path
        if name[0] == "entitygroups":
            assert name[1] in MAY_IMPORT[layer], f"{path} imports {'.'.join(name)}"


@pytest.mark.parametrize("layer", ["core", "contents", "edits", "query"])
def test_the_rules_need_only_the_standard_library(layer):
    names = {name[0] for _, name in imports_under(PACKAGE / layer)}
    assert names - sys.stdlib_module_names == {"entitygroups"}


def test_the_suite_reaches_the_reference_through_one_target():
    users = {path for path, name in imports_under(SUITE) if name[0] == "entitygroups"}
    modules = {path.relative_to(SUITE / "targets").parts[0].removesuffix(".py") for path in users}
    assert "reference" in modules
    assert modules <= {"reference", "sandbox"}


def test_the_code_cites_only_clauses_that_exist():
    clauses = yaml.safe_load((ROOT / "conformance" / "clauses.yaml").read_text("utf-8"))["clauses"]
    slugs = {clause["slug"] for clause in clauses}
    slug = re.compile(rf"\b(?:{'|'.join({s.split('.')[0] for s in slugs})})\.[a-z0-9-]+\b")
    cited = set()
    for path in PACKAGE.rglob("*.py"):
        source = path.read_text("utf-8")
        cited |= set(re.findall(r'clause="([^"]+)"', source))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                for aside in re.findall(r"\s\(([^()`]*)\)", ast.get_docstring(node) or ""):
                    cited |= set(slug.findall(aside))
    assert len(cited) > 40
    assert cited - slugs == set()
