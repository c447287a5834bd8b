import ctypes
import multiprocessing
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from benchmarks.hostile_files import MAY_BE_REFUSED, MUST_BE_READ
from w2v_core.errors import InputError
from w2v_core.reading import guard
from w2v_core.reading.files import read_files
from w2v_core.steps import Progress, finish
from w2v_core.workers import Caps, Workers

ROOMY = Caps(seconds=60, nbytes=10**9)
PATIENCE = 60


@pytest.fixture(scope="module")
def workers():
    made = Workers(most=2, patience=0.3, idle_bytes=10**9, failure="It failed: {}.")
    yield made
    made.close()


def in_worker(function):
    """The worker cannot import a test file, so it is sent the function's code."""
    import cloudpickle

    class Sent:
        def __reduce__(self):
            return cloudpickle.loads, (cloudpickle.dumps(function),)

    return Sent()


def ends(pid):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.02)
    return False


def waiting_for(workers, gate):
    """Steps that have begun in a worker and last until the file exists, and that worker's id."""

    def work():
        while not gate.exists():
            yield Progress(0.5, str(os.getpid()))
            time.sleep(0.01)
        return os.getpid()

    steps = workers.run(ROOMY, "Starting", in_worker(work))
    return steps, next(int(progress.label) for progress in steps if progress.fraction)


def test_progress_and_the_result_come_back_and_the_process_is_used_again(workers, tmp_path):
    steps, pid = waiting_for(workers, tmp_path / "gate")
    (tmp_path / "gate").touch()
    assert finish(steps) == pid == workers.submit(ROOMY, os.getpid).result() != os.getpid()


@pytest.mark.parametrize(
    ("caps", "call", "cause"),
    [
        (ROOMY, (ctypes.string_at, 0), "it crashed|OSError"),
        (ROOMY, (sys.exit,), "SystemExit"),
        (Caps(0.3, 10**9), (re.match, "(a+)+$", "a" * 60 + "!"), "seconds"),
        (Caps(60, 150 * 10**6), (sorted, range(10**8)), "150 MB"),
    ],
)
def test_a_call_that_goes_wrong_gives_its_cause_and_the_next_works(workers, caps, call, cause):
    with pytest.raises(InputError, match=f"It failed: .*({cause})"):
        workers.submit(caps, *call).result()
    assert workers.submit(ROOMY, abs, -1).result() == 1


def test_a_call_is_killed_once_its_steps_are_closed(workers, tmp_path):
    steps, pid = waiting_for(workers, tmp_path / "gate")
    steps.close()
    assert ends(pid)


def test_a_stopped_call_is_killed_and_starts_again_on_continuing(workers, tmp_path):
    steps, pid = waiting_for(workers, tmp_path / "gate")
    assert ends(pid)
    (tmp_path / "gate").touch()
    assert finish(steps) != pid


def test_a_quick_call_does_not_wait_behind_a_slow_one(workers):
    slow = workers.submit(ROOMY, time.sleep, 600)
    assert workers.submit(ROOMY, abs, -1).result(PATIENCE) == 1
    slow.cancel()


def test_a_file_that_passes_its_cap_costs_only_itself(monkeypatch):
    monkeypatch.setattr(guard, "LEAST", Caps(60, 1))
    monkeypatch.setattr(guard, "EACH_MEGABYTE", Caps(0, 0))
    files = [("big.html", b"<p>Owls hoot." * 200_000), ("dogs.txt", b"Dogs bark.")]
    reading = finish(read_files(files))
    assert [document.text for document in reading.documents] == ["Dogs bark."]
    assert re.match(r"big\.html: it is damaged or too complex .* memory", *reading.problems)


@pytest.mark.parametrize("name", [*MUST_BE_READ, "ancient_date.xlsx", "deep.html"])
def test_costly_files_are_read_within_their_caps(name):
    reading = finish(read_files([(name, (MUST_BE_READ | MAY_BE_REFUSED)[name]())]))
    assert "dog sleeps" in reading.documents[0].text


def test_a_workbook_that_swells_is_refused_by_name_and_the_other_file_is_read():
    files = [("shared.xlsx", MAY_BE_REFUSED["shared_string.xlsx"]()), ("owls.md", b"# Owls")]
    reading = finish(read_files(files))
    assert len(reading.documents) == 1 and reading.problems[0].startswith("shared.xlsx: ")


SCRIPT = """
import os, time
from w2v_core.reading.files import read_files
from w2v_core.reading.guard import LEAST, READERS
from w2v_core.steps import finish

print(finish(read_files([("owls.md", b"# Owls")])).documents[0].text.strip())
print(READERS.idle[0].usage.pid, flush=True)
READERS.submit(LEAST, time.sleep, 600)
time.sleep(0.1)
"""


@pytest.mark.parametrize("ending", ["", "os._exit(0)"])
def test_a_script_needs_no_main_guard_and_leaves_no_process(tmp_path, ending):
    (tmp_path / "script.py").write_text(SCRIPT + ending)
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, tmp_path / "script.py"]
    ran = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)
    text, pid = ran.stdout.split()
    assert (text, ran.stderr) == ("Owls", "") and ends(int(pid))


def test_a_member_of_a_multiprocessing_pool_can_still_read(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    monkeypatch.setattr(guard.READERS, "submit", pytest.fail)
    assert finish(read_files([("owls.md", b"# Owls")])).documents[0].text.strip() == "Owls"
