"""The parts of the player that are sent only when asked for: neighbours, and the heatmap."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.measures.over_time import hosts, neighbours
from w2v_ui.player.reel import Reel

NEIGHBOURS = 6
HEATMAP_WORDS = 40  # any more, and their names are too small to read


class Focus:
    """One word's true nearest neighbours at every frame, whether or not they are on the map."""

    def __init__(self, reel: Reel, typed: str) -> None:
        self.reel, self.typed = reel, typed
        self.found: list[tuple[Any, Any]] = []
        self.problem = ""
        try:
            known = reel.run.corpus.ids
            self.word = known[typed] if typed in known else reel.run.vectors.find(typed)
        except InputError as error:
            self.problem = str(error)

    def data(self) -> dict[str, Any]:
        """Words are positions on the map. Guests, which the map lacks, come after its own."""
        if self.problem:
            return {"typed": self.typed, "problem": self.problem}
        run, frames, snapshots = self.reel.run, self.reel.frames, self.reel.snapshots
        for snapshot in snapshots[len(self.found) :]:
            self.found.append(neighbours(snapshot, self.word, frames.table, NEIGHBOURS))
        mentioned = np.concatenate([[self.word], *(ids for ids, _ in self.found)])
        guests = np.setdiff1d(mentioned, frames.ids)
        place = {word: i for i, word in enumerate([*frames.ids.tolist(), *guests.tolist()])}
        return {
            "typed": self.typed,
            "word": place[self.word],
            "guests": [run.corpus.words[guest] for guest in guests],
            "hosts": hosts(run.latest, guests, frames.ids, frames.table).tolist(),
            "neighbours": [[place[word] for word in ids.tolist()] for ids, _ in self.found],
            "cosines": [cosines.astype(float).round(3).tolist() for _, cosines in self.found],
            "whole": [snapshot.ids is None for snapshot in snapshots],
        }


def heatmap(reel: Reel, groupings: Mapping[str, Grouping]) -> dict[str, Any]:
    """The cosines between each group's leading words, in hundredths, with groups side by side."""
    ids = reel.frames.ids
    labels = [grouping.labels[ids] for grouping in groupings.values()] or [np.zeros(len(ids), int)]
    grouped = np.flatnonzero(labels[0] != NO_GROUP)
    if len(grouped) < 2:
        grouped = np.arange(len(ids))
    # Groups take turns, so that a large one cannot crowd the others out.
    own = labels[0][grouped]
    turn = np.tril(own[:, None] == own).sum(axis=1)
    chosen = grouped[np.argsort(turn, kind="stable")[:HEATMAP_WORDS]]
    chosen = chosen[np.lexsort([label[chosen] for label in reversed(labels)])]
    directions = unit(np.stack([reel.frames.rows(n, chosen) for n in range(len(reel.frames))]))
    cosines = directions @ directions.mT
    return {"words": chosen.tolist(), "cosines": np.rint(100 * cosines).astype(np.int8)}
