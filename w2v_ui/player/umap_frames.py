"""UMAP maps of some of a run's frames, made in the background, the most wanted first."""

import threading
import weakref
from concurrent.futures import Future

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.maps.frames import Frames
from w2v_core.maps.projection import align
from w2v_ui.jobs.umap_worker import WORKER

KEY_FRAMES = 11  # enough to animate between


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
