"""What GloVe trains on, and in what order: the cells of the table of counts that are not 0."""

from typing import NamedTuple, Protocol

import numpy as np
from scipy.sparse import csr_array

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.steps import Progress, Steps
from w2v_core.training.counting.sizes import ZEROS_PER_CELL, block_cells
from w2v_core.training.sampling import noise_distribution

WEIGHT_POWER = 0.75
BIAS_BOOST = 20  # times the vectors' rate; Stanford's program has 1 against 0.05
ZERO_COUNTS_AS = 0.02  # less than one meeting at the edge of the widest window
BAND = 128  # words, whose rows fit in the processor's cache together
LEAST_ERROR = 1e-3  # where every count is 1, every log is 0 and there is nothing to explain


class Cells(NamedTuple):
    """The table is symmetric, so only one half is kept. Each cell stands for its mirror too."""

    rarer: Ints
    commoner: Ints
    logs: Floats  # of the counts
    weights: Floats


def with_some_zeros(counts: csr_array, seed: int) -> csr_array:
    """Pairs are drawn much as word2vec draws negatives. Those that never met get a tiny count."""
    size, draws = counts.shape[0], ZEROS_PER_CELL * counts.nnz // 2
    chances, random = noise_distribution(counts.sum(axis=1), 0.5), np.random.default_rng(seed)
    words = np.repeat(np.arange(size, dtype=np.int32), random.multinomial(draws, chances))
    drawn = csr_array((np.ones(draws, bool), (words, random.permutation(words))), counts.shape)
    return counts.maximum((drawn + drawn.T).astype(np.float32) * ZERO_COUNTS_AS)


def shuffled_cells(counts: csr_array, x_max: float, seed: int) -> Steps[Cells]:
    """Shuffled within bands of rows, each of which has its share of common and rare words."""
    size, random = counts.shape[0], np.random.default_rng(seed)
    total = (counts.nnz + np.count_nonzero(counts.diagonal())) // 2
    cells = Cells(*np.empty((2, total), np.int32), *np.empty((2, total), np.float32))
    bands, filled = -(-size // BAND), 0
    for band in range(bands):
        yield Progress(band / bands, "Shuffling the pairs")
        part = counts[np.arange(band, size, bands)].tocoo()
        rows = band + bands * part.row
        picks = random.permutation(np.flatnonzero(part.col <= rows))
        x = part.data[picks]
        made = rows[picks], part.col[picks], np.log(x), np.minimum(x / x_max, 1) ** WEIGHT_POWER
        for column, values in zip(cells, made, strict=True):
            column[filled : filled + len(picks)] = values
        filled += len(picks)
    return cells


class Fit(Protocol):
    def fit(self, cells: Cells, spans: Ints) -> Floats | list[float]:
        """Train on each block, given as (first cell, end). Return each block's summed loss."""

    def tables(self) -> tuple[Floats, Floats]: ...


class GloveTrainer:
    """Every epoch takes the blocks in a new order. The loss is a share of the untrained one."""

    def __init__(self, corpus: Corpus, settings: Resolved, cells: Cells, fit: Fit) -> None:
        self.cells, self.fit, total = cells, fit, len(cells.logs)
        cuts = np.append(np.arange(0, total, block_cells(total)), total)
        spans, random = np.column_stack([cuts[:-1], cuts[1:]]), np.random.default_rng(settings.seed)
        self.spans = np.concatenate([random.permutation(spans) for _ in range(settings.epochs)])
        self.edges: Ints = np.arange(len(self.spans) + 1) * len(corpus.tokens) // len(spans)
        times = np.where(cells.rarer == cells.commoner, np.float32(1), np.float32(2))
        error = np.einsum("i,i,i,i", times, cells.weights, cells.logs, cells.logs, dtype=float)
        self.untrained = max(error / total, LEAST_ERROR)

    def train(self, first: int, last: int) -> Floats:
        spans = self.spans[first:last]
        losses = np.divide(self.fit.fit(self.cells, spans), self.untrained)
        return np.column_stack([losses, np.zeros(len(spans)), np.diff(spans)])

    def tables(self) -> tuple[Floats, Floats]:
        """The first is the result: each word's two vectors, added up."""
        centre, context = self.fit.tables()
        return centre + context, context.copy()

    def take_tables(self) -> tuple[Floats, ...]:
        return self.tables()
