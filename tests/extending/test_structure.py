"""Shared code does not ask which construction it has, and imports go round in no circle."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from explorer.models.construction import Construction
from explorer.models.constructions.registry import CONSTRUCTIONS

SOURCE = Path(__file__).parents[2] / "explorer"
MOST_SWITCHES = 3
"""Lower it when one goes. Never raise it: give the construction or its theory a method."""
FOLDERS = {
    base.__name__: kind.__module__.split(".")[-2]
    for kind in CONSTRUCTIONS.values()
    for base in kind.__mro__[: kind.__mro__.index(Construction)]
    if ".constructions." in base.__module__
}


def trees():
    for file in sorted(SOURCE.rglob("*.py")):
        yield file.relative_to(SOURCE), ast.parse(file.read_text(encoding="utf-8"))


def asked_about(node):
    """The names of classes and the texts that a test, a match or a comparison involves."""
    match node:
        case ast.Call(func=ast.Name("isinstance" | "issubclass"), args=[_, kinds]):
            parts = [kinds]
        case ast.MatchClass(cls=kind) | ast.MatchValue(value=kind):
            parts = [kind]
        case ast.Compare(left=left, comparators=others):
            parts = [left, *others]
        case ast.Dict(keys=keys):
            parts = [key for key in keys if isinstance(key, ast.Name)]
        case _:
            parts = []
    leaves = [leaf for part in parts for leaf in ast.walk(part)]
    classes = {leaf.id for leaf in leaves if isinstance(leaf, ast.Name) and leaf.id[0].isupper()}
    return classes | {leaf.value for leaf in leaves if isinstance(leaf, ast.Constant)}


def test_few_places_ask_which_construction_they_have():
    folders = FOLDERS | {name: FOLDERS[kind.__name__] for name, kind in CONSTRUCTIONS.items()}
    switches = [
        f"{path}:{node.lineno}"
        for path, tree in trees()
        if path.name != "registry.py"
        for node in ast.walk(tree)
        if any(name in folders and folders[name] not in path.parts for name in asked_about(node))
    ]
    assert len(switches) <= MOST_SWITCHES, switches


@pytest.mark.parametrize("package", ["labs", "views"])
def test_few_files_lie_loose(package):
    assert len(list((SOURCE / package).glob("*.py"))) <= 12


def test_no_module_imports_itself_by_way_of_others():
    modules = {
        ".".join(("explorer", *path.with_suffix("").parts)).removesuffix(".__init__"): tree
        for path, tree in trees()
    }
    imports = {
        name: {
            whole if (whole := f"{node.module}.{each.name}") in modules else node.module
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom)
            for each in node.names
        }
        for name, tree in modules.items()
        if name != "explorer"  # It imports only for type checkers.
    }
    assert set(modules) <= set(TopologicalSorter(imports).static_order())


def test_the_window_loads_no_lab_but_the_opening_one():
    code = "import sys, explorer.cli.commands.window, explorer.views.window; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    labs = {
        name.split(".")[2] for name in loaded if re.fullmatch(r"explorer\.labs\.\w+\.lab", name)
    }
    assert labs == {"assouad", "experiment", "text"}
    assert "scipy.optimize" not in loaded
