"""The `run` script, with folders of tiny wheels standing in for every index."""

import os
import shutil
import subprocess
import sys
import types
import venv
import zipfile
from pathlib import Path

import pip
import pytest

SCRIPT = Path(__file__).parents[1] / "run"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs a CPU build")


def publish(index, version):
    """Put a torch on an index. Its one file says which index that was."""
    name, folder = f"torch-{version}", index / "torch"
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("torch.py", f"{version} from {index.name}")
        about = f"Metadata-Version: 2.1\nName: torch\nVersion: {version}\n"
        wheel.writestr(f"{name}.dist-info/METADATA", about)
        wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{name}.dist-info/RECORD", "")
    links = (f'<a href="{path.name}">{path.name}</a>' for path in folder.glob("*.whl"))
    (folder / "index.html").write_text("\n".join(links))


@pytest.fixture
def script(tmp_path, monkeypatch):
    """`run` as a module, in a project of its own, with a pip that knows only the stand-ins."""
    for name in [name for name in os.environ if name.startswith("PIP_") or name == "PYTHON"]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    monkeypatch.setenv("PIP_INDEX_URL", (tmp_path / "own").as_uri())
    publish(tmp_path / "own", "1.0")  # the CUDA build
    (tmp_path / "requirements.txt").write_text("torch==1.0\n")
    (tmp_path / "pyproject.toml").touch()
    # Borrowing this pip spares each .venv the seconds of installing its own.
    (tmp_path / "borrowed").mkdir()
    (tmp_path / "borrowed" / "pip").symlink_to(Path(pip.__file__).parent)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "borrowed"))

    module = types.ModuleType("run")
    module.__file__ = shutil.copy(SCRIPT, tmp_path)
    exec(SCRIPT.read_text(), vars(module))
    module.TORCH_CPU_INDEX = (tmp_path / "pytorch").as_uri()
    module.make_venv = lambda: venv.create(module.VENV, symlinks=True)
    return module


def installed_torch(script):
    return next(script.VENV.glob("lib/*/site-packages/torch.py")).read_text()


@pytest.mark.parametrize("holders", [["own", "pytorch"], ["pytorch"]])
def test_the_cpu_build_comes_from_pips_own_sources_or_else_pytorchs(script, tmp_path, holders):
    for index in holders:
        publish(tmp_path / index, "1.0+cpu")
    script.make_venv()
    script.install_cpu_torch()
    script.pip_install("-r", str(tmp_path / "requirements.txt"))
    assert installed_torch(script) == f"1.0+cpu from {holders[0]}"


def test_a_torch_that_the_user_installed_stays(script):
    script.make_venv()
    script.pip_install("torch==1.0")
    script.install_cpu_torch()
    assert installed_torch(script) == "1.0 from own"


@pytest.mark.parametrize("existed", [False, True])
def test_a_failed_install_removes_only_a_venv_that_it_made(script, existed):
    if existed:
        script.make_venv()
    with pytest.raises(SystemExit, match="Installing failed"):
        script.install("requirements.txt")  # no index has a CPU build
    assert script.VENV.exists() == existed


@pytest.mark.parametrize(
    ("here", "named"),
    [
        (((3, 10), "linux-x86_64", "x86_64", ""), "Python 3.10"),
        (((3, 15), "linux-x86_64", "x86_64", ""), "Python 3.15"),
        (((3, 12), "macosx-10.13-universal2", "x86_64", "15.1"), "Intel Macs"),
        (((3, 12), "macosx-11.0-arm64", "arm64", "13.6"), "macOS 13.6"),
        (((3, 12), "win-arm64", "ARM64", ""), "Windows on ARM"),
        (((3, 14), "macosx-11.0-arm64", "arm64", "14.0"), None),
        (((3, 11), "win-amd64", "ARM64", ""), None),
    ],
)
def test_a_machine_without_wheels_is_told_so(script, here, named):
    problem = script.obstacle(*here)
    assert named in problem if named else problem is None


def test_the_python_that_is_named_takes_over(script, tmp_path):
    command = [sys.executable, script.__file__, "test", "-x"]
    said = subprocess.check_output(command, env={**os.environ, "PYTHON": "echo"}, text=True)
    assert said.split() == command[1:] and not (tmp_path / ".venv").exists()
