"""UMAP maps of some of a run's frames, made in the background, the most wanted first."""

import threading
import weakref
from concurrent.futures import Future
from typing import Any

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.maps.frames import Frames
from w2v_core.maps.projection import align
from w2v_core.maps.umap_layout import FEWEST_WORDS
from w2v_ui.jobs.umap_worker import WORKER
from w2v_ui.player.reel import Reel, packed
from w2v_ui.state.view import View

KEY_FRAMES = 11  # enough to animate between


class UmapView:
    """A real text settles into UMAP wherever it rests. Only a user's choice animates it."""

    made: "UmapFrames | None" = None

    def data(
        self, reel: Reel, view: View, resting: int | None, dragging: bool
    ) -> dict[str, Any] | None:
        """`resting` is the frame to map, or None while training or a slider keeps it moving."""
        chosen, too_few = view.projection == "umap", len(reel.words) < FEWEST_WORDS
        automatic = view.projection is None and not reel.run.corpus.synthetic
        if too_few or not (chosen or automatic):
            self.made = None
            problem = f"UMAP needs at least {FEWEST_WORDS} words, so this is PCA."
            return {"frames": [], "problem": problem} if chosen else None
        options = (view.umap_neighbours, view.umap_distance)
        if self.made is None or self.made.options != options:
            self.made = UmapFrames(reel.frames, *options)
        if resting is not None:
            self.made.want(resting, animated=chosen and not dragging)
        busy, maps = self.made.busy or (resting is None and reel.finished), self.made.maps
        return {
            "frames": sorted(maps),
            "points": [packed(maps[frame]) for frame in sorted(maps)],
            "busy": busy,
            "problem": self.made.error,
        }


class UmapFrames:
    """Only one map is queued at a time, so visitors take turns and a dropped run stops asking."""

    def __init__(self, frames: Frames, neighbours: int, min_distance: float) -> None:
        self.frames, self.options = frames, (neighbours, min_distance)
        self.maps: dict[int, Floats] = {}
        self.error = ""
        self._wanted: list[int] = []
        self._asked: Future[Floats] | None = None
        self._lock = threading.RLock()

    @property
    def busy(self) -> bool:
        return self._asked is not None

    def want(self, frame: int, animated: bool) -> None:
        """Ask for one frame, and if `animated` for key frames after it, from the last one back."""
        keys = np.linspace(len(self.frames) - 1, 0, KEY_FRAMES if animated else 0).round()
        self._wanted = [frame, *keys.astype(int).tolist()]
        self._ask_next()

    def _ask_next(self) -> None:
        with self._lock:
            missing = [frame for frame in self._wanted if frame not in self.maps]
            if self.busy or self.error or not missing:
                return
            frame, take = missing[0], weakref.WeakMethod(self._take)
            self._asked = WORKER.submit(self.frames.rows(frame), self.frames.axes, *self.options)
            self._asked.add_done_callback(lambda done: (alive := take()) and alive(frame, done))

    def _take(self, frame: int, done: Future[Floats]) -> None:
        if done.cancelled():  # by `__del__`, during which a weak reference still finds this object
            return
        with self._lock:
            if done.exception():
                self.error = str(done.exception())
            else:
                # Its own PCA frame turns it, so the order in which maps are made changes nothing.
                self.maps = self.maps | {frame: align(done.result(), self.frames.points[frame])}
            self._asked = None
            self._ask_next()

    def __del__(self) -> None:
        if self._asked:
            self._asked.cancel()
