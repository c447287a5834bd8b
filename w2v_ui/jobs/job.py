"""One piece of long work: its progress, and then its result or its error."""

import logging
import threading
import time
from collections.abc import Hashable
from typing import Any, Generic, Protocol, TypeVar

from w2v_core.errors import InputError
from w2v_core.steps import Progress, Steps

T = TypeVar("T")

FIRST_TURN_SECONDS = 0.002  # short, so that everybody soon has a first frame
TURN_SECONDS = 0.03
NAP_SECONDS = 0.1  # between the turns of a job that only waits, for a worker process or for memory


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

    @property
    def napping(self) -> bool:
        awaited = self.progress.waiting_for
        is_waiting = awaited is not None and not awaited.done()
        return is_waiting and time.monotonic() < self.last_turn + NAP_SECONDS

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
            while time.monotonic() < until and not self.progress.waiting_for:
                self.progress = next(self._steps)
            ended = False
        except StopIteration as end:
            self.result = end.value
        except InputError as error:
            error.__cause__ = error.__context__ = None
            self.error = error.with_traceback(None)  # whose frames would hold all the job's data
        except BaseException as error:  # even a panic in Rust must not take the thread with it
            logging.getLogger(__name__).exception("A background job failed")
            kind = type(error).__name__
            self.error = InputError(f"This failed unexpectedly ({kind}). Try other settings.")
        self.last_turn = time.monotonic()
        self.seconds += self.last_turn - started
        if ended:
            self.progress = self.progress._replace(waiting_for=None)
            self.nbytes = self._measure()
            self.finished.set()
