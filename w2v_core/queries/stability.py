"""How sure is an answer? Put the same question to vectors trained on resamples of the text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core import memory
from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.measures import resampling
from w2v_core.steps import Steps
from w2v_core.training.run import Run
from w2v_core.vectors import highest

MOST_BYTES = 128 * 2**20  # past this, only the commonest words are kept


@dataclass(frozen=True, eq=False)
class Resamples:
    # One table of unit vectors a resample. A word that was never drawn has a row of NaN.
    tables: Sequence[Floats]
    kind: str  # of the pieces that were drawn

    def __len__(self) -> int:
        return len(self.tables)

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes for table in self.tables)

    def covers(self, ids: Sequence[int]) -> bool:
        return max(ids) < len(self.tables[0])

    def times_nearest(
        self, plus: Sequence[int], minus: Sequence[int], among: np.ndarray, count: int
    ) -> Ints:
        """For each word, in how many resamples it is one of the `count` nearest to a sum.

        Only words where `among` is true compete. A resample without a word of the sum finds none.
        """
        times = np.zeros(len(self.tables[0]), int)
        for table in self.tables:
            cosines = table @ (table[list(plus)].sum(axis=0) - table[list(minus)].sum(axis=0))
            ids = np.flatnonzero(among[: len(table)] & np.isfinite(cosines))
            times[ids[highest(cosines[ids], count)]] += 1
        return times

    def places(self, ids: Sequence[int], start: Sequence[int], end: Sequence[int]) -> Floats:
        """(resamples, words): each word's cosine with the axis from `start` to `end`, or NaN."""
        return self.each(lambda t: t[list(ids)] @ unit(mean_row(t, end) - mean_row(t, start)))

    def each(self, measure: Callable[[Floats], Floats | float]) -> Floats:
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.array([measure(table) for table in self.tables])


def mean_row(table: Floats, ids: Sequence[int]) -> Floats:
    """The mean of those of these words that the table has."""
    rows = table[list(ids)]
    return np.nansum(rows, axis=0) / np.isfinite(rows[:, 0]).sum()


def spread(values: Floats) -> Floats:
    """The standard deviation down each column, leaving out NaN. It is 0 without two numbers."""
    return np.ma.filled(np.ma.masked_invalid(values).std(axis=0, ddof=1), 0)


def straying(values: Floats, shown: Floats) -> Floats:
    """The root mean square distance from the values that are shown, leaving out NaN.

    A word that was picked for lying far out falls back in most resamples, which `spread` misses.

    >>> straying(np.array([[1.0], [1.0], [np.nan]]), np.array([4.0])).tolist()
    [3.0]
    """
    return np.ma.filled(np.ma.masked_invalid((values - shown) ** 2).mean(axis=0), 0) ** 0.5


def resampled_vectors(run: Run) -> Steps[Resamples]:
    row_bytes = resampling.RESAMPLES * run.vectors.matrix[0].nbytes
    words = min(len(run.corpus.words), MOST_BYTES // row_bytes)

    def directions(again: Run) -> Floats:
        table = unit(again.vectors.matrix[:words])
        table[again.corpus.counts[:words] == 0] = np.nan
        return table

    def steps() -> Steps[Resamples]:
        tables = yield from resampling.over_resamples(run, directions)
        return Resamples(tables, resampling.pieces(run.corpus).kind)

    needed = words * row_bytes + resampling.BYTES_PER_TOKEN * len(run.corpus.tokens)
    return memory.reserved(needed, "Resampling", "Use a shorter text.", steps())
