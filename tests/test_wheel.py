"""The wheel, installed where it can see the libraries but neither the checkout nor a network."""

import asyncio
import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import streamlit

from benchmarks.live_app import serving
from benchmarks.student import Student
from w2v_ui.paths import ROOT
from w2v_ui.shell import PAGES

pytestmark = pytest.mark.skipif(os.name == "nt", reason="a venv is laid out differently there")

NO_NETWORK = """
import sys

def refuse(event, arguments):
    host = None
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        with open(sys.prefix + "/refused", "a") as log:
            print(host, file=log)
        raise OSError("There is no network.")

sys.addaudithook(refuse)
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("installed")
    venv.create(home, symlinks=True)
    pip, offline = [sys.executable, "-m", "pip", "-q"], ["--no-deps", "--no-index"]
    subprocess.check_call([*pip, "wheel", *offline, "--no-build-isolation", "-w", home, ROOT])
    (wheel,) = home.glob("*.whl")
    subprocess.check_call([*pip, "--python", home / "bin/python", "install", *offline, wheel])
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "no_network.py").write_text(NO_NETWORK)
    libraries = Path(streamlit.__file__).parents[1]
    (packages / "borrowed.pth").write_text(f"{libraries}\nimport no_network\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        patch.setenv("HF_HOME", str(home / "no-models"))
        yield home
    assert not (home / "refused").exists(), (home / "refused").read_text()


def said(home, program, *arguments):
    return subprocess.check_output([home / "bin" / program, *arguments], cwd=home, text=True)


def test_it_runs_its_own_copy_and_knows_english(home):
    assert said(home, "python", "-c", "import w2v_ui; print(w2v_ui.__file__)").startswith(str(home))
    assert "queen" in said(home, "w2v", "analogy", "english", "king", "man", "woman", "-n", "1")


def test_it_serves_every_page(home):
    async def visit(server, page):
        student = await Student(server).arrive(page)
        if not page:
            await student.until(lambda: student.player and student.frames > 1)
        await student.leave()
        assert not student.errors, page
        return frozenset(student.widgets)

    # After the browser tests, this thread has Playwright's event loop.
    with serving(installed=home / "bin/w2v") as server, ThreadPoolExecutor(1) as thread:
        drawn = set(thread.map(lambda p: asyncio.run(visit(server, p)), ["", *list(PAGES)[1:]]))
        assert len(drawn) == len(PAGES)
        assert "Traceback" not in server.log.read_text()
