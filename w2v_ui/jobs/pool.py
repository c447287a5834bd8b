"""A few threads that do every visitor's long work, in turns.

The job that has had the least time goes next, so a fresh slider move overtakes a long run. A job
runs only while some visitor watches it: to stop or cancel one is simply to look away.
"""

import os
import sys
import threading
import time
import weakref
from collections.abc import Hashable, MutableMapping
from typing import Any, TypeVar

from cachetools import LRUCache

from w2v_core import memory
from w2v_ui.jobs.job import NAP_SECONDS, TURN_SECONDS, Job, Stepped

__all__ = ["POOL", "Job", "Pool", "Stepped"]

T = TypeVar("T")

WORKERS = min(os.cpu_count() or 1, 4)
QUICK_SECONDS = 0.5  # one extra worker serves only shared jobs that have had less time than this
LONG_TURN_EVERY = 0.15  # seconds; or a class that never stops dragging would starve an upload
SHARED_BYTES = 200_000_000
SHARED_JOBS = 300
LONG_SECONDS = 0.5  # a job that took longer may leave much freed memory behind


class Pool:
    def __init__(self, workers: int = WORKERS) -> None:
        self._changed = threading.Condition()
        self._unfinished: list[Job[Any]] = []  # those that somebody watches, oldest first
        self._last_long_turn = 0.0
        # A shared job can be found while any visitor holds it, or while it is among the recent.
        self._shared: MutableMapping[Hashable, Job[Any]] = weakref.WeakValueDictionary()
        self._recent: LRUCache[Hashable, Job[Any]] = LRUCache(
            SHARED_BYTES, lambda job: max(job.nbytes, SHARED_BYTES // SHARED_JOBS)
        )
        for quick_only in [True] + [False] * workers:
            threading.Thread(target=self._serve, args=(quick_only,), daemon=True).start()

    def share(self, job: Job[T]) -> Job[T]:
        """The one job that everybody uses for this key. A failure is not kept for others."""
        with self._changed:
            known = self.find(job.key)
            if known is None:
                self._shared[job.key] = job
            return known or job

    def find(self, key: Hashable) -> Job[Any] | None:
        with self._changed:
            job = self._shared.get(key)
            if job is None or job.error:
                return None
            self._keep(job)
            return job

    def watch(self, job: Job[Any], watcher: object) -> None:
        with self._changed:
            job.watchers.add(watcher)
            if not job.done and job not in self._unfinished:
                job.last_turn = time.monotonic()
                self._unfinished.append(job)
                self._changed.notify_all()

    def look_away(self, job: Job[Any], watcher: object) -> None:
        with self._changed:
            job.watchers.discard(watcher)
            if not job.watchers and job in self._unfinished:
                self._unfinished.remove(job)
                if self._shared.get(job.key) is job:
                    del self._shared[job.key]  # whoever stopped it may want it to stay as it is

    def wake(self) -> None:
        """Look at the jobs again, because a watcher is back or a wait is over."""
        with self._changed:
            self._changed.notify_all()

    def drop_shared_results(self) -> bool:
        """Free those that no visitor holds. False if there were none to drop."""
        with self._changed:
            had_any = bool(self._recent)
            self._recent.clear()
        return had_any

    def _keep(self, job: Job[Any]) -> None:
        if job.shared and job.done and not job.error and job.nbytes <= SHARED_BYTES:
            self._recent[job.key] = job

    def _next_job(self, quick_only: bool) -> Job[Any] | None:
        ready = [
            job
            for job in self._unfinished
            if not (job.running or job.napping)
            if any(watcher.present for watcher in job.watchers)
            if not quick_only or (job.shared and job.seconds < QUICK_SECONDS)
        ]
        if not quick_only and (now := time.monotonic()) > self._last_long_turn + LONG_TURN_EVERY:
            long = [j for j in ready if j.seconds > TURN_SECONDS and not j.progress.waiting_for]
            if long:
                self._last_long_turn = now
                return min(long, key=lambda job: job.last_turn)
        # One that waits goes first: its turn costs nothing, and keeps its worker process alive.
        return min(ready, key=lambda job: (not job.progress.waiting_for, job.seconds), default=None)

    def _serve(self, quick_only: bool) -> None:
        if sys.platform == "linux":  # where this affects one thread: drawing pages comes first
            os.nice(5)
        while True:
            self._give_turn(quick_only)  # a call of its own, so an idle worker holds no job

    def _give_turn(self, quick_only: bool) -> None:
        with self._changed:
            while (job := self._next_job(quick_only)) is None:
                is_any_waiting = any(other.progress.waiting_for for other in self._unfinished)
                self._changed.wait(NAP_SECONDS if is_any_waiting else None)
            job.running = True
        awaited = job.progress.waiting_for
        job.take_turn()
        if job.progress.waiting_for and job.progress.waiting_for is not awaited:
            job.progress.waiting_for.add_done_callback(lambda _: self.wake())
        with self._changed:
            job.running = False
            if job.done:
                self._unfinished = [other for other in self._unfinished if other is not job]
                self._keep(job)
            elif quick_only:
                self._changed.notify_all()  # it may have outgrown this worker
        if job.done and job.seconds > LONG_SECONDS:
            memory.give_back()


POOL = Pool()
memory.BUDGET.reclaimers.insert(0, POOL.drop_shared_results)
