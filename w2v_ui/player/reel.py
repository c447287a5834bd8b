"""What the player shows of one run, as the data that assets/player/reel.js reads."""

import uuid
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.grouping import Grouping
from w2v_core.maps.frames import Frames
from w2v_core.maps.projection import COLLAPSED
from w2v_core.maps.still_map import StillMap
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.settings import MAIN
from w2v_core.start_file import RANDOM
from w2v_core.theory.optimum import loss_floor
from w2v_core.training.models import in_use
from w2v_core.training.run import Run, Snapshot
from w2v_ui.player import turn
from w2v_ui.player.cosine_curves import CosineCurves
from w2v_ui.state.view import View
from w2v_ui.widgets.charts import PALETTE

STEPS_PER_UNIT = 16_000  # points lie within ±2, and travel as 16-bit whole numbers


def packed(points: Floats) -> Ints:
    return np.rint(points * STEPS_PER_UNIT).astype(np.int16)


def groups(labels: Ints, names: Any) -> dict[str, Any]:
    return {"labels": np.asarray(labels, np.int16), "names": list(names)}


def usable(view: View, run: Run) -> View:
    """Hierarchical softmax's second table holds the forks of a tree, which are not words."""
    return view if run.model.second_table_holds_words else view.replace(table="centre")


class Reel:
    """A run as seen through one table and one number of axes. It takes over from `before`."""

    def __init__(
        self, run: Run, view: View, before: "Reel | None" = None, added: Sequence[int] = ()
    ) -> None:
        self.run, self.turn = run, view.turn
        self.frames = Frames(run, view.table, view.axes, added)
        self.id = self.run_id = uuid.uuid4().hex[:8]
        self.follows = before.run_id if before else ""
        self.finished = False
        self.passing = False  # seen only during a drag, so the next is not compared with it
        self.cosines = CosineCurves()
        self._matches: StillMap | None = None
        if before is None:
            return
        if before.run.corpus.name != run.corpus.name:
            self.turn = ""
            return
        self._matches = before.last_picture()
        if before.run is run:
            self.run_id, self.cosines = before.run_id, before.cosines
        else:
            self.cosines = before.cosines.for_next_run(before.finished and not before.passing)

    def catch_up(self, seconds: float = np.inf) -> None:
        if self.finished:
            return
        done = self.run.done  # read first, since more snapshots may arrive meanwhile
        self.frames.catch_up(seconds)
        self.finished = done and len(self.frames) == len(self.run.snapshots)
        if self._matches:
            points, reference = self._still().shared_points(self._matches)
            # A run that is being watched is turned only once it clearly resembles the last one.
            least_gain = 0.01 if self.finished else 0.4
            if len(points):
                self.turn = turn.towards(reference, points, self.turn, least_gain)

    def last_picture(self) -> StillMap | None:
        """How the last run that finished was drawn, whether it is this one or one before."""
        if not self.finished:
            return self._matches
        return self._still().turned(turn.from_text(self.turn, self.frames.axes))

    def _still(self) -> StillMap:
        return StillMap(tuple(self.words), self.frames.points[-1])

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
        settings = in_use(run.settings, MAIN)
        spelled = ", ".join(f"{name} {value}" for name, value in settings.items())
        return {
            "id": self.id,
            "run": self.run_id,
            "follows": self.follows,
            "corpus": run.corpus.name,
            "settings": settings,
            "title": f"{run.model.title} on {run.corpus.name}: {spelled}",
            "hasContext": run.model.second_table_holds_words,
            "headStart": run.settings.start != RANDOM,
            "timeline": run.model.timeline(run.settings),
            "synthetic": run.corpus.synthetic,
            "words": self.words,
            "palette": PALETTE,
            **self._marks(groupings),
            "start": start,
            "points": packed(frames.points[start:]),
            "stepsPerUnit": STEPS_PER_UNIT,
            "turn": turn.from_text(self.turn, frames.axes).tolist(),
            "explained": frames.explained,
            "collapsed": (frames.spread < COLLAPSED).astype(np.int8),
            "progress": self._progress(),
            "finished": self.finished,
            "loss": {
                "total": np.array([snapshot.loss for snapshot in snapshots]),
                "positive": np.array([snapshot.positive_loss for snapshot in snapshots]),
                "negative": np.array([snapshot.negative_loss for snapshot in snapshots]),
                "name": "Loss" if run.model.predicts else run.model.loss_parts[0].capitalize(),
                "about": run.model.about_loss,
                "hasParts": len(run.model.loss_parts) > 1,
                "untrained": float(run.untrained_loss),
                "floor": self.floor,
            },
            "cosines": [
                self.cosines.data(snapshots, name, groupings[name].labels, frames.table)
                for name in list(groupings)[: 2 if run.corpus.synthetic else 1]
            ],
        }

    def _progress(self) -> Floats:
        return np.array([snapshot.progress for snapshot in self.snapshots], float)

    def _marks(self, groupings: Mapping[str, Grouping]) -> dict[str, Any]:
        """Which grouping sets the colours, which the shapes, and which is named on the map."""
        # On real text the colours are the groups that the cosines measure, however many there are.
        fitting = (
            name
            for name, grouping in groupings.items()
            if len(grouping.names) <= len(PALETTE) or not self.run.corpus.synthetic
        )
        colours = next(fitting, CLUSTERS)
        if colours != CLUSTERS:
            groupings = {**groupings, colours: groupings[colours].at_most(len(PALETTE))}
        on_map = {
            name: groups(grouping.labels[self.frames.ids], grouping.names)
            for name, grouping in groupings.items()
        }
        has_regions = CLUSTERS in groupings and len(groupings[CLUSTERS].names) > 1
        return {
            "colours": on_map.get(colours),
            "shapes": on_map.get("role") if colours != "role" else None,
            "named": on_map[CLUSTERS] if has_regions else None,
            "legend": colours != CLUSTERS,
        }
