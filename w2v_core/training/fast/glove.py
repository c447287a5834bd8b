"""GloVe's step, compiled: AdaGrad on one cell at a time. counting/glove.py is the definition.

A bias rides in its vector: with v = (…, b, 1) and u = (…, 1, c), v·u is the whole score.
"""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.compiled import compiled, inlined
from w2v_core.training.counting.cells import BIAS_BOOST, Cells
from w2v_core.training.fast.lanes import (
    WIDTH,
    do_not_unroll,
    load,
    over_root,
    prefetch,
    row,
    spread,
    store,
    total,
)

LINE = 16  # floats in a line of the processor's cache
AHEAD = 2  # cells; about as long as memory takes to answer


class FastFit:
    """Row 2w of the table is word w's centre vector, and row 2w + 1 its context vector.

    The second half of a row holds each number's sum of squared gradients.
    """

    def __init__(self, centre: Floats, context: Floats, x_max: float, rate: float) -> None:
        words, dim = centre.shape
        width = LINE * -(-(dim + 2) // LINE)
        memory = np.zeros(4 * words * width + LINE, np.float32)
        aligned = memory[-memory.ctypes.data // 4 % LINE :][: 4 * words * width]
        self.table = aligned.reshape(2 * words, 2 * width)
        self.vectors = self.table[0::2, :dim], self.table[1::2, :dim]
        for side, start in enumerate([centre, context]):
            numbers, squares = self.table[side::2, :width], self.table[side::2, width:]
            bias, one = dim + side, dim + 1 - side
            numbers[:, :dim], squares[:] = start, rate**-2
            squares[:, bias] = (rate * BIAS_BOOST) ** -2
            numbers[:, one], squares[:, one] = 1, 1e30  # so large that the 1 never moves

    def fit(self, cells: Cells, spans: Ints) -> Floats:
        losses = np.empty(len(spans))
        fit_blocks(self.table, *cells, spans, losses)
        return losses

    def tables(self) -> tuple[Floats, Floats]:
        return self.vectors


@compiled
def fit_blocks(
    table: Floats,
    rarer: Ints,
    commoner: Ints,
    logs: Floats,
    weights: Floats,
    spans: Ints,
    losses: Floats,
) -> None:
    width = table.shape[1] // 2
    for block in range(len(spans)):
        loss, end = 0.0, spans[block, 1]
        for n in range(spans[block, 0], end):
            coming = row(table, 2 * commoner[min(n + AHEAD, end - 1)])
            a, b = 2 * rarer[n], 2 * commoner[n]
            v, u = row(table, a), row(table, b + 1)
            mirror_v, mirror_u = row(table, b), row(table, a + 1)
            error = _score(v, u, width) - logs[n]
            mirror_error = _score(mirror_v, mirror_u, width) - logs[n]
            _step(v, u, width, weights[n] * error, coming, 0)
            loss += weights[n] * error * error
            if a != b:
                _step(mirror_v, mirror_u, width, weights[n] * mirror_error, coming, 2 * width)
                loss += weights[n] * mirror_error * mirror_error
        losses[block] = loss


@inlined
def _score(v: Floats, u: Floats, width: int) -> float:
    products = spread(0.0)
    for d in range(0, width, WIDTH):
        do_not_unroll()
        products += load(v, d) * load(u, d)
    return total(products)


@inlined
def _step(v: Floats, u: Floats, width: int, pull: float, coming: Floats, half: int) -> None:
    """While it works, it fetches one half of the rows of a word that is coming."""
    for d in range(0, width, WIDTH):
        do_not_unroll()
        prefetch(coming, half + d)
        prefetch(coming, half + width + d)
        old_v, old_u = load(v, d), load(u, d)
        _adagrad(v, d, width, old_v, pull * old_u)
        _adagrad(u, d, width, old_u, pull * old_v)


@inlined
def _adagrad(vector: Floats, d: int, width: int, old: Floats, gradient: Floats) -> None:
    squares = load(vector, width + d) + gradient * gradient
    store(vector, width + d, squares)
    store(vector, d, old - over_root(gradient, squares))
