"""k-means by cosine. Themes run it hundreds of times on small inputs, where scikit-learn's spends
longer on checks, and on being imported, than on the work.

>>> rows = unit(np.array([[1.0, 0.1], [0.1, 1.0], [1.0, 0.0], [0.0, 1.0]]))
>>> labels = kmeans(rows, 2, np.random.default_rng(0))
>>> bool(labels[0] == labels[2] != labels[1] == labels[3])
True
"""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit

MOST_ROUNDS = 30
SETTLED = 0.002  # stop once fewer than this share of the rows change cluster
CANDIDATES = 5  # for each first centre


def kmeans(rows: Floats, count: int, random: np.random.Generator, tries: int = 1) -> Ints:
    """A cluster for each unit row. Of several tries, the one with the tightest clusters wins."""
    found = (settle(rows, first_centres(rows, count, random)) for _ in range(tries))
    return max(found, key=lambda labels: np.linalg.norm(sums(rows, labels, count), axis=1).sum())


def first_centres(rows: Floats, count: int, random: np.random.Generator) -> Floats:
    """Greedy k-means++: the best of a few rows that are far from the centres so far, in turn."""
    chosen = [random.integers(len(rows))]
    cosines = rows @ rows[chosen[0]]
    for _ in range(count - 1):
        distances = np.cumsum((1 - cosines).clip(1e-9), dtype=float)
        candidates = np.searchsorted(distances, random.random(CANDIDATES) * distances[-1])
        closer = np.maximum(rows[candidates] @ rows.T, cosines)
        best = closer.sum(axis=1).argmax()
        chosen.append(candidates[best])
        cosines = closer[best]
    return rows[chosen]


def settle(rows: Floats, centres: Floats) -> Ints:
    """Give each row to its nearest centre, move each centre to its rows' mean, and repeat."""
    labels = nearest_centre(rows, centres)
    for _ in range(MOST_ROUNDS):
        before, labels = labels, nearest_centre(rows, centres_of(rows, labels, len(centres)))
        if np.count_nonzero(labels != before) <= SETTLED * len(rows):
            break
    return labels


def nearest_centre(rows: Floats, centres: Floats) -> Ints:
    return (rows @ centres.T).argmax(axis=1)


def centres_of(rows: Floats, labels: Ints, count: int) -> Floats:
    return unit(sums(rows, labels, count))


def sums(rows: Floats, labels: Ints, count: int) -> Floats:
    from scipy.sparse import csc_array

    ones, starts = np.ones(len(rows), rows.dtype), np.arange(len(rows) + 1)
    return csc_array((ones, labels, starts), (count, len(rows))) @ rows
