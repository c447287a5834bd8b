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

from w2v_core.arrays import Floats
from w2v_core.errors import InputError


class Worker:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(1, thread_name_prefix="umap")
        self._warming: Future[Floats] | None = None

    def submit(self, rows: Floats, *options: float) -> Future[Floats]:
        """Queue `umap_layout(rows, *options)`."""
        return self._queue.submit(self._ask, (rows, *options))

    def warm_up(self) -> Future[Floats]:
        """Import and compile now, so that nobody waits for it later."""
        self._warming = self._warming or self.submit(np.eye(20))
        return self._warming

    def _ask(self, question: tuple[Any, ...]) -> Floats:
        for _ in range(2):
            process = self.process = self.process or _start()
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


def _start() -> subprocess.Popen[bytes]:
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"], "1")
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[2],
        env=os.environ | threads,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is for the server, or the worker would be restarted
    )


def _compile_only_what_is_called() -> None:
    """Importing umap compiles dozens of functions that are never used here, for a minute.

    Without their signatures numba waits for the first call, and the whole start takes seconds.
    The results go in a cache of their own, so other users of umap are not affected.
    """
    import numba
    import pooch

    cache = numba.config.CACHE_DIR or pooch.os_cache("word2vec-playground")  # type: ignore[attr-defined]
    os.environ["NUMBA_CACHE_DIR"] = str(Path(cache, "umap"))
    numba.core.config.reload_config()
    njit: Any = numba.njit

    def lazy_njit(*function_or_signature: Any, **options: Any) -> Any:
        function = [given for given in function_or_signature if hasattr(given, "__code__")]
        return njit(*function, **options | {"parallel": False, "cache": True})

    numba.njit = lazy_njit


def _serve() -> None:
    from w2v_core.maps.umap_layout import umap_layout

    if hasattr(os, "nice"):
        os.nice(5)  # sliders come first
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    _compile_only_what_is_called()
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(umap_layout(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


WORKER = Worker()

if __name__ == "__main__":
    _serve()
