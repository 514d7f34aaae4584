"""The shape that docs/architecture.md describes."""

import ast

import pytest

from starcage_solvers.kinds import KINDS
from support.corpus import ROOT

PACKAGES = [
    ROOT / "app/starcage",
    ROOT / "benchmarks/starcage_benchmarks",
    ROOT / "reading/starcage_reading",
    ROOT / "solvers/starcage_solvers",
    ROOT / "models/starcage_models",
]


def nodes(package, *types):
    # The studies are programs that use starcage from outside. Nothing imports them.
    for path in set(package.rglob("*.py")) - set(package.glob("studies/*")):
        tree = ast.parse(path.read_text("utf-8"))
        yield from ((path.relative_to(package), n) for n in ast.walk(tree) if isinstance(n, types))


def imports(package):
    found = [
        (path, f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split("."))
        for path, node in nodes(package, ast.Import, ast.ImportFrom)
        for alias in node.names
    ]
    assert found
    return found


@pytest.mark.parametrize("layer", [1, 2, 3, 4])
def test_imports_run_one_way(layer):
    above = {package.name for package in PACKAGES[:layer]}
    assert [path for path, name in imports(PACKAGES[layer]) if name[0] in above] == []


@pytest.mark.parametrize("package", PACKAGES[1:4:2], ids=lambda package: package.name)
def test_shared_code_knows_the_kinds_only_through_the_contract(package):
    knowing = {
        path.parts[0]
        for path, name in imports(package)
        if name[0].startswith("starcage") and KINDS.keys() & name[1:2]
    }
    assert knowing <= {*KINDS, "kinds.py"}
