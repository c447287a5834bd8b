"""The fast engine's memory: the model that threads share, and each thread's working space."""

import math
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.training.lanes import WIDTH

GROUP = 6  # outputs in one step; a larger k takes several steps
CACHE_LINE = 16  # floats
SLACK = 32  # the loop reads a little past the last word and the last negative
INPUTS_PER_NEGATIVE = 15
LEAST_FRESH = 0.4  # at half of this, the vectors get measurably worse


class Model(NamedTuple):
    centre: Floats  # rows are filled up with zeros to a whole number of lanes
    context: Floats
    both: Floats  # the same memory as one table: the centre rows, then the context rows
    labels: Floats  # a row for each group of outputs: +1 true, −1 negative, 0 no output
    k: int
    fresh: int  # how many of the k negatives are replaced from one window to the next
    window: int
    cbow: bool

    @classmethod
    def of(cls, centre: Floats, context: Floats, k: int, window: int, cbow: bool) -> "Model":
        words, dim = centre.shape
        both = _aligned(2 * words, dim)
        both[:words, :dim], both[words:, :dim] = centre, context
        labels = _aligned(k // GROUP + 1, WIDTH)
        labels[np.divmod(np.arange(k + 1), GROUP)] = -1
        labels[0, 0] = 1
        # Fetching a negative's row costs more than using it, so it stays for a few windows. A wide
        # window has enough work to hide the fetching, and replaces more of them.
        inputs = 1 if cbow else window + 1  # in one window, on average
        fresh = math.ceil(k * min(max(inputs / INPUTS_PER_NEGATIVE, LEAST_FRESH), 1))
        return cls(both[:words], both[words:], both, labels, k, fresh, window, cbow)


class Scratch(NamedTuple):
    words: Ints  # a block of text after subsampling, and the window round each word
    spans: Ints
    negatives: Ints
    around: Ints  # the words round the middle word
    soon: Ints  # the rows of `Model.both` that the next windows will need
    mean: Floats  # CBOW's input, how far the step moves it, and its row number
    move: Floats
    row_zero: Ints
    pulls: Floats  # a row for each input, a lane for each output
    tally: Floats  # the running loss of each group of outputs; see logistic.py

    @classmethod
    def of(cls, model: Model, tokens: int) -> "Scratch":
        places, width = tokens + 3 * model.window + SLACK, model.centre.shape[1]
        most = 2 * model.window + 2  # inputs in a step
        tally = _aligned(len(model.labels), 2 * WIDTH)
        tally[:, WIDTH:] = 1
        return cls(
            words=np.zeros(places, np.int32),
            spans=np.zeros((places, 2), np.int32),
            negatives=np.zeros((tokens + 2) * model.fresh + model.k + SLACK, np.int32),
            around=np.zeros(most + SLACK, np.int32),
            soon=np.zeros(most * len(model.labels) + model.fresh + SLACK, np.int32),
            mean=_aligned(1, width),
            move=_aligned(1, width),
            row_zero=np.zeros(2, np.int32),
            pulls=_aligned(most, WIDTH),
            tally=tally,
        )


def _aligned(rows: int, columns: int) -> Floats:
    """Zeros that start on a cache line, in rows of a whole number of lanes."""
    width = math.ceil(columns / WIDTH) * WIDTH
    memory = np.zeros(rows * width + 2 * CACHE_LINE, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % CACHE_LINE
    return memory[skip : skip + rows * width].reshape(rows, width)
