"""The command as a process: its output redirected, and a signal to stop."""

import os
import subprocess
import sys

import pytest

STOPPED_WHILE_SAVING = """
import os, signal, sys
from w2v_core.formats import save
from w2v_ui.cli import main

def stopped(vectors):
    yield b"10 7"
    os.kill(os.getpid(), signal.SIGTERM)
    yield b"never written"

save.FORMATS[".txt"] = stopped
sys.exit(main(["train", "topics", "--epochs", "1", "--out", sys.argv[1]]))
"""


def test_a_name_that_the_outputs_code_page_lacks_is_escaped(tmp_path):
    text = tmp_path / "война.txt"
    text.write_text("red green blue.\ncat dog fox.\n" * 20)
    done = subprocess.run(
        [sys.executable, "-m", "w2v_ui.cli", "train", text],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode("unicode_escape").startswith("война.txt: 120 tokens")


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without a signal")
def test_sigterm_leaves_the_older_file_and_no_draft(tmp_path):
    out = tmp_path / "v.txt"
    out.write_text("older")
    assert subprocess.run([sys.executable, "-c", STOPPED_WHILE_SAVING, out]).returncode == 143
    assert list(tmp_path.iterdir()) == [out] and out.read_text() == "older"
