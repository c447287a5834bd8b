"""Long work is a generator that yields its progress and returns its result.

Whoever drives it can show progress, take turns with other work, or simply stop asking. That is
why nothing in the library takes a callback or a cancel flag.

>>> def add_up(numbers):
...     total = 0
...     for done, number in enumerate(numbers):
...         yield Progress(done / len(numbers), "Adding")
...         total += number
...     return total
>>> finish(add_up([1, 2, 3]))
6
"""

from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    fraction: float
    label: str
    waiting_for: Future[Any] | None = None  # if so, the driver had better do something else


Steps: TypeAlias = Generator[Progress, None, T]


def finish(steps: Steps[T]) -> T:
    """Run the work to its end."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def already(result: T) -> Steps[T]:
    """Work that has been done before."""
    yield from ()
    return result


def as_part(steps: Steps[T], start: float, end: float, label: str | None = None) -> Steps[T]:
    """Run the work as the stretch from `start` to `end` of something larger."""
    while True:
        try:
            progress = next(steps)
        except StopIteration as done:
            return done.value
        fraction = start + (end - start) * progress.fraction
        yield Progress(fraction, label or progress.label, progress.waiting_for)
