"""Results that are too quick to be a job, and too slow to work out again on every rerun."""

from collections.abc import Callable, Hashable
from typing import TypeVar
from weakref import WeakKeyDictionary

from w2v_ui.state.visitor import me

T = TypeVar("T")


def remembered(about: object, name: str, key: Hashable, make: Callable[[], T]) -> T:
    """Keep a result for this visitor alone, until `key` changes or what it is `about` is gone."""
    results = me().drawn.setdefault("remembered", WeakKeyDictionary()).setdefault(about, {})
    if name not in results or results[name][0] != key:
        results[name] = (key, make())
    return results[name][1]
