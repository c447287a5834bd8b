"""The fast engine's memory: the model that threads share, and each thread's working space."""

import math
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.training.fast.draws import WINDOWS
from w2v_core.training.fast.lanes import WIDTH
from w2v_core.training.fast.logistic import INPUTS, OUTPUTS

CACHE_LINE = 16  # floats
ROWS_AT_ONCE = 256
SLACK = 32  # the loop reads a little past the last word and the last negative


class Model(NamedTuple):
    centre: Floats  # rows are filled up with zeros to a whole number of lanes
    context: Floats
    both: Floats  # the same memory as one table: the centre rows, then the context rows
    labels: Floats  # see `_labels`
    k: int
    window: int
    cbow: bool

    @classmethod
    def of(
        cls,
        centre: Floats,
        context: Floats,
        k: int,
        window: int,
        cbow: bool,
        copies: int = 0,
        mistake: str = "none",
    ) -> "Model":
        """Each table ends with room for the threads' copies of common words."""
        words, dim = centre.shape
        rows = words + copies
        both = aligned(2 * rows, dim)
        both[:words, :dim], both[rows : rows + words, :dim] = centre, context
        model = cls(both[:rows], both[rows:], both, _labels(k), k, window, cbow)
        if mistake == "no_minus":
            return model._replace(labels=np.abs(model.labels))
        return model._replace(context=model.centre) if mistake == "one_table" else model

    def distinct_tables(self) -> tuple[Floats, ...]:
        return (self.centre,) if self.context is self.centre else (self.centre, self.context)

    def closed_up(self, words: int, dim: int) -> tuple[Floats, Floats]:
        """Both tables without the zeros that fill up their rows. This model is used up."""
        both = self.both.reshape(-1)[: len(self.both) * dim].reshape(-1, dim)
        if both.shape != self.both.shape:
            for first in range(0, len(both), ROWS_AT_ONCE):  # numpy sets aside what overlaps
                both[first : first + ROWS_AT_ONCE] = self.both[first : first + ROWS_AT_ONCE, :dim]
        centre, context = (half[:words] for half in np.split(both, 2))
        return centre, centre if self.context is self.centre else context


class Scratch(NamedTuple):
    words: Ints  # a block of text after subsampling, and the window round each word
    spans: Ints
    negatives: Ints
    outputs: Ints  # of one step
    turns: Floats  # these two are for hierarchical softmax: the outputs' labels,
    around: Ints  # and the inputs of one window
    member: Ints  # for each input of the step, bit t says whether it is in window t
    tiles: Floats  # a row for each tile: its scores or pulls, then its labels
    soon: Ints  # the rows of `Model.both` that the next step will need
    before: Floats  # the inputs as they were before the step
    in_order: Ints  # 0, 1, 2, …: the row numbers of `before` and `mean`
    weights: Floats  # these three are for CBOW: each word's share of each window's mean,
    mean: Floats  # those means,
    move: Floats  # and how far the step moves them
    common: int  # how many words this thread has its own copies of; see `FastEngine._work_together`
    own: int  # the row where those start. It is 0 for the first thread, which uses the shared rows

    @classmethod
    def of(cls, model: Model, tokens: int, own: int = 0, depth: int = 0) -> "Scratch":
        """`depth` is that of the tree, if there is one."""
        places, width = tokens + 3 * model.window + SLACK, model.centre.shape[1]
        inputs = math.ceil((2 * model.window + WINDOWS) / WIDTH) * WIDTH
        tiles = max(len(model.labels), math.ceil(depth / OUTPUTS)) * inputs // INPUTS
        return cls(
            words=np.zeros(places, np.int32),
            spans=np.add.outer(np.arange(places), [0, 1]).astype(np.int32),
            negatives=np.zeros((tokens // WINDOWS + 2) * model.k + SLACK, np.int32),
            outputs=np.full(model.k + depth + SLACK, own, np.int32),
            turns=np.zeros(depth + SLACK, np.float32),
            around=np.full(inputs + SLACK, own, np.int32),
            member=np.zeros(inputs, np.int32),
            tiles=aligned(tiles, 2 * WIDTH),
            # Idle fetches go to a row of this thread's own, so as not to take one from another.
            soon=np.full(2 * tiles + model.k + SLACK, own, np.int32),
            before=aligned(inputs, width),
            in_order=np.arange(inputs + SLACK, dtype=np.int32),
            weights=aligned(WINDOWS, inputs),
            mean=aligned(WINDOWS + 1, width),
            move=aligned(WINDOWS + 1, width),
            common=0,
            own=own,
        )


def _labels(k: int) -> Floats:
    """A row for each group of outputs. It holds their labels for each value of `member`."""
    groups = math.ceil((WINDOWS + k) / OUTPUTS)
    in_window = np.arange(2**WINDOWS)[:, None] >> np.arange(WINDOWS) & 1
    labels = np.zeros((2**WINDOWS, groups * OUTPUTS), np.float32)
    labels[:, :WINDOWS] = in_window
    labels[:, WINDOWS : WINDOWS + k] = -in_window.sum(axis=1, keepdims=True)
    return np.stack([part.ravel() for part in np.hsplit(labels, groups)])


def aligned(rows: int, columns: int) -> Floats:
    """Zeros that start on a cache line, in rows of a whole number of lanes."""
    width = math.ceil(columns / WIDTH) * WIDTH
    memory = np.zeros(rows * width + 2 * CACHE_LINE, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % CACHE_LINE
    return memory[skip : skip + rows * width].reshape(rows, width)
