"""Two runs side by side: what is kept of each, and whose neighbours changed between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import lowest, neighbour_places
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.maps.still_map import StillMap, grouped_map_words
from w2v_core.measures.quality import carry_over, gap, measure
from w2v_core.settings import Settings
from w2v_core.training.run import Run

NEIGHBOURS = 5


@dataclass(frozen=True, eq=False)
class Summary:
    """All that a comparison needs of a run, without its snapshots or its text."""

    corpus_name: str
    settings: Settings
    words: tuple[str, ...]  # the map's words, most telling first
    rows: Floats
    groupings: Mapping[str, Grouping]  # labels by position in `words`
    map: StillMap
    progress: Floats  # the rest are curves, with a number for each snapshot
    way_to_floor: Floats | None
    loss_removed: Floats
    gaps: Mapping[str, Floats]

    @classmethod
    def of(cls, run: Run, groupings: Mapping[str, Grouping]) -> Self:
        corpus, ids, snapshots = run.corpus, run.corpus.map_words, list(run.snapshots)
        end = measure(run, {})
        removed = 1 - np.array([snapshot.loss for snapshot in snapshots]) / end.untrained_loss
        removable = 0 if end.floor is None else 1 - end.floor / end.untrained_loss
        return cls(
            corpus_name=corpus.name,
            settings=run.settings,
            words=tuple(corpus.words[i] for i in ids),
            rows=run.latest.rows(ids),
            groupings={n: Grouping(g.names, g.labels[ids]) for n, g in groupings.items()},
            map=StillMap.of(run, grouped_map_words(corpus, groupings), groupings),
            progress=np.array([snapshot.progress for snapshot in snapshots]),
            way_to_floor=removed / removable if removable > 0 else None,
            loss_removed=removed,
            gaps={
                name: np.array([gap(s.rows(ids), grouping.labels[ids]) for s in snapshots], float)
                for name, grouping in groupings.items()
            },
        )

    def lend(self, name: str, corpus: Corpus) -> Grouping | None:
        """One of this run's groupings for another corpus, if that has most of its words."""
        if name not in self.groupings:
            return None
        lent = carry_over(self.groupings[name], self.words, corpus.words)
        return lent if np.sum(lent.labels != NO_GROUP) > len(self.words) / 2 else None


class Change(NamedTuple):
    word: str
    before: list[str]
    after: list[str]
    kept: int  # how many of its neighbours are in both lists


def differences(before: Summary, after: Summary) -> dict[str, tuple[Any, Any]]:
    """The settings that differ, with both values."""
    old, new = ({"corpus": s.corpus_name, **s.settings.values()} for s in (before, after))
    pairs = {name: (old[name], new[name]) for name in old if old[name] != new[name]}
    return {name: pair for name, pair in pairs.items() if None not in pair}


def neighbour_changes(before: Summary, after: Summary) -> list[Change]:
    """The words on the map, most changed first. Neighbours come from words that both runs have.

    In a tight cluster the nearest few change places by chance, so counting lost neighbours would
    mostly rank noise. Words are ranked by how far their neighbours moved off instead.
    """
    _, here, there = np.intersect1d(before.words, after.words, return_indices=True)
    if len(here) < 3:
        return []
    words = [before.words[i] for i in here]
    old_places, new_places = map(neighbour_places, (before.rows[here], after.rows[there]))
    count = min(NEIGHBOURS, len(words) - 1)
    old, new = lowest(old_places, count), lowest(new_places, count)
    moved = (np.take_along_axis(new_places, old, 1) + np.take_along_axis(old_places, new, 1)).sum(1)
    changes = []
    drawn = np.flatnonzero(np.isin(words, before.map.words))
    for i in drawn[np.argsort(-moved[drawn], kind="stable")]:
        was, now = ([words[n] for n in nearest[i]] for nearest in (old, new))
        changes.append(Change(words[i], was, now, len(set(was) & set(now))))
    return changes
