"""Cosine similarity, and what it says about groups of words.

>>> rows = np.array([[1.0, 0.0], [2.0, 0.0], [0.0, 1.0], [0.0, 3.0]])
>>> group_cosines(rows, np.array([0, 0, 1, 1]))
GroupCosines(same=1.0, different=0.0)
"""

from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import NO_GROUP


class GroupCosines(NamedTuple):
    same: float
    different: float

    @property
    def gap(self) -> float:
        return self.same - self.different


def unit(rows: Floats) -> Floats:
    """Scale each row to length 1, so that dot products are cosines. A zero row stays zero."""
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


def nearest(rows: Floats, count: int) -> Ints:
    """For each row, the other rows with the highest cosine, nearest first."""
    directions = unit(rows)
    distances = -directions @ directions.T
    np.fill_diagonal(distances, np.inf)
    count = min(count, len(rows) - 1)
    closest = np.argpartition(distances, count, axis=1)[:, :count]
    order = np.argsort(np.take_along_axis(distances, closest, axis=1), axis=1, kind="stable")
    return np.take_along_axis(closest, order, axis=1)


def group_cosines(rows: Floats, labels: Ints) -> GroupCosines | None:
    """The mean cosine of two words in one group, and of two words in different groups.

    None if there is no pair of one of those kinds. The cosines between all of a group's unit
    vectors add up to the squared length of their sum, so no word-by-word table is needed.
    """
    grouped = labels != NO_GROUP
    directions, labels = unit(rows[grouped].astype(np.float64)), labels[grouped]
    sizes = np.bincount(labels)
    same_pairs, different_pairs = sizes @ (sizes - 1), sizes @ (len(labels) - sizes)
    if not same_pairs or not different_pairs:
        return None
    sums = np.zeros((len(sizes), rows.shape[1]))
    np.add.at(sums, labels, directions)
    within, everything = np.sum(sums**2), np.sum(sums.sum(axis=0) ** 2)
    return GroupCosines(
        same=float((within - np.sum(directions**2)) / same_pairs),
        different=float((everything - within) / different_pairs),
    )


def purity(rows: Floats, labels: Ints, count: int = 10) -> float:
    """The share of a grouped word's nearest grouped words that are in its own group."""
    grouped = labels != NO_GROUP
    labels = labels[grouped]
    return float(np.mean(labels[nearest(rows[grouped], count)] == labels[:, None]))
