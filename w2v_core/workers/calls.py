"""Call a function in a worker process, which is killed at a cap or when nobody waits for it.

>>> from w2v_core.steps import finish
>>> workers = Workers(most=1, patience=2, idle_bytes=10**8, failure="It failed ({}).")
>>> finish(workers.run(Caps(seconds=5, nbytes=10**9), "Adding", sum, [1, 2, 3]))
6
>>> workers.close()
"""

import math
import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Future, wait
from typing import Any, NamedTuple

import psutil

from w2v_core.errors import InputError
from w2v_core.memory import BUDGET
from w2v_core.steps import Progress, Steps
from w2v_core.workers.process import Failed, Process, Returned

WATCH_SECONDS = 0.01  # in which a process can swell by a few tens of MB
WALL_PER_CPU_SECOND = 30  # past that, a process is stuck and not merely sharing a busy machine


class Caps(NamedTuple):
    seconds: float  # of CPU time, so that a busy machine refuses nothing that an idle one accepts
    nbytes: int


class Call(Future[Any]):
    def __init__(self, caps: Caps, patience: float) -> None:
        super().__init__()
        self.caps, self.patience = caps, patience
        self.progress: Progress | None = None
        self.wanted_until = math.inf

    def cancel(self) -> bool:
        """A call that has begun gets a while to end, since a new process is slow to start."""
        self.wanted_until = min(self.wanted_until, time.monotonic() + self.patience)
        return super().cancel()


class Workers:
    """Up to `most` processes, started when they are needed. One is kept for the next call.

    A call that nobody has waited for in `patience` seconds is killed, and so is a process that a
    call leaves larger than `idle_bytes`. A crash, a cap or an unforeseen exception becomes an
    InputError that says `failure`, with the cause in place of its braces.
    """

    def __init__(self, most: int, patience: float, idle_bytes: int, failure: str) -> None:
        self._most, self._patience, self._idle_bytes = most, patience, idle_bytes
        self._failure = failure
        self._warm_up: tuple[Caps, Callable[[], Any]] | None = None
        self._forget_processes()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget_processes)

    def _forget_processes(self) -> None:
        self._turns, self._lock = threading.Semaphore(self._most), threading.Lock()
        self.idle: list[Process] = []
        self._unfinished = 0

    def submit(self, caps: Caps, function: Callable[..., Any], *arguments: Any) -> Call:
        """Queue `function(*arguments)`. If that gives Steps, they are run to their end."""
        call = Call(caps, self._patience)
        with self._lock:
            self._unfinished += 1
        threading.Thread(target=self._see_to, args=(call, function, arguments), daemon=True).start()
        return call

    def run(
        self, caps: Caps, label: str, function: Callable[..., Any], *arguments: Any
    ) -> Steps[Any]:
        """The same as Steps. If they are left alone and taken up later, the call starts again."""
        if multiprocessing.current_process().daemon:  # such a process may not start others
            work = function(*arguments)
            return (yield from work) if isinstance(work, Generator) else work
        while True:
            call = self.submit(caps, function, *arguments)
            try:
                while not wait([call], WATCH_SECONDS / 2).done:
                    call.wanted_until = time.monotonic() + self._patience
                    yield (call.progress or Progress(0, label))._replace(waiting_for=call)
                return call.result()
            except CancelledError:
                continue
            finally:
                call.cancel()
                del call  # or its exception and this frame would keep each other, and the arguments

    def keep_warm(self, caps: Caps, warm_up: Callable[[], Any]) -> Call:
        """Start a process with this function now, and again whenever the last one is killed."""
        self._warm_up = caps, warm_up
        return self.submit(caps, warm_up)

    def close(self) -> None:
        self._warm_up = None
        with self._lock:
            idle, self.idle = self.idle, []
        for process in idle:
            process.kill()

    def _see_to(self, call: Call, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        with self._turns:
            outcome: Returned | Exception | None = None
            if call.set_running_or_notify_cancel():
                try:
                    outcome = Returned(self._make(call, function, arguments))
                except Exception as error:
                    outcome = error.with_traceback(None)  # whose frames would keep the arguments
            with self._lock:
                self._unfinished -= 1
                spare = [self.idle.pop(0) for _ in self.idle[max(self._unfinished, 1) :]]
                is_cold = not (self.idle or self._unfinished)
        if isinstance(outcome, Returned):
            call.set_result(outcome.value)
        elif outcome:
            call.set_exception(outcome)
        for process in spare:
            process.kill()
        if is_cold and self._warm_up and function is not self._warm_up[1]:
            self.submit(*self._warm_up)

    def _make(self, call: Call, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        with self._lock:
            process = self.idle.pop() if self.idle else None
        if process is None or not process.is_alive():
            process = Process()
        is_reusable = False
        try:
            process.pipe.send((function, arguments, WALL_PER_CPU_SECOND * call.caps.seconds))
            answer = self._watch(process, call)
            is_reusable = not isinstance(answer, Failed) and process.rss() < self._idle_bytes
        except (OSError, EOFError, psutil.Error):
            answer = Failed("it crashed")
        finally:
            if is_reusable:
                with self._lock:
                    self.idle.append(process)
            else:
                process.kill()
        if isinstance(answer, Failed):
            error = InputError(self._failure.format(answer.cause))
            error.__cause__ = RuntimeError(answer.traceback) if answer.traceback else None
            raise error
        if isinstance(answer, InputError):
            raise answer
        return answer.value

    def _watch(self, process: Process, call: Call) -> Returned | Failed | InputError:
        began = process.cpu_seconds()
        while True:
            if process.pipe.poll(WATCH_SECONDS):
                if not isinstance(message := process.pipe.recv(), Progress):
                    return message
                call.progress = message
            if process.rss() > call.caps.nbytes:
                return Failed(f"it took more than {call.caps.nbytes / 1e6:,.0f} MB of memory")
            if process.rss() > self._idle_bytes and BUDGET.is_nearly_full():
                return Failed("it took more memory than the server has free")
            if process.cpu_seconds() - began > call.caps.seconds:
                return Failed(f"it took more than {call.caps.seconds:,.0f} seconds")
            if time.monotonic() > call.wanted_until:
                raise CancelledError
