"""Compiling and importing ahead of need, so that no click has to wait for them.

`./run` calls `python -m w2v_ui.jobs.warming` after an install, so no launch has to compile.
"""

import gc
import importlib

from threadpoolctl import threadpool_limits

from w2v_core.memory import BUDGET, SMALL
from w2v_core.training.warming import train_briefly, warm_up
from w2v_ui.jobs.umap_worker import WORKER

SLOW_IMPORTS = ("w2v_core.corpus.prepare.text", "chardet", "scipy.sparse", "pandas")
OTHER_LOOPS = [{"objective": "hierarchical"}, {"model": "glove"}, {"model": "fasttext"}]
TORCH_BYTES = 270_000_000  # with all that torch.optim imports at its first call


def compile_ahead() -> None:
    """Compile every loop, or load it from numba's cache. The likeliest to be needed come first."""
    umap = WORKER.warm_up()
    warm_up()
    importlib.import_module("w2v_core.corpus.prepare.stages").warm_up()
    umap.exception()
    for choice in OTHER_LOOPS:
        train_briefly(**choice)


def get_ready() -> None:
    """For a server that has drawn its first picture."""
    compile_ahead()
    for module in SLOW_IMPORTS:
        importlib.import_module(module)
    if has_room_for_torch():
        train_briefly(engine="torch")
    threadpool_limits(1)
    gc.freeze()  # or every full collection would walk through all of those modules again


def has_room_for_torch() -> bool:
    """It can never be unloaded, so a small server leaves it until somebody needs it."""
    return SMALL * BUDGET.free() >= TORCH_BYTES


if __name__ == "__main__":
    compile_ahead()
    WORKER.close()
