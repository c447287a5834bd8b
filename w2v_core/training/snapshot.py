"""The model at one moment of training."""

from dataclasses import dataclass, replace

import numpy as np

from w2v_core.arrays import Floats, Ints

SNAPSHOT_BUDGET = 64 * 2**20  # bytes, for all of a run's snapshots but the latest


@dataclass(frozen=True, eq=False)
class Snapshot:
    progress: float  # from 0 to 1
    words_seen: int  # counted before subsampling
    positive_loss: float  # both are means per pair since the snapshot before
    negative_loss: float
    centre: Floats
    context: Floats
    ids: Ints | None = None  # the word id of each row, or None if the tables are whole
    pieces: Floats | None = None  # the rows that fastText makes `centre` from, if that is whole

    @property
    def loss(self) -> float:
        return self.positive_loss + self.negative_loss

    @property
    def nbytes(self) -> int:
        return self.centre.nbytes + self.context.nbytes + getattr(self.pieces, "nbytes", 0)

    def has(self, ids: Ints) -> bool:
        return self.ids is None or bool(np.isin(ids, self.ids).all())

    def rows(self, ids: Ints, table: str = "centre") -> Floats:
        """These words' vectors from the "centre" or "context" table, or the "average" of both."""
        if table == "average":
            return (self.rows(ids, "centre") + self.rows(ids, "context")) / 2
        if not self.has(ids):
            raise KeyError("This snapshot holds the map's words only; use run.latest.")
        if self.ids is not None:
            order = np.argsort(self.ids)
            ids = order[np.searchsorted(self.ids, ids, sorter=order)]
        return {"centre": self.centre, "context": self.context}[table][ids]

    def only(self, ids: Ints) -> "Snapshot":
        """A smaller snapshot, of these words alone."""
        if self.ids is ids:
            return self
        centre, context = self.rows(ids), self.rows(ids, "context")
        return replace(self, centre=centre, context=context, ids=ids, pieces=None)
