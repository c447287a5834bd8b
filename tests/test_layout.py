"""Who imports whom. Imports inside functions and under TYPE_CHECKING count too."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = "w2v_core", "w2v_ui"


def import_graph(root):
    """For each module, those of ours that it imports. A name is a tuple: (package, folder, …)."""
    paths = [path for package in PACKAGES for path in (root / package).rglob("*.py")]
    files = {path.relative_to(root).with_suffix("").parts: path for path in paths}
    graph = {}
    for module, path in files.items():
        graph[module] = set()
        for name in imported_names(path, ".".join(module[:-1])):
            parts = tuple(name.split("."))
            meanings = parts, (*parts, "__init__"), parts[:-1], (*parts[:-1], "__init__")
            graph[module].update([meaning for meaning in meanings if meaning in files][:1])
    return graph


def imported_names(path, package):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}" for alias in node.names)


def circles(graph):
    """In each folder, its files and its subfolders must have an order in which none looks ahead."""
    folders = defaultdict(lambda: defaultdict(dict))
    for module, imports in graph.items():
        for other in imports - {module}:
            depth = next(n for n, part in enumerate(module) if part != other[n])
            example = f"{'.'.join(module)} imports {'.'.join(other)}"
            folders[module[:depth]][module[depth]][other[depth]] = example
    found = []
    for needs in folders.values():
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            ring = error.args[1]
            found.append([needs[user][used] for used, user in pairwise(ring)])
    return found


@pytest.fixture(scope="module")
def graph():
    return import_graph(ROOT)


@pytest.mark.parametrize("package", PACKAGES)
def test_no_folders_or_modules_import_each_other_in_a_circle(graph, package):
    assert circles({name: imports for name, imports in graph.items() if name[0] == package}) == []


def test_the_core_never_imports_the_ui(graph):
    users = {name[0] for name, imports in graph.items() for other in imports if "w2v_ui" in other}
    assert users == {"w2v_ui"}


def test_word2vec_imports_nothing_of_ours(graph):
    assert graph["w2v_core", "word2vec"] == set()


def test_a_lazy_circle_between_folders_is_found(tmp_path):
    sources = {
        "a/one.py": "def late():\n    from w2v_core.b import two",
        "a/other.py": "",
        "b/two.py": "",
        "b/more.py": "if TYPE_CHECKING:\n    from ..a.other import Thing",
    }
    for name, source in sources.items():
        (tmp_path / "w2v_core" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "w2v_core" / name).write_text(source)
    [circle] = circles(import_graph(tmp_path))
    assert sorted(circle) == [
        "w2v_core.a.one imports w2v_core.b.two",
        "w2v_core.b.more imports w2v_core.a.other",
    ]
