"""How good is a run? The numbers that experiments, checks and lessons all quote.

>>> rows = np.array([[1.0, 0.0], [2.0, 0.0], [0.0, 1.0], [0.0, 3.0]])
>>> scores = score_groups(rows, np.array([0, 0, 1, 1]), counts=np.array([9, 5, 7, 2]))
>>> scores.gap, scores.purity
(1.0, 1.0)
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import group_cosines, purity
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.theory.optimum import loss_floor
from w2v_core.training.run import Run

NEIGHBOURS = 10
RARER = 1.5  # times; a smaller difference in counts is no reason to call words rare
PURITY_WORDS = 1000  # purity compares every word with every other, so it uses a sample


class GroupScores(NamedTuple):
    """How well vectors follow one grouping. A score is None if there are too few words for it."""

    gap: float | None  # the mean cosine within groups, less the mean cosine between groups
    rare_gap: float | None
    frequent_gap: float | None
    purity: float | None


@dataclass(frozen=True)
class Measures:
    groups: Mapping[str, GroupScores]
    seconds: float
    loss: float  # per pair, at the end of training; its scale moves with the settings
    untrained_loss: float
    floor: float | None

    @property
    def way_to_floor(self) -> float | None:
        """0 is untrained and 1 is the lowest loss possible, whatever the settings."""
        if self.floor is None or self.floor >= self.untrained_loss:
            return None
        return (self.untrained_loss - self.loss) / (self.untrained_loss - self.floor)

    @property
    def loss_removed(self) -> float:
        """The share of the untrained loss that is gone. Needs no floor, but a setting that lowers
        the floor raises this too, without the vectors being any better."""
        return 1 - self.loss / self.untrained_loss


def measure(run: Run, groupings: Mapping[str, Grouping] | None = None) -> Measures:
    """Measure a run's latest state, against its corpus's own groupings unless others are given."""
    corpus, rows = run.corpus, run.latest.centre
    return Measures(
        groups={
            name: score_groups(rows, grouping.labels, corpus.counts)
            for name, grouping in (corpus.groupings if groupings is None else groupings).items()
        },
        seconds=run.seconds,
        loss=run.latest.loss,
        untrained_loss=run.untrained_loss,
        floor=loss_floor(corpus, run.settings),
    )


def score_groups(rows: Floats, labels: Ints, counts: Ints) -> GroupScores:
    overall = gap(rows, labels)
    if overall is None:
        return GroupScores(None, None, None, None)
    halves = {half: gap(rows, part) for half, part in by_frequency(labels, counts).items()}
    return GroupScores(
        gap=overall,
        rare_gap=halves.get("rare"),
        frequent_gap=halves.get("frequent"),
        purity=_neighbour_purity(rows, labels),
    )


def gap(rows: Floats, labels: Ints) -> float | None:
    cosines = group_cosines(rows, labels)
    return None if cosines is None else cosines.gap


def by_frequency(labels: Ints, counts: Ints) -> dict[str, Ints]:
    """Labels for the "rare" and the "frequent" words alone. None if all are about as common."""
    rare = rarer_half(labels, counts)
    frequent = ~rare & (labels != NO_GROUP)
    if not rare.any() or counts[frequent].mean() < RARER * counts[rare].mean():
        return {}
    return {
        "rare": np.where(rare, labels, NO_GROUP),
        "frequent": np.where(frequent, labels, NO_GROUP),
    }


def rarer_half(labels: Ints, counts: Ints) -> np.ndarray:
    """Marks the rarer half of each group, so that both halves hold the same mix of groups."""
    rare = np.zeros(len(labels), bool)
    for label in np.unique(labels[labels != NO_GROUP]):
        members = np.flatnonzero(labels == label)
        rare[members[np.argsort(counts[members], kind="stable")[: len(members) // 2]]] = True
    return rare


def carry_over(grouping: Grouping, old: Sequence[str], new: Sequence[str]) -> Grouping:
    """The same groups of words, in another vocabulary. Letter case may differ between the two."""
    if old == new:
        return grouping
    grouped = np.flatnonzero(grouping.labels != NO_GROUP)[::-1]  # the first spelling wins
    label_of = {old[i].lower(): grouping.labels[i] for i in grouped}
    labels = [label_of.get(word.lower(), NO_GROUP) for word in new]
    return Grouping(grouping.names, np.array(labels, np.int32))


def _neighbour_purity(rows: Floats, labels: Ints) -> float:
    ids = np.flatnonzero(labels != NO_GROUP)
    ids = ids[:: -(-len(ids) // PURITY_WORDS)]
    return purity(rows[ids], labels[ids], neighbours_to_ask(labels[ids]))


def neighbours_to_ask(labels: Ints) -> int:
    """A word in a group of six has only five true neighbours; ten would cap purity at 50%."""
    sizes = np.unique(labels, return_counts=True)[1]
    return int(np.clip(np.median(sizes) - 1, 1, NEIGHBOURS))
