"""Where the fast engine's time goes: `python -m benchmarks.stages [FILE]`.

The kernel is compiled again with its last stages left out, one more each time, and a stage is
charged the time that leaving it out saves. Each version reads the text once, on one thread, from
trained tables. A time is the least of five, over the words read. Half the prefetching goes with the
moves, so the scores wait longer without them: trust the sum of those two more than the split.

The floor is the multiply-adds of the scores and the moves (three for each number of each pair in a
tile) at the rate this core reaches in a large matrix product.
"""

import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any
from unittest.mock import patch

import numpy as np
from numba import jit
from threadpoolctl import threadpool_limits

from benchmarks.report import print_table
from benchmarks.trainer import GENSIM_DEFAULTS, open_corpus
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.fast import kernel
from w2v_core.training.fast.compiled import inlined
from w2v_core.training.fast.engine import FastEngine
from w2v_core.training.fast.lanes import WIDTH
from w2v_core.training.run import Run

CASES: dict[str, dict[str, Any]] = {
    "Dimension 100, k 5, window 5": {},
    "Dimension 300, k 1, window 2": {"dim": 300, "k": 1, "window": 2},
}
# Each stage's function in the kernel, and a stand-in. One gives its count of tiles as the loss.
STAGES: dict[str, tuple[str, Callable[..., Any]]] = {
    "Moving the vectors": (
        "move_vectors",
        lambda model, scratch, inputs, n, shape, rate, wary: None,
    ),
    "Sigmoids and loss": ("scores_to_pulls", lambda tiles, count, rate: (count, 0.0, 0.0)),
    "Scores": ("score_pairs", lambda model, scratch, inputs, groups, shape: 0),
}


def kernel_without(stages: list[tuple[str, Callable[..., Any]]], arguments: Any) -> Any:
    def again(function: Any) -> Any:
        return jit(**function.targetoptions)(function.py_func)

    stand_ins = {name: inlined(nothing) for name, nothing in stages}
    with patch.multiple(kernel, train_windows=again(kernel.train_windows), **stand_ins):
        train = again(kernel.train_blocks)
        train(*arguments)
    return train


def multiply_adds_a_second() -> float:
    matrix = np.ones((1500, 1500), np.float32)
    with threadpool_limits(1):
        return len(matrix) ** 3 / min(timeit.repeat(lambda: matrix @ matrix, number=1))


def nanoseconds(corpus: Corpus, changes: dict[str, Any]) -> list[float]:
    run = Run(corpus, GENSIM_DEFAULTS.replace(epochs=1, **changes))
    engine = FastEngine(corpus, run.settings, run.latest)
    engine.train(0, len(engine.blocks))
    model, scratch = engine.model, engine.scratches[0]
    work = engine.blocks, engine.rates, engine.losses
    arguments, times, tiles = (model, scratch, engine.text, engine.outputs, *work), [], 0
    for left_out in range(len(STAGES) + 1):
        train = kernel_without(list(STAGES.values())[:left_out], arguments)
        seconds = timeit.repeat(partial(train, *arguments), number=1, timer=time.process_time)
        times.append(min(seconds))
        tiles = engine.losses[:, 0].sum() if left_out == 2 else tiles
    floor = 3 * tiles * WIDTH * model.centre.shape[1] / multiply_adds_a_second()
    return [t / len(corpus.tokens) * 1e9 for t in (*-np.diff(times), times[-1], times[0], floor)]


def main() -> None:
    corpus = open_corpus(__doc__)
    columns = [nanoseconds(corpus, changes) for changes in CASES.values()]
    names = [*STAGES, "Sampling, and setting up each step", "All", "Floor"]
    rows = zip(names, *columns, strict=True)
    print_table(
        ["ns a word", *CASES], ([name, *(f"{t:.0f}" for t in times)] for name, *times in rows)
    )


if __name__ == "__main__":
    main()
