"""One visitor's jobs, each in a named slot. A new job in a slot cancels the one before."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from w2v_core.steps import Steps
from w2v_ui.jobs.pool import POOL, Job, Stepped

T = TypeVar("T")

READING, CORPUS, RUN = "reading", "corpus", "run"
EVERY_PAGES = {READING, CORPUS, RUN}


class Slots:
    def __init__(self) -> None:
        self.present = True  # false while the connection is lost, which pauses every job
        self._jobs: dict[str, Job[Any]] = {}
        self._set_aside: set[str] = set()  # slots that were paused, though not by the user

    def __getitem__(self, slot: str) -> Job[Any]:
        return self._jobs[slot]

    def get(self, slot: str) -> Job[Any] | None:
        return self._jobs.get(slot)

    def names(self) -> list[str]:
        return list(self._jobs)

    def start(
        self,
        slot: str,
        key: Hashable,
        make: Callable[[], Steps[T] | Stepped[T]],
        shared: bool = False,
    ) -> Job[T]:
        """The job for `key`, started if it is new. A `shared` one is done once for everybody."""
        key = (slot, key)
        old = self._jobs.get(slot)
        if old is not None and old.key == key:
            if slot in self._set_aside:
                self.resume(slot)
            return old
        job = POOL.find(key)
        if job is None:
            job = Job(key, make(), shared)
            job = POOL.share(job) if shared else job
        self.stop(slot)
        self._jobs[slot] = job
        self.resume(slot)
        return job

    def stop(self, *slots: str) -> None:
        for slot in self._jobs.keys() & slots:
            POOL.look_away(self._jobs[slot], self)

    def resume(self, *slots: str) -> None:
        self._set_aside -= set(slots)
        for slot in self._jobs.keys() & slots:
            POOL.watch(self._jobs[slot], self)

    def stopped(self, slot: str) -> bool:
        job = self._jobs.get(slot)
        return job is not None and not job.done and self not in job.watchers

    def drop(self, *slots: str) -> None:
        """Cancel jobs and forget them, so that asking again starts afresh."""
        self.stop(*slots)
        self._set_aside -= set(slots)
        for slot in slots:
            self._jobs.pop(slot, None)

    def set_pages_aside(self) -> None:
        """A page's own jobs wait while the visitor is on another, where there is no Stop."""
        waiting = {slot for slot in self._jobs.keys() - EVERY_PAGES if not self.stopped(slot)}
        self.stop(*waiting)
        self._set_aside |= waiting

    def come_back(self) -> None:
        if not self.present:
            self.present = True
            POOL.wake()

    def duplicate(self) -> "Slots":
        twin = Slots()
        twin._jobs = {slot: job for slot, job in self._jobs.items() if slot in EVERY_PAGES}
        twin.resume(*(slot for slot in twin._jobs if not self.stopped(slot)))
        return twin
