"""One process that does everybody's UMAP, a map at a time.

UMAP holds Python's lock for long stretches, and two threads in it can abort the process, so it
is kept out of the server.
"""

import functools
import os
import threading
from pathlib import Path
from typing import Any

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.maps.umap_layout import umap_layout
from w2v_core.steps import Steps
from w2v_core.workers import Call, Caps, Workers

CAPS = Caps(seconds=300, nbytes=1_500_000_000)  # the first map after an install has to compile
FAILED = "UMAP failed on these vectors ({}). Use PCA, or change its settings."


class UmapWorker:
    def __init__(self) -> None:
        # A new process takes seconds to import umap, so an unwanted map may take as long to end.
        self.workers = Workers(1, patience=10, idle_bytes=CAPS.nbytes // 2, failure=FAILED)
        self._warming: Call | None = None

    def submit(self, rows: Floats, *options: float) -> Call:
        """Queue `umap_layout(rows, *options)`."""
        return self.workers.submit(CAPS, _layout, rows, *options)

    def steps(self, rows: Floats, *options: float) -> Steps[Floats]:
        return self.workers.run(CAPS, "Laying out the map with UMAP", _layout, rows, *options)

    def warm_up(self) -> Call:
        """Import and compile now, so that nobody waits for it later."""
        self._warming = self._warming or self.workers.keep_warm(CAPS, _warm_up)
        return self._warming

    def close(self) -> None:
        self.workers.close()


def _warm_up() -> None:
    from tqdm import tqdm

    # umap has progress bars. Their own lock outlives a killed process, with a warning at exit.
    tqdm.set_lock(threading.RLock())
    _layout(np.eye(20))


def _layout(rows: Floats, *options: Any) -> Floats:
    _compile_only_what_is_called()
    return umap_layout(rows, *options)


@functools.cache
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


WORKER = UmapWorker()
