"""Divide passages into groups that do not hang on luck, and say how well each one holds.

One passage's vector is noisy, so each is first blended with its nearest neighbours'. k-means
then runs on several random samples, and the groups are what those runs agree on. Last, their
borders are redrawn, as k-means takes every group for a ball.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP
from w2v_core.measures.kmeans import centres_of, kmeans, nearest_centre, settle, sums
from w2v_core.steps import Progress, Steps, as_part

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_SEARCHED = 10_000  # passages; any others join the likeliest group
NEIGHBOURS, PASSAGES_PER_NEIGHBOUR = 15, 60  # a short text has fewer, or all would blur into one
BLENDS = 2
RESAMPLES, SAMPLE_SHARE, LARGEST_SAMPLE = 12, 0.7, 3000
MOST_TRIES, CENTRES_TRIED = 3, 60  # of k-means on each; many themes get fewer, as they cost more
TRIAL_ROUNDS, BORDER_ROUNDS = 2, 8  # of redrawing each resample's borders, and then the agreed ones
BLENDED_SHARE = 0.5  # beside a passage's own vector, which counts as 1
SHRINKAGE = 1.0  # of the mean variance is added in every direction, as few passages tell it badly
SPLIT_TRIES = 5
BATCH = 500  # passages whose neighbours are found at once


@dataclass(frozen=True, eq=False)
class Search:
    vectors: Floats
    searched: Ints  # the passages that take part
    blended: Floats  # their vectors
    mixed: Floats  # in which a passage's own vector counts most, for drawing borders
    samples: list[Floats]  # each blended from its own passages alone
    made: dict[int, list[Ints]] = field(default_factory=dict)  # by count

    @property
    def nbytes(self) -> int:
        trials = (trial for trials in list(self.made.values()) for trial in trials)
        return sum(part.nbytes for part in (self.blended, self.mixed, *self.samples, *trials))

    def trial(self, count: int, number: int) -> Ints:
        """The groups of all searched passages, by the centres that one resample gives."""
        sample = self.samples[number]
        tries = int(np.clip(CENTRES_TRIED // count, 1, MOST_TRIES))
        labels = kmeans(sample, count, np.random.default_rng(number), tries)
        return nearest_centre(self.blended, centres_of(sample, labels, count))

    def redrawn(self, labels: Ints, rounds: int) -> Ints:
        for _ in range(rounds):
            labels = likeliest(self.mixed, labels, self.mixed)
        return labels

    def resampled(self, count: int) -> Steps[list[Ints]]:
        if count not in self.made:
            trials: list[Ints] = []
            for number in range(RESAMPLES):
                yield Progress(number / RESAMPLES, "Finding themes")
                trials.append(self.redrawn(self.trial(count, number), TRIAL_ROUNDS).astype(np.int8))
            self.made[count] = trials
        return self.made[count]

    def divide(self, count: int) -> Steps[Ints]:
        """For each passage, its group or NO_GROUP."""
        trials = yield from self.resampled(count)
        votes = np.hstack([np.eye(count, dtype=np.float32)[trial] for trial in trials])
        agreed = settle(votes, centres_of(votes, trials[agreements(trials).argmax()], count))
        yield Progress(1.0, "Finding themes")
        agreed = self.redrawn(agreed, BORDER_ROUNDS)
        own = self.vectors[self.searched]
        for lost in np.setdiff1d(np.arange(count), agreed):  # a group can lose all its passages
            members = np.flatnonzero(agreed == _loosest(own, agreed, count))
            agreed[members[halve(own[members]) == 1]] = lost
        labels = likeliest(own, agreed, self.vectors)
        labels[~self.vectors.any(axis=1)] = NO_GROUP
        labels[self.searched] = agreed
        return labels


def _loosest(rows: Floats, labels: Ints, count: int) -> int:
    """The group whose rows fall furthest short of its centre, all told."""
    shortfall = np.bincount(labels, minlength=count) - np.linalg.norm(
        sums(rows, labels, count), axis=1
    )
    return int(shortfall.argmax())


def halve(rows: Floats) -> Ints:
    """0 or 1 for each row."""
    return kmeans(unit(rows - rows.mean(axis=0)), 2, np.random.default_rng(0), SPLIT_TRIES)


def likeliest(known: Floats, labels: Ints, rows: Floats) -> Ints:
    """For each row, the group that most likely made it (linear discriminant analysis).

    Unlike the nearest centre, it discounts the directions in which a group's own passages differ.
    """
    groups, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    means = sums(known, labels, len(groups)) / sizes[:, None].astype(np.float32)
    residuals = known - means[labels]
    spread = residuals.T @ residuals
    spread += (SHRINKAGE * spread.diagonal().mean() + 1e-6) * np.eye(len(spread))
    weights = np.linalg.solve(spread, means.T).astype(np.float32)
    return groups[(rows @ weights - np.vecdot(means, weights.T) / 2).argmax(axis=1)]


def prepare_search(vectors: Floats) -> Steps[Search]:
    """The draws are the same for every seed, which therefore changes the training alone."""
    random = np.random.default_rng(0)
    searched = np.sort(random.permutation(np.flatnonzero(vectors.any(axis=1)))[:MOST_SEARCHED])
    rows = vectors[searched]
    links = yield from as_part(neighbour_links(rows), 0, 0.8)
    samples = []
    for number in range(RESAMPLES):
        yield Progress(0.8 + 0.2 * number / RESAMPLES, "Finding themes")
        kept = random.permutation(len(rows))[: round(SAMPLE_SHARE * len(rows))]
        samples.append(blend(rows[kept], links[kept][:, kept])[:LARGEST_SAMPLE].copy())
    blended = blend(rows, links)
    return Search(vectors, searched, blended, unit(rows + BLENDED_SHARE * blended), samples)


def neighbour_links(rows: Floats) -> Steps["csr_array"]:
    """Each passage is linked to itself and its nearest neighbours, and they to it."""
    from scipy.sparse import csr_array

    count = 1 + min(NEIGHBOURS, len(rows) // PASSAGES_PER_NEIGHBOUR)
    nearest = np.empty((len(rows), count), np.int32)
    for start in range(0, len(rows), BATCH):
        yield Progress(start / len(rows), "Finding alike passages")
        distances = -rows[start : start + BATCH] @ rows.T
        np.fill_diagonal(distances[:, start:], -np.inf)
        nearest[start : start + BATCH] = distances.argpartition(count - 1)[:, :count]
    entries = np.ones(nearest.size, np.float32), nearest.ravel(), count * np.arange(len(rows) + 1)
    links = csr_array(entries, (len(rows), len(rows)))
    return links + links.T


def blend(rows: Floats, links: "csr_array") -> Floats:
    for _ in range(BLENDS):
        rows = unit(links @ rows)
        rows = unit(rows - rows.mean(axis=0))
    return rows


def shared_counts(first: Ints, second: Ints) -> Ints:
    """Entry [a, b] counts the passages that are in group a of one division and b of the other."""
    shape = int(first.max()) + 1, int(second.max()) + 1
    cells = first.astype(np.intp) * shape[1] + second
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def overlaps(labels: Ints, other: Ints) -> Floats:
    """For each group, its overlap (Jaccard) with the most similar group of another division.

    >>> overlaps(np.array([0, 0, 0, 1]), np.array([1, 1, 0, 0])).round(2).tolist()
    [0.67, 0.5]
    """
    shared = shared_counts(labels, other)
    either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
    return (shared / either.clip(1)).max(axis=1)


def agreements(trials: list[Ints]) -> Floats:
    """For each division, how well the others recover its passages' groups, from 0 to 1."""
    found = [[overlaps(a, b) @ np.bincount(a) for b in trials if b is not a] for a in trials]
    return np.mean(found, axis=1) / len(trials[0])
