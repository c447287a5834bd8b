"""Cosines at every snapshot of a run: of groups, and of one word.

In a large run the earlier snapshots hold the map's words only, and those words then stand in for
the vocabulary.
"""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import mean_cosines, unit
from w2v_core.grouping import NO_GROUP
from w2v_core.training.run import Snapshot
from w2v_core.vectors import highest


def held_words(snapshot: Snapshot) -> Ints:
    return np.arange(len(snapshot.centre)) if snapshot.ids is None else snapshot.ids


def same_and_different(snapshots: Sequence[Snapshot], labels: Ints, table: str) -> Floats:
    """`group_cosines` of many snapshots at once, a row each; NaN where the groups are too small."""
    curves: list[Floats] = [np.empty((0, 2))]
    for _, alike in groupby(snapshots, key=lambda snapshot: snapshot.ids is None):
        batch = list(alike)
        ids = held_words(batch[0])
        ids = ids[labels[ids] != NO_GROUP]
        rows = np.stack([snapshot.rows(ids, table) for snapshot in batch])
        curves.append(mean_cosines(rows, labels[ids]))
    return np.concatenate(curves)


def neighbours(snapshot: Snapshot, word: int, table: str, count: int) -> tuple[Ints, Floats]:
    """A word's nearest words and their cosines; none if the snapshot does not hold the word."""
    ids = held_words(snapshot)
    if word not in ids:
        return ids[:0], np.empty(0)
    cosines = unit(snapshot.rows(ids, table)) @ unit(snapshot.rows(np.array([word]), table))[0]
    order = highest(cosines, count + 1)
    order = order[ids[order] != word][:count]
    return ids[order], cosines[order]


def hosts(snapshot: Snapshot, guests: Ints, mapped: Ints, table: str, count: int = 3) -> Ints:
    """For words that a map lacks, the positions in `mapped` of the words to draw them among."""
    cosines = unit(snapshot.rows(guests, table)) @ unit(snapshot.rows(mapped, table)).T
    return np.argsort(-cosines, axis=1)[:, :count]
