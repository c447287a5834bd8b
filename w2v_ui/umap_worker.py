"""One process that does everybody's UMAP, a map at a time, and is replaced if it dies.

UMAP holds Python's lock for long stretches, and two threads in it can abort the process, so it
is kept out of the server. The worker ends when the server closes its pipe.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from w2v_core.arrays import Floats
from w2v_core.errors import InputError

FEW_WORDS = 100  # uncompiled, UMAP maps this many in about three seconds


class Worker:
    def __init__(self, compiled: bool = True) -> None:
        self.compiled = compiled
        self._stand_in: Worker | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(1, thread_name_prefix="umap")
        self._warming: Future[Floats] | None = None

    def submit(self, rows: Floats, *options: float) -> Future[Floats]:
        """Queue `umap_layout(rows, *options)`."""
        if (stand_in := self._stand_in) and len(rows) <= FEW_WORDS:
            return stand_in.submit(rows, *options)
        return self._queue.submit(self._ask, (rows, *options))

    def warm_up(self) -> None:
        """Import and compile now. The first time, an uncompiled twin does small maps meanwhile."""
        if self._warming:
            return
        must_compile = not _cache_folder().exists()
        self._warming = self.submit(np.eye(20))
        if must_compile:
            self._stand_in = Worker(compiled=False)
            self._stand_in.submit(np.eye(6))
            self._warming.add_done_callback(lambda _: self._dismiss_stand_in())

    def _dismiss_stand_in(self) -> None:
        stand_in, self._stand_in = self._stand_in, None
        if stand_in:
            with contextlib.suppress(RuntimeError):  # Python is already shutting down
                stand_in._queue.submit(stand_in.close)

    def _ask(self, question: tuple[Any, ...]) -> Floats:
        for _ in range(2):
            process = self.process = self.process or _start(self.compiled)
            assert process.stdin and process.stdout
            try:
                pickle.dump(question, process.stdin)
                process.stdin.flush()
                return pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.close()
        raise InputError("UMAP failed twice on these vectors. Use PCA, or change its settings.")

    def close(self) -> None:
        if self.process:
            self.process.kill()
            with contextlib.suppress(OSError):
                self.process.communicate()
            self.process = None


def _start(compiled: bool) -> subprocess.Popen[bytes]:
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"], "1")
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[1],
        env=os.environ | threads | {"NUMBA_DISABLE_JIT": str(int(not compiled))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=0,  # Ctrl-C is for the server, or the worker would be restarted
    )


def _cache_folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("word2vec-playground"), "umap")


def _compile_only_what_is_called() -> None:
    """Importing umap compiles dozens of functions that are never used here, for a minute.

    Without their signatures numba waits for the first call, and the whole start takes seconds.
    The results go in a cache of their own, so other users of umap are not affected.
    """
    os.environ["NUMBA_CACHE_DIR"] = str(_cache_folder())
    import numba

    njit: Any = numba.njit

    def lazy_njit(*function_or_signature: Any, **options: Any) -> Any:
        function = [given for given in function_or_signature if hasattr(given, "__code__")]
        return njit(*function, **options | {"parallel": False, "cache": True})

    numba.njit = lazy_njit


def _serve() -> None:
    from w2v_core.analysis.umap_layout import umap_layout

    if hasattr(os, "nice") and os.environ["NUMBA_DISABLE_JIT"] == "0":
        os.nice(10)  # the first picture and the sliders come first
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    _compile_only_what_is_called()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(umap_layout(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


WORKER = Worker()

if __name__ == "__main__":
    _serve()
