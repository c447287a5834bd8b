"""Word vectors with no training (Levy, Goldberg and Dagan 2015): counts, then PPMI, then an SVD.

Pointwise mutual information (PMI) is the log of how much more often a pair meets than chance would
have it. Positive PMI (PPMI) puts 0 where that is negative, so the table stays sparse.

>>> counts = csr_array(np.float32([[0, 3, 1], [3, 0, 0], [1, 0, 0]]))
>>> worked = cell(counts, 0, 1, smoothing=1)
>>> worked.together, worked.expected, round(worked.ppmi, 3)  # ln(3 / 1.5)
(3.0, 1.5, 0.693)
>>> round(float(ppmi(counts, smoothing=1)[0, 1]), 3)
0.693
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.linalg import lu, qr
from scipy.sparse import csr_array

from w2v_core.arrays import Floats, Ints
from w2v_core.steps import Progress, Steps
from w2v_core.training.counting.sizes import SPARE_DIRECTIONS
from w2v_core.training.sampling import noise_distribution

ROUNDS = 4
EXACT_UP_TO = 300  # words


def ppmi(counts: csr_array, smoothing: float) -> csr_array:
    """Chance gives a context word a share of every row: its own total, raised to `smoothing`."""
    totals = counts.sum(axis=1)
    shares = noise_distribution(totals, smoothing).astype(np.float32)
    table = counts.copy()
    table.data /= np.repeat(totals, np.diff(table.indptr))
    table.data /= shares[table.indices]
    np.log(table.data, out=table.data)
    np.maximum(table.data, 0, out=table.data)
    table.eliminate_zeros()
    return table


class Cell(NamedTuple):
    """One cell of the PPMI table, with each number on the way to it."""

    together: float  # how often the two words meet
    row_total: float  # how often the word meets any word
    context_share: float  # the share of those meetings that chance gives to the context word

    @property
    def expected(self) -> float:
        return self.row_total * self.context_share

    @property
    def pmi(self) -> float:
        return math.log(self.together / self.expected) if self.together else -math.inf

    @property
    def ppmi(self) -> float:
        return max(self.pmi, 0.0)


def cell(counts: csr_array, word: int, context: int, smoothing: float) -> Cell:
    totals = counts.sum(axis=1)
    share = noise_distribution(totals, smoothing)[context]
    return Cell(float(counts[word, context]), float(totals[word]), float(share))


class Factors(NamedTuple):
    """words @ contexts.T is as close to the table as so few columns allow."""

    words: Floats  # U·√S
    contexts: Floats  # V·√S
    explained: Floats  # each column's share of the table's sum of squares, largest first


def svd(table: csr_array, dim: int) -> Steps[Factors]:
    """The table's `dim` strongest directions. A table with fewer gets columns of zeros.

    Multiplying random directions by the table, over and over, turns them towards the strongest
    (Halko, Martinsson and Tropp 2011). Only those few then need a true SVD.
    """
    size = table.shape[1]
    if size <= max(EXACT_UP_TO, dim + SPARE_DIRECTIONS):
        basis = np.eye(size, dtype=np.float32)
    else:
        basis = np.random.default_rng(0).standard_normal((size, dim + SPARE_DIRECTIONS), np.float32)
        for done in range(2 * ROUNDS):
            yield Progress(done / (2 * ROUNDS + 1), "Compressing the table")
            # LU keeps the directions apart, or all would become the one strongest.
            basis = lu((table.T if done % 2 else table) @ basis, permute_l=True)[0]
        basis = qr(basis, mode="economic")[0]
    yield Progress(2 * ROUNDS / (2 * ROUNDS + 1), "Compressing the table")
    seen = table @ basis
    squares, turn = np.linalg.eigh(seen.T.astype(float) @ seen)
    squares, turn = squares[::-1][:dim], turn[:, ::-1][:, :dim].astype(np.float32)
    kept = np.count_nonzero(squares > 1e-10 * squares[0])
    roots = np.float32(squares[:kept] ** 0.25)

    words, contexts = np.zeros((2, size, dim), np.float32)
    explained = np.zeros(dim)
    words[:, :kept] = seen @ turn[:, :kept] / roots
    contexts[:, :kept] = basis @ turn[:, :kept] * roots
    explained[:kept] = squares[:kept] / np.einsum("i,i", table.data, table.data, dtype=float)
    return Factors(words, contexts, explained)


class Unveiling:
    """A `Trainer` with nothing to train. Each block brings in one more dimension of the SVD."""

    def __init__(self, factors: Factors, tokens: int) -> None:
        self.factors, self.shown, dim = factors, 0, len(factors.explained)
        self.edges: Ints = np.arange(dim + 1) * max(tokens, dim) // dim
        self.left = np.maximum(1 - factors.explained.cumsum(), 0)

    def train(self, first: int, last: int) -> Floats:
        self.shown = last
        return np.array([(left, 0, 1) for left in self.left[first:last]])

    def tables(self) -> tuple[Floats, Floats]:
        is_shown = np.arange(len(self.left)) < self.shown
        return self.factors.words * is_shown, self.factors.contexts * is_shown

    def take_tables(self) -> tuple[Floats, ...]:
        return self.tables()
