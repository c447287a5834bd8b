"""One worker process, and what goes on inside it.

loky starts it. Unlike multiprocessing it does not run the main script again, so a script needs no
`__main__` guard and a notebook works. Its executor is no use here: that cannot report progress or
kill one call.
"""

import contextlib
import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import psutil

from w2v_core.errors import InputError

PROGRESS_SECONDS = 0.05
THREAD_VARIABLES = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"]


class Returned(NamedTuple):
    value: Any


class Failed(NamedTuple):
    cause: str
    traceback: str = ""  # as text, because some exceptions cannot be pickled


class Process:
    """Send `pipe` a function, its arguments and a last deadline in seconds.

    Back come any number of Progress, and then a Returned, a Failed or an InputError.
    """

    def __init__(self) -> None:
        from loky.backend import get_context

        context = get_context("loky")
        self.pipe, theirs = context.Pipe()
        # The safe path keeps a stray random.py in the current folder from being imported.
        env = dict.fromkeys([*THREAD_VARIABLES, "PYTHONSAFEPATH"], "1")
        self._child = context.Process(
            target=_serve, args=(theirs, os.getpid()), daemon=True, env=env
        )
        self._child.start()
        theirs.close()
        self.usage = psutil.Process(self._child.pid)

    def is_alive(self) -> bool:
        return self._child.is_alive()

    def cpu_seconds(self) -> float:
        return sum(self.usage.cpu_times()[:2])

    def rss(self) -> int:
        return self.usage.memory_info().rss

    def kill(self) -> None:
        with contextlib.suppress(psutil.Error):
            self.usage.kill()
        self._child.join()
        self.pipe.close()


def _serve(pipe: Connection, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this too
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # native code prints its panics
    if hasattr(os, "nice"):
        os.nice(5)  # sliders come first
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    while True:
        pipe.send(_outcome(pipe, *pipe.recv()))
        faulthandler.cancel_dump_traceback_later()


def _end_with(parent: int) -> None:
    while psutil.Process().ppid() == parent and psutil.pid_exists(parent):
        time.sleep(0.5)
    os._exit(1)


def _outcome(
    pipe: Connection, function: Callable[..., Any], arguments: tuple[Any, ...], deadline: float
) -> Returned | Failed | InputError:
    # For an orphan stuck in native code: this timer alone needs no turn at Python's lock.
    faulthandler.dump_traceback_later(deadline, exit=True)
    try:
        work = function(*arguments)
        if not isinstance(work, Generator):
            return Returned(work)
        due = 0.0
        while True:
            try:
                progress = next(work)
            except StopIteration as end:
                return Returned(end.value)
            if time.monotonic() > due:
                pipe.send(progress)
                due = time.monotonic() + PROGRESS_SECONDS
    except InputError as error:
        return error
    except BaseException as error:  # a panic in Rust is no Exception
        return Failed(f"it stopped with {type(error).__name__}", traceback.format_exc())
