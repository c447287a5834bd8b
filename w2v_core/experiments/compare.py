"""Two runs side by side: what is kept of each, and whose neighbours changed between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.corpus.corpus import Corpus
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.maps.still_map import StillMap, grouped_map_words
from w2v_core.measures.quality import carry_over, gap, measure
from w2v_core.settings import Settings
from w2v_core.training.models import applies
from w2v_core.training.run import Run

NEIGHBOURS = 5
FAR = 50  # a neighbour that falls below this place counts as gone


@dataclass(frozen=True, eq=False)
class Summary:
    """All that a comparison needs of a run, without its snapshots or its text."""

    corpus_name: str
    settings: Settings
    chosen: Settings  # with the automatic ones still automatic
    words: tuple[str, ...]  # the map's words, most telling first
    neighbours: Mapping[str, list[str]]  # of the words drawn, from the whole vocabulary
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
        drawn = StillMap.of(run, grouped_map_words(corpus, groupings), groupings)
        vectors = run.vectors
        return cls(
            corpus_name=corpus.name,
            settings=run.settings,
            chosen=run.chosen,
            words=tuple(corpus.words[i] for i in ids),
            neighbours={
                word: [match.word for match in vectors.neighbours(word, FAR)]
                for word in drawn.words
            },
            groupings={n: Grouping(g.names, g.labels[ids]) for n, g in groupings.items()},
            map=drawn,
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


class Differences(NamedTuple):
    """The settings that differ, each with both values. None stands for automatic."""

    chosen: dict[str, tuple[Any, Any]]
    automatic: dict[str, tuple[Any, Any]]  # those that followed by themselves


def differences(before: Summary, after: Summary) -> Differences:
    found = Differences({}, {})
    if before.corpus_name != after.corpus_name:
        found.chosen["corpus"] = before.corpus_name, after.corpus_name
    for name in Settings.knobs():
        old, new = (getattr(summary.settings, name) for summary in (before, after))
        if old == new or not (applies(name, before.settings) and applies(name, after.settings)):
            continue
        if getattr(before.chosen, name) != getattr(after.chosen, name):
            found.chosen[name] = old, new
        elif None not in (old, new):
            found.automatic[name] = old, new
    return found


def neighbour_changes(before: Summary, after: Summary) -> list[Change]:
    """The words on both maps, most changed first.

    In a tight cluster the nearest few change places by chance, so counting lost neighbours would
    mostly rank noise. Words are ranked by how far their neighbours moved off instead.
    """

    def places(words: list[str], among: list[str]) -> int:
        return sum(among.index(word) if word in among else FAR for word in words)

    moved = {}
    changes = []
    for word in filter(after.neighbours.__contains__, before.neighbours):
        old, new = before.neighbours[word], after.neighbours[word]
        was, now = old[:NEIGHBOURS], new[:NEIGHBOURS]
        moved[word] = places(was, new) + places(now, old)
        changes.append(Change(word, was, now, len(set(was) & set(now))))
    return sorted(changes, key=lambda change: -moved[change.word])
