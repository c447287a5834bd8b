"""A few threads that do every visitor's long work, in turns.

The job that has had the least time goes next, so a fresh slider move overtakes a long run. A job
runs only while some visitor watches it: to stop or cancel one is simply to look away.
"""

import logging
import os
import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, Generic, Protocol, TypeVar

from w2v_core.errors import InputError
from w2v_core.steps import Progress, Steps

T = TypeVar("T")

WORKERS = min(os.cpu_count() or 1, 4)
QUICK_SECONDS = 0.5  # one extra worker serves only shared jobs that have had less time than this
FIRST_TURN_SECONDS = 0.002  # short, so that everybody soon has a first frame
TURN_SECONDS = 0.03
SHARED_BYTES = 200_000_000
SHARED_JOBS = 300


class Stepped(Protocol[T]):  # type: ignore[misc]
    """Work that can be looked at while it goes on, such as a Run."""

    def steps(self) -> Steps[T]: ...


class Job(Generic[T]):
    def __init__(self, key: Hashable, work: Steps[T] | Stepped[T], shared: bool) -> None:
        self.key = key
        self.work: Any = work
        self.shared = shared
        self.progress = Progress(0.0, "")
        self.result: T | None = None
        self.error: InputError | None = None
        self.seconds = 0.0
        self.nbytes = 0  # known once it is done
        self.finished = threading.Event()
        self.watchers: set[Any] = set()
        self.last_turn = time.monotonic()
        self.running = False
        self._steps = work.steps() if hasattr(work, "steps") else work

    @property
    def done(self) -> bool:
        return self.finished.is_set()

    @property
    def queued(self) -> bool:
        """Whether other people's work has kept this job waiting noticeably."""
        return not self.running and not self.done and time.monotonic() - self.last_turn > 0.5

    def _measure(self) -> int:
        """What keeping this job costs. A corpus counts again for each run that keeps it alive."""
        held = {id(part): part for part in (self.work, self.result)}.values()
        corpora = [getattr(part, "corpus", None) for part in held]
        return sum(getattr(part, "nbytes", 0) for part in (*held, *corpora))

    def take_turn(self) -> None:
        started = time.monotonic()
        until = started + (TURN_SECONDS if self.seconds else FIRST_TURN_SECONDS)
        ended = True
        try:
            self.progress = next(self._steps)
            while time.monotonic() < until:
                self.progress = next(self._steps)
            ended = False
        except StopIteration as end:
            self.result = end.value
        except InputError as error:
            self.error = error.with_traceback(None)  # whose frames would hold all the job's data
        except Exception as error:  # one broken job must not take a worker down with it
            logging.getLogger(__name__).exception("A background job failed")
            kind = type(error).__name__
            self.error = InputError(f"This failed unexpectedly ({kind}). Try other settings.")
        self.last_turn = time.monotonic()
        self.seconds += self.last_turn - started
        if ended:
            self.nbytes = self._measure()
            self.finished.set()


class Pool:
    def __init__(self, workers: int = WORKERS) -> None:
        self._changed = threading.Condition()
        self._unfinished: list[Job[Any]] = []  # those that somebody watches, oldest first
        self._shared: OrderedDict[Hashable, Job[Any]] = OrderedDict()  # least recently used first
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
            self._shared.move_to_end(key)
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
                    del self._shared[job.key]  # half-done work holds memory that is not counted

    def wake(self) -> None:
        """Look at the jobs again, because a watcher is back."""
        with self._changed:
            self._changed.notify_all()

    def _trim(self) -> None:
        total = sum(job.nbytes for job in self._shared.values())
        for job in list(self._shared.values())[:-1]:
            if total <= SHARED_BYTES and len(self._shared) <= SHARED_JOBS:
                break
            if job.done:
                total -= self._shared.pop(job.key).nbytes

    def _next_job(self, quick_only: bool) -> Job[Any] | None:
        ready = (
            job
            for job in self._unfinished
            if not job.running and any(watcher.present for watcher in job.watchers)
            if not quick_only or (job.shared and job.seconds < QUICK_SECONDS)
        )
        return min(ready, key=lambda job: job.seconds, default=None)

    def _serve(self, quick_only: bool) -> None:
        if sys.platform == "linux":  # where this affects one thread: drawing pages comes first
            os.nice(5)
        while True:
            self._give_turn(quick_only)  # a call of its own, so an idle worker holds no job

    def _give_turn(self, quick_only: bool) -> None:
        with self._changed:
            while (job := self._next_job(quick_only)) is None:
                self._changed.wait()
            job.running = True
        job.take_turn()
        with self._changed:
            job.running = False
            if job.done:
                self._unfinished = [other for other in self._unfinished if other is not job]
                self._trim()
            elif quick_only:
                self._changed.notify_all()  # it may have outgrown this worker


POOL = Pool()
