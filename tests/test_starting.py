"""What is imported, and when."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import w2v_core


def loaded_by(program):
    command = [sys.executable, "-c", f"{program}\nimport sys; print(*sys.modules)"]
    return set(subprocess.check_output(command, text=True).splitlines()[-1].split())


def test_the_package_alone_imports_nothing_more():
    assert not {"numpy", "w2v_core.settings"} & loaded_by("import w2v_core, w2v_ui.cli")


def test_the_lazy_names_are_those_that_type_checkers_see():
    tree = ast.parse(Path(w2v_core.__file__).read_text())
    typed = next(node for node in tree.body if isinstance(node, ast.If)).body
    names = {}
    exec(ast.unparse(typed), names)
    del names["__builtins__"]
    assert names == {name: getattr(w2v_core, name) for name in w2v_core.__all__}
    assert names.keys() <= set(dir(w2v_core))
    assert not hasattr(w2v_core, "trian")


def test_a_look_up_loads_nothing_that_trains():
    loaded = loaded_by("from w2v_ui.cli import main; main(['neighbours', 'english', 'dog'])")
    parts = {f"w2v_core.{part}" for part in ("training", "themes", "comparison", "reporting")}
    assert "w2v_core.english" in loaded
    assert not parts & loaded


@pytest.mark.parametrize(("megabytes", "has_torch"), [(1500, False), (8000, True)])
def test_a_server_imports_torch_ahead_only_if_it_has_the_room(megabytes, has_torch):
    loaded = loaded_by(
        "from w2v_ui.jobs import warming\n"
        f"warming.BUDGET.limit = {megabytes} * 10**6\n"
        "warming.compile_ahead = lambda: None\n"
        "warming.get_ready()"
    )
    assert "pandas" in loaded
    assert ("torch" in loaded) == ("torch._dynamo" in loaded) == has_torch
