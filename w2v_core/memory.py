"""Work says how much memory it will need before it starts, and a server may refuse it.

The app sets a limit. Without one, work is refused only if the machine has no room for it.

>>> budget = Budget(limit=10**12)
>>> first = Reservation(6 * 10**11, "This run", "Lower the dimension.", budget)
>>> Reservation(6 * 10**11, "This run", "Lower the dimension.", budget)  # doctest: +ELLIPSIS
Traceback (most recent call last):
w2v_core.errors.Busy: This run needs about 600,000 MB of memory, and the server has ...
"""

import contextlib
import ctypes
import multiprocessing
import sys
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar
from typing import TypeVar

from w2v_core.errors import Busy
from w2v_core.steps import Progress, Steps

T = TypeVar("T")

TRIFLE = 4_000_000  # bytes, such as a run on a made-up corpus; never refused
WORTH_ASKING = 100_000_000  # bytes; with no limit, the machine is asked only about larger needs
SMALL = 0.1  # of the limit; small work waits for its turn where large work is refused
LARGE_CEILING = 0.9  # large work leaves the rest, so that a slider or a short text still fits
LONGEST_WAIT = 30  # seconds, in which no other work has ended
STALLED_SECONDS = 2  # work that has taken no step for this long is not worth waiting for
GIVE_BACK_SECONDS = 0.2  # or a crowd that waits would do little else
USE_LESS = "Use a shorter text, or try again when others have finished."


class Budget:
    def __init__(self, limit: int | None = None) -> None:
        self.limit = limit
        # Tried in order when memory is short. Each frees one thing, or returns False.
        self.reclaimers: list[Callable[[], bool]] = []
        self.last_step = 0.0  # when work with a reservation last moved on
        self.last_end = 0.0
        self._granted: weakref.WeakSet[Reservation] = weakref.WeakSet()
        self._least_used = float("inf")
        self._gave_back = 0.0
        self._lock = threading.RLock()

    def free(self, ceiling: float = 1.0) -> float:
        """What is neither in use nor promised."""
        if self.limit is None:
            return float("inf")
        with self._lock:
            used = resident_bytes()
            self._least_used = min(self._least_used, used)
            return ceiling * self.limit - used - sum(other.promised for other in self._granted)

    def is_nearly_full(self) -> bool:
        return self.limit is not None and resident_bytes() > LARGE_CEILING * self.limit

    def ceiling_for(self, nbytes: float) -> float:
        return 1.0 if self.limit is None or nbytes <= SMALL * self.limit else LARGE_CEILING

    def grant(self, reservation: "Reservation") -> bool:
        """Promise the memory, if need be by freeing what can be spared."""
        ceiling = self.ceiling_for(reservation.nbytes)

        def fits() -> bool:
            with self._lock:
                self._granted.discard(reservation)
                if reservation.nbytes > TRIFLE and reservation.promised > self.free(ceiling):
                    return False
                self._granted.add(reservation)
                return True

        if self.limit is None:
            return reservation.nbytes <= WORTH_ASKING or reservation.promised <= _machine_free()
        if fits():
            return True
        if reservation.nbytes > ceiling * self.limit - self._least_used:
            return False  # nobody should lose anything for work that can never fit
        has_freed = time.monotonic() > self._gave_back + GIVE_BACK_SECONDS  # for all that we know
        while has_freed or any(reclaim() for reclaim in self.reclaimers):
            give_back()
            has_freed, self._gave_back = False, time.monotonic()
            if fits():
                return True
        return False


BUDGET = Budget()
_enclosing: ContextVar["Reservation | None"] = ContextVar("enclosing", default=None)


class Reservation:
    """Memory promised to one piece of work, until that ends or this object is dropped.

    `what` starts the sentence of a refusal, and `remedy` says what to lower. A part of the work
    needs no promise of its own, if the whole has enough left.
    """

    def __init__(self, nbytes: float, what: str, remedy: str, budget: Budget = BUDGET) -> None:
        self.nbytes, self.what, self.remedy, self._budget = nbytes, what, remedy, budget
        self.taken: float = 0  # how much of it the work holds already, which need not count twice
        whole = _enclosing.get()
        self._is_granted = bool(whole and nbytes <= whole.promised) or budget.grant(self)
        if not (self._is_granted or self._is_worth_waiting()):
            raise self._refusal()
        self._note_step()

    @property
    def promised(self) -> float:
        return max(self.nbytes - self.taken, 0)

    def grow_to(self, nbytes: float) -> None:
        """For work that learns its size as it goes."""
        self.nbytes = nbytes
        self._is_granted = self._budget.grant(self)
        if not self._is_granted:
            raise self._refusal()

    def during(self, steps: Steps[T]) -> Steps[T]:
        """Do the work as soon as there is room, and then let the promise go."""
        try:
            began = time.monotonic()
            waiting = Progress(0, "Waiting for other people's work", waiting_for=Future())
            while not self._is_granted:
                yield waiting
                self._is_granted = self._budget.grant(self)
                waited = time.monotonic() - max(began, self._budget.last_end)
                is_hopeful = self._is_worth_waiting() and waited < LONGEST_WAIT
                if not (self._is_granted or is_hopeful):
                    raise self._refusal()
            while True:
                self._note_step()
                token = _enclosing.set(self)
                try:
                    progress = next(steps)
                except StopIteration as end:
                    return end.value
                finally:
                    _enclosing.reset(token)
                yield progress
        finally:
            steps.close()
            self.release()

    def release(self) -> None:
        self.taken = self.nbytes
        if self._is_granted and self.nbytes > TRIFLE:
            self._budget.last_end = time.monotonic()

    def _note_step(self) -> None:
        if self._is_granted and self.nbytes > TRIFLE:
            self._budget.last_step = time.monotonic()

    def _is_worth_waiting(self) -> bool:
        is_small = self._budget.limit is not None and self._budget.ceiling_for(self.nbytes) == 1
        return is_small and time.monotonic() - self._budget.last_step < STALLED_SECONDS

    def _refusal(self) -> Busy:
        owner, free = "this machine", float(_machine_free())
        if self._budget.limit is not None:
            owner, free = "the server", self._budget.free(self._budget.ceiling_for(self.nbytes))
        return Busy(
            f"{self.what} needs about {self.nbytes / 1e6:,.0f} MB of memory, and {owner} has "
            f"{max(free + self.taken, 0) / 1e6:,.0f} MB free. {self.remedy}"
        )


def reserved(nbytes: float, what: str, remedy: str, steps: Steps[T]) -> Steps[T]:
    """The work, with its memory reserved from its first step to its last."""
    return (yield from Reservation(nbytes, what, remedy).during(steps))


def check_room(nbytes: float, what: str, remedy: str) -> None:
    """Refuse now if this much more would not fit."""
    Reservation(nbytes, what, remedy).release()


def resident_bytes() -> int:
    """What this process and its worker processes hold."""
    import psutil

    total = psutil.Process().memory_info().rss
    for child in multiprocessing.active_children():
        with contextlib.suppress(psutil.Error):
            its = psutil.Process(child.pid).memory_info()
            total += its.rss - getattr(its, "shared", 0)  # the same libraries, counted above
    return total


def _machine_free() -> int:
    from w2v_core.machine import free_bytes  # most commands need not import psutil

    return free_bytes()


def give_back() -> None:
    """glibc keeps what Python frees, and it would count as used. Other systems return it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
