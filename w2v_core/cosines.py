"""Cosine similarity, and what it says about groups of words.

>>> rows = np.array([[1.0, 0.0], [2.0, 0.0], [0.0, 1.0], [0.0, 3.0]])
>>> group_cosines(rows, np.array([0, 0, 1, 1]))
GroupCosines(same=1.0, different=0.0)
"""

from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.grouping import NO_GROUP


class GroupCosines(NamedTuple):
    same: float
    different: float

    @property
    def gap(self) -> float:
        return self.same - self.different

    @property
    def shown_gap(self) -> float:
        """The gap between the two cosines as they are printed, so that a reader's sum works.

        >>> GroupCosines(0.886, 0.324).shown_gap  # 0.89 − 0.32
        0.57
        """
        return round(round(self.same, 2) - round(self.different, 2), 2)


def unit(rows: Floats) -> Floats:
    """Scale each row to length 1, so that dot products are cosines. A zero row stays zero."""
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


def lowest(distances: Floats | Ints, count: int) -> Ints:
    """For each row, the columns of its lowest entries, lowest first, without sorting them all."""
    columns = np.argpartition(distances, count, axis=1)[:, :count]
    order = np.argsort(np.take_along_axis(distances, columns, axis=1), axis=1, kind="stable")
    return np.take_along_axis(columns, order, axis=1)


def nearest(rows: Floats, count: int) -> Ints:
    """For each row, the other rows with the highest cosine, nearest first."""
    return lowest(_distances(rows), min(count, len(rows) - 1))


def neighbour_places(rows: Floats) -> Ints:
    """Entry [i, j] is 0 if j is the nearest word to i, 1 if it is the next, and so on."""
    places = np.empty((len(rows), len(rows)), np.int32)
    np.put_along_axis(places, np.argsort(_distances(rows)), np.arange(len(rows)), axis=1)
    return places


def _distances(rows: Floats) -> Floats:
    """Minus the cosines, so that the nearest sorts first. No word is its own neighbour."""
    directions = unit(rows)
    distances = -directions @ directions.T
    np.fill_diagonal(distances, np.inf)
    return distances


def group_cosines(rows: Floats, labels: Ints) -> GroupCosines | None:
    """The mean cosine of two words in one group, and of two words in different groups.

    None if there is no pair of one of those kinds.
    """
    grouped = labels != NO_GROUP
    means = mean_cosines(rows[grouped].astype(np.float64), labels[grouped])
    return None if np.isnan(means).any() else GroupCosines(*means.tolist())


def mean_cosines(rows: Floats, labels: Ints) -> Floats:
    """[same, different] for one table of grouped words, or for each of a stack; NaN without pairs.

    The cosines between all of a group's unit vectors add up to the squared length of their sum,
    so no word-by-word table is needed.
    """
    order = np.argsort(labels, kind="stable")
    _, starts, sizes = np.unique(labels[order], return_index=True, return_counts=True)
    pairs = np.array([sizes @ (sizes - 1), sizes @ (len(labels) - sizes)])
    directions = unit(rows)[..., order, :]
    sums = np.add.reduceat(directions, starts, axis=-2)
    with_itself, within, everything = (
        np.vecdot(part, part).sum(axis=-1)
        for part in (directions, sums, sums.sum(axis=-2, keepdims=True))
    )
    totals = np.stack([within - with_itself, everything - within], axis=-1)
    return totals / (pairs if pairs.all() else np.nan)


def purity(rows: Floats, labels: Ints, count: int = 10) -> float:
    """The share of a grouped word's nearest grouped words that are in its own group."""
    grouped = labels != NO_GROUP
    labels = labels[grouped]
    return float(np.mean(labels[nearest(rows[grouped], count)] == labels[:, None]))
