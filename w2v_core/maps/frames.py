"""A run's snapshots as the frames of a film: one PCA map each, turned to match the one before."""

import time
from collections.abc import Sequence

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.maps.projection import best_turn, flatten
from w2v_core.training.run import Run

NUMBERS_AT_ONCE = 300_000  # a small run's frames are made in one batch


class Frames:
    """Grows with a run that is still training. A frame never changes once it is made."""

    def __init__(
        self, run: Run, table: str = "centre", axes: int = 2, added: Sequence[int] = ()
    ) -> None:
        """`added` are the ids of words to draw in any case. They come first, to be named first."""
        self.run, self.table, self.axes, self.added = run, table, axes, tuple(added)
        own = run.corpus.map_words
        self.ids = np.append(added, own[~np.isin(own, added)]) if added else own
        self.points = np.empty((0, len(self.ids), axes), np.float32)  # frame, word, axis
        self.explained = np.empty(0)  # the share of the variance that each frame shows

    def __len__(self) -> int:
        return len(self.points)

    @property
    def spread(self) -> Floats:
        """Each frame's `projection.spread`, from the part of it that the map shows."""
        shown = self.points.var(axis=1).sum(axis=1)
        return np.sqrt(shown / np.maximum(self.explained, 1e-9))

    def rows(self, frame: int, places: Ints | slice = slice(None)) -> Floats:
        """The vectors of the words at these places in `ids`."""
        snapshot, ids = self.run.snapshots[frame], self.ids[places]
        if snapshot.ids is None or not self.added:
            return snapshot.rows(ids, self.table)
        # A large run's earlier snapshots lack the added words, so their latest vectors stand in.
        rows, held = self.run.latest.rows(ids, self.table), np.isin(ids, snapshot.ids)
        rows[held] = snapshot.rows(ids[held], self.table)
        return rows

    def catch_up(self, seconds: float = np.inf) -> None:
        """Make the frames that are missing, or as many as there is time for."""
        deadline = time.thread_time() + seconds
        batch = NUMBERS_AT_ONCE // (len(self.ids) * self.run.settings.dim) + 1
        available = len(self.run.snapshots)
        while len(self) < available and time.thread_time() <= deadline:
            wanted = range(len(self), min(len(self) + batch, available))
            points, shares = flatten(np.stack([self.rows(frame) for frame in wanted]), self.axes)
            points = in_step(points, self.points[-1] if len(self) else points[0])
            self.explained = np.concatenate([self.explained, shares.sum(axis=1)])
            self.points = np.concatenate([self.points, points], dtype=np.float32)


def in_step(maps: Floats, before: Floats) -> Floats:
    """Turn each map to match the one before it."""
    turns = best_turn(maps, np.concatenate([before[None], maps[:-1]]))
    for i in range(1, len(turns)):
        turns[i] = turns[i] @ turns[i - 1]
    return maps @ turns
