"""One map of some words, small enough to keep, that can be turned to match another."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.maps.projection import best_turn, flatten
from w2v_core.training.run import Run

MAP_WORDS = 200


@dataclass(frozen=True, eq=False)
class StillMap:
    words: tuple[str, ...]
    points: Floats  # from vectors of length 1, so the maps of different runs share a scale
    groupings: Mapping[str, Grouping] = field(default_factory=dict)  # labels by position in `words`

    @classmethod
    def of(cls, run: Run, ids: Ints, groupings: Mapping[str, Grouping]) -> Self:
        return cls(
            tuple(run.corpus.words[i] for i in ids),
            flatten(run.latest.rows(ids))[0],
            {name: Grouping(g.names, g.labels[ids]) for name, g in groupings.items()},
        )

    @property
    def span(self) -> float:
        return float(np.ptp(self.points, axis=0).max())

    def shared_points(self, other: "StillMap") -> tuple[Floats, Floats]:
        """Where the words that are on both maps lie on this one, and on the other."""
        _, here, there = np.intersect1d(self.words, other.words, return_indices=True)
        return self.points[here], other.points[there]

    def turned(self, turn: Floats) -> Self:
        return replace(self, points=self.points @ turn)

    def turned_to(self, other: "StillMap") -> Self:
        """Rotated or mirrored so that the words on both maps lie as nearly as can be alike."""
        here, there = self.shared_points(other)
        return self.turned(best_turn(here, there)) if len(here) > 1 else self


def grouped_map_words(corpus: Corpus, groupings: Mapping[str, Grouping]) -> Ints:
    """The most telling of the words that have a group, since those are the ones measured."""
    grouped = np.zeros(len(corpus.words), bool)
    for grouping in groupings.values():
        grouped |= grouping.labels != NO_GROUP
    telling = corpus.map_words
    ids = np.concatenate([telling[grouped[telling]], np.setdiff1d(grouped.nonzero()[0], telling)])
    return (ids if len(ids) > 2 else telling)[:MAP_WORDS]
