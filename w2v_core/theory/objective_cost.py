"""What each objective costs as the vocabulary grows.

All three are timed on the torch models, with plain gradient descent that updates only the rows
it read. (Adam updates every row, which would hide the difference.) The words follow Zipf's law.
"""

import itertools
import time
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.settings import Settings
from w2v_core.steps import Progress, Steps
from w2v_core.training.models import build_model, model_of
from w2v_core.training.sampling import draw_negatives

OBJECTIVES = ("softmax", "hierarchical", "negative")
VOCABULARIES = (100, 1000, 10_000, 100_000)
BATCH = 64
MOST_DIM = 100  # keeps the largest tables to 40 MB each
BATCHES = 20
# Timing ends at either. A coarse processor clock reads 0 for most steps, and so needs the seconds.
ENOUGH_READINGS, ENOUGH_SECONDS = 15, 0.06


class Cost(NamedTuple):
    objective: str
    vocabulary: int
    rows: float  # that one pair touches
    seconds: float  # of processor time, for one step on a batch


def rows_touched(objective: str, counts: Ints, k: int) -> float:
    """One row of the centre table, and those of the context table that one pair's loss reads.

    >>> [rows_touched(objective, np.array([2, 1, 1]), k=1) for objective in OBJECTIVES]
    [4, 2.5, 3]
    """
    return model_of(Settings(objective=objective)).rows_touched(counts, k)


def measure_costs(k: int, dim: int, sizes: tuple[int, ...] = VOCABULARIES) -> Steps[list[Cost]]:
    costs: list[Cost] = []
    for size in sizes:
        counts = 10 * size // np.arange(1, size + 1)
        for objective in OBJECTIVES:
            progress = Progress(len(costs) / len(sizes) / len(OBJECTIVES), f"Timing {size:,} words")
            yield progress
            settings = Settings(objective=objective, k=k)
            seconds = yield from _time_steps(settings, counts, min(dim, MOST_DIM), progress)
            costs.append(Cost(objective, size, rows_touched(objective, counts, k), seconds))
    return costs


def _time_steps(settings: Settings, counts: Ints, dim: int, progress: Progress) -> Steps[float]:
    import torch

    table = np.random.default_rng(0).random((len(counts), dim), np.float32) / dim
    model = build_model(settings, counts, table, table, sparse=True)
    tables = list(model.parameters())
    pairs = torch.tensor(draw_negatives(counts, 1.0, (BATCHES, 2, BATCH), seed=0))
    noise = draw_negatives(counts, settings.exponent, (BATCHES, BATCH, settings.k), seed=1)
    batches = itertools.cycle(zip(pairs, torch.tensor(noise), strict=True))
    times: list[float] = []
    while np.count_nonzero(times[1:]) < ENOUGH_READINGS and sum(times[1:]) < ENOUGH_SECONDS:
        yield progress
        (centres, contexts), negatives = next(batches)
        torch.set_num_threads(1)  # for this thread, which may differ from one step to the next
        began = time.thread_time()  # other visitors' work does not count
        positive, negative = model.loss(centres, contexts, negatives)
        gradients = torch.autograd.grad(positive + negative, tables)
        for weights, gradient in zip(tables, gradients, strict=True):
            weights.data.add_(gradient, alpha=-0.025)
        times.append(time.thread_time() - began)
    return float(np.mean(times[1:]))  # the first step also sets things up
