"""What the player shows of one run, as the data that assets/player/reel.js reads."""

import uuid
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.grouping import Grouping
from w2v_core.maps.frames import Frames
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.measures.over_time import same_and_different
from w2v_core.settings import MAIN
from w2v_core.theory.optimum import loss_floor
from w2v_core.training.run import Run, Snapshot
from w2v_ui.player import turn
from w2v_ui.state.view import View
from w2v_ui.widgets.charts import PALETTE

STEPS_PER_UNIT = 16_000  # points lie within ±2, and travel as 16-bit whole numbers


def packed(points: Floats) -> Ints:
    return np.rint(points * STEPS_PER_UNIT).astype(np.int16)


def groups(labels: Ints, names: Any) -> dict[str, Any]:
    return {"labels": np.asarray(labels, np.int16), "names": list(names)}


def usable(view: View, run: Run) -> View:
    """Hierarchical softmax's second table holds the forks of a tree, which are not words."""
    return view.replace(table="centre") if run.settings.objective == "hierarchical" else view


class Reel:
    """A run as seen through one table and one number of axes. It takes over from `before`."""

    def __init__(self, run: Run, view: View, before: "Reel | None" = None) -> None:
        self.run, self.frames, self.turn = run, Frames(run, view.table, view.axes), view.turn
        self.id = self.run_id = uuid.uuid4().hex[:8]
        self.finished = False
        self._curves: dict[tuple[str, str], tuple[Grouping, Floats]] = {}
        # The last finished run's cosines, as columns of progress, same and different.
        self._earlier: dict[tuple[str, str], Floats] = {}
        self._last_picture: dict[str, Floats] = {}
        if before is not None:
            self._take_over(before)

    def _take_over(self, before: "Reel") -> None:
        corpus, old = self.run.corpus, before.run.corpus
        if before.run is self.run:
            self.run_id, self._curves, self._earlier = (
                before.run_id,
                before._curves,
                before._earlier,
            )
        elif old.name == corpus.name:
            self._earlier = before._earlier
            if before.finished:
                progress = before._progress()
                self._earlier = {
                    key: np.column_stack([progress[: len(curves)], curves])
                    for key, (_, curves) in before._curves.items()
                }
        if old.name != corpus.name:
            self.turn = ""
        else:
            self._last_picture = before._picture() if before.finished else before._last_picture

    def catch_up(self, seconds: float = np.inf) -> None:
        if self.finished:
            return
        done = self.run.done  # read first, since more snapshots may arrive meanwhile
        self.frames.catch_up(seconds)
        self.finished = done and len(self.frames) == len(self.run.snapshots)
        if shared := [i for i, word in enumerate(self.words) if word in self._last_picture]:
            last = np.array([self._last_picture[self.words[i]] for i in shared])
            # A run that is being watched is turned only once it clearly resembles the last one.
            least_gain = 0.01 if self.finished else 0.4
            self.turn = turn.towards(last, self.frames.points[-1, shared], self.turn, least_gain)

    def _picture(self) -> dict[str, Floats]:
        points = self.frames.points[-1] @ turn.from_text(self.turn, self.frames.axes)
        return dict(zip(self.words, points, strict=True))

    @cached_property
    def words(self) -> list[str]:
        return [self.run.corpus.words[word] for word in self.frames.ids.tolist()]

    @property
    def snapshots(self) -> list[Snapshot]:
        return self.run.snapshots[: len(self.frames)]

    @cached_property
    def floor(self) -> float | None:
        return loss_floor(self.run.corpus, self.run.settings)

    def frame_at(self, progress: float | None) -> int:
        return int(np.argmin(np.abs(self._progress() - (1 if progress is None else progress))))

    def data(self, groupings: Mapping[str, Grouping], start: int = 0) -> dict[str, Any]:
        """Points go from frame `start` on, since the browser keeps those that it has."""
        run, frames, snapshots = self.run, self.frames, self.snapshots
        return {
            "id": self.id,
            "run": self.run_id,
            "corpus": run.corpus.name,
            "settings": run.settings.values(MAIN),
            "hasContext": run.settings.objective != "hierarchical",
            "epochs": run.settings.epochs,
            "synthetic": run.corpus.synthetic,
            "words": self.words,
            "palette": PALETTE,
            **self._marks(groupings),
            "start": start,
            "points": packed(frames.points[start:]),
            "stepsPerUnit": STEPS_PER_UNIT,
            "turn": turn.from_text(self.turn, frames.axes).tolist(),
            "explained": frames.explained,
            "progress": self._progress(),
            "finished": self.finished,
            "loss": {
                "total": np.array([snapshot.loss for snapshot in snapshots]),
                "positive": np.array([snapshot.positive_loss for snapshot in snapshots]),
                "negative": np.array([snapshot.negative_loss for snapshot in snapshots]),
                "hasParts": run.settings.objective == "negative",
                "untrained": float(run.untrained_loss),
                "floor": self.floor,
            },
            "cosines": [
                self._cosines(name, groupings[name])
                for name in list(groupings)[: 2 if run.corpus.synthetic else 1]
            ],
        }

    def _progress(self) -> Floats:
        return np.array([snapshot.progress for snapshot in self.snapshots], float)

    def _marks(self, groupings: Mapping[str, Grouping]) -> dict[str, Any]:
        """Which grouping sets the colours, which the shapes, and which is named on the map."""
        on_map = {
            name: groups(grouping.labels[self.frames.ids], grouping.names)
            for name, grouping in groupings.items()
        }
        fitting = (name for name in groupings if len(groupings[name].names) <= len(PALETTE))
        colours = next(fitting, CLUSTERS)
        return {
            "colours": on_map.get(colours),
            "shapes": on_map.get("role") if colours != "role" else None,
            "named": on_map.get(CLUSTERS),
            "legend": colours != CLUSTERS,
        }

    def _cosines(self, name: str, grouping: Grouping) -> dict[str, Any]:
        key = (name, self.frames.table)
        known, curves = self._curves.get(key, (None, np.empty((0, 2))))
        if known is None or not np.array_equal(known.labels, grouping.labels):
            curves = curves[:0]
        new = same_and_different(self.snapshots[len(curves) :], grouping.labels, self.frames.table)
        self._curves[key] = grouping, np.concatenate([curves, new])
        data: dict[str, Any] = {"name": name, "now": list(self._curves[key][1].T)}
        if key in self._earlier:
            progress, *earlier = self._earlier[key].T
            data["before"] = [np.interp(self._progress(), progress, curve) for curve in earlier]
            data["change"] = [
                now[: len(before)] - before
                for now, before in zip(data["now"], data["before"], strict=True)
            ]
        return data
