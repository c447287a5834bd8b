"""Same and different cosines over a run, beside those of the last run that finished."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.measures.over_time import same_and_different
from w2v_core.training.run import Snapshot


class Curves(NamedTuple):
    labels: Ints
    progress: Floats
    cosines: Floats  # a row for each snapshot: same, different


@dataclass
class CosineCurves:
    """Curves are kept by the names of their grouping and table, and grow with the run."""

    earlier: dict[tuple[str, str], Curves] = field(default_factory=dict)
    measured: dict[tuple[str, str], Curves] = field(default_factory=dict)

    def for_next_run(self, finished: bool) -> "CosineCurves":
        return CosineCurves(self.measured if finished else self.earlier)

    def data(
        self, snapshots: Sequence[Snapshot], name: str, labels: Ints, table: str
    ) -> dict[str, Any]:
        known = self.measured.get((name, table))
        old = known.cosines if known and np.array_equal(known.labels, labels) else np.empty((0, 2))
        new = same_and_different(snapshots[len(old) :], labels, table)
        progress = np.array([snapshot.progress for snapshot in snapshots])
        cosines = np.concatenate([old, new])[: len(snapshots)]
        self.measured[name, table] = Curves(labels, progress, cosines)
        data = {"name": name, "now": list(cosines.T)}
        if last := self.earlier.get((name, table)):
            before = np.array([np.interp(progress, last.progress, each) for each in last.cosines.T])
            data |= {"before": list(before), "change": list(cosines.T - before)}
        return data
