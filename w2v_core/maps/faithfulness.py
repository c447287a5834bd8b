"""How far a flat map can be believed: are a word's neighbours on it its real neighbours?

Real neighbours are by cosine, among the words on the map. Trustworthiness follows Venna and
Kaski (2001): it falls below 1 for each false neighbour, by how far away that word really is.
"""

from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import lowest, nearest, unit
from w2v_core.errors import InputError

FEWEST_WORDS = 4


@dataclass(frozen=True, eq=False)
class Faithfulness:
    real: Ints  # for each word, its nearest words by cosine
    apparent: Ints  # and its nearest words on the map
    ranks: Ints  # the real rank of each apparent neighbour; the nearest word has rank 1

    @property
    def count(self) -> int:
        return self.real.shape[1]

    @property
    def kept(self) -> Floats:
        """For each word, the share of its real neighbours that are beside it on the map."""
        return (self.apparent[:, :, None] == self.real[:, None, :]).any(axis=2).mean(axis=1)

    @property
    def chance(self) -> float:
        """The share that a map of randomly scattered words would keep."""
        return self.count / (len(self.real) - 1)

    @property
    def errors(self) -> Ints:
        return np.maximum(self.ranks - self.count, 0).sum(axis=1)

    @property
    def trustworthiness(self) -> float:
        words, count = self.real.shape
        return float(1 - 2 * self.errors.mean() / (count * (2 * words - 3 * count - 1)))

    def strangers(self, word: int) -> Ints:
        """The words that only seem to be its neighbours, really furthest first."""
        order = np.argsort(-self.ranks[word], kind="stable")
        return self.apparent[word, order[self.ranks[word, order] > self.count]]

    def missed(self, word: int) -> Ints:
        """Its real neighbours that the map puts elsewhere, nearest first."""
        return self.real[word, ~np.isin(self.real[word], self.apparent[word])]

    def worst(self, count: int) -> Ints:
        """The words whose neighbours on the map are really the furthest away."""
        order = np.argsort(-self.errors, kind="stable")[:count]
        return order[self.errors[order] > 0]


def faithfulness(rows: Floats, points: Floats, count: int = 10) -> Faithfulness:
    if len(rows) < FEWEST_WORDS:
        raise InputError(f"A map of {len(rows)} words is too small to judge. Use a longer text.")
    count = min(count, max(1, len(rows) // 5))
    gaps = np.zeros((len(rows), len(rows)), np.float32)
    for column in points.astype(np.float32).T:
        gaps += (column[:, None] - column) ** 2
    cosines = unit(rows) @ unit(rows).T
    np.fill_diagonal(gaps, np.inf)
    np.fill_diagonal(cosines, -np.inf)
    apparent = lowest(gaps, count)
    theirs = np.take_along_axis(cosines, apparent, axis=1)
    ranks = [1 + np.count_nonzero(cosines > column[:, None], axis=1) for column in theirs.T]
    return Faithfulness(nearest(rows, count), apparent, np.array(ranks).T)
